"""The ways to a seat: against bots, at a new table, by a code, or from another device."""

from dataclasses import replace

from quart import Blueprint, Response, request

from uno.engine.refusal import N_, InvalidError, NotAllowedError, RefusedError
from uno.engine.rules import MAX_SEATS, Mode
from uno.live.room import Room
from uno.storage import accounts
from uno.storage.players import Player
from uno.table import codes, seating
from uno.table.commands import Join, MoveSeat
from uno.table.model import Member, Options, Person, Table
from uno.table.options import checked
from uno.table.view import setup
from uno.web import guessing, rates
from uno.web.forms import Form, posted
from uno.web.guards import client_address
from uno.web.home import home_page
from uno.web.identity import as_person, current_player, offer_cookie
from uno.web.lookup import find_room
from uno.web.pages import page, see_other
from uno.web.site import site

blueprint = Blueprint("entry", __name__)

_USUAL_BOTS = 3
_PLACE_COOKIE = "place"


@blueprint.post("/quick")
async def quick() -> Response:
    form = await posted()
    try:
        problem = N_("Choose from 1 to 9 bots.")
        count = form.number("bots", problem)
        if count is not None and not 1 <= count < MAX_SEATS:
            raise InvalidError(problem)
        options = Options(form.mode() or Mode.NORMAL, turn_seconds=0, private=True)
        bots = [form.level()] * (count or _USUAL_BOTS)
        room = await site().service.tables.open(options, await _new_host(form), bots)
    except RefusedError as refusal:
        return await home_page(refusal, form, "quick")
    return _to_table(room)


@blueprint.post("/tables")
async def create() -> Response:
    form = await posted()
    try:
        room = await _create(form)
    except RefusedError as refusal:
        return await home_page(refusal, form, "create")
    return _to_table(room)


@blueprint.post("/join")
async def join() -> Response:
    form, player, room = await posted(), await current_player(), None
    try:
        if not form.word("code"):
            raise InvalidError(N_("Type the table's code, or paste its link."))
        room = await find_room(form.raw("code"), player)
        if not (player and room.table.person(player.id)):
            await _join(room, player, form)
    except RefusedError as refusal:
        if room is None or room.table.closed:
            return await home_page(refusal, form, "join")
        return join_page(room.table, player, refusal, form)
    return _to_table(room)


@blueprint.get("/t/<code>/seat/<key>")
async def offer_seat(code: str, key: str) -> Response:
    """Only asks, because chat apps fetch the links that they are sent."""
    room = await find_room(code, await current_player())
    name = seating.holder_of(room.table, key).name
    offer_cookie()
    return page("take_seat", code=room.table.code, key=key, name=name)


@blueprint.post("/t/<code>/seat/<key>")
async def take_seat(code: str, key: str) -> Response:
    player = await current_player()
    room = await find_room(code, player)
    name = seating.holder_of(room.table, key).name
    person = await as_person("" if player else name)
    await site().service.tables.submit(room, MoveSeat(person, key))
    return _to_table(room)


def join_page(
    table: Table,
    player: Player | None,
    refusal: RefusedError | None = None,
    form: Form | None = None,
) -> Response:
    try:
        seating.check_admission(table, player.id if player else "")
    except RefusedError as closed_to_them:
        lost = _lost_place(table)
        return page("error", closed_to_them, code=403, back=None, lost=lost, table=table.code)
    offer_cookie()
    host = table.member(table.host)
    return page(
        "join",
        refusal,
        setup=setup(table),
        # A chosen code can be guessed, so nothing is said about the people behind a password.
        host=host.name if host and not table.options.password_hash else None,
        will_watch=table.running is not None or len(table.seated) == MAX_SEATS,
        player=player,
        lost=_lost_place(table),
        typed=(form or Form.empty()).fields,
    )


def note_place(response: Response, table: Table, player: Player) -> Response:
    """The table forgets a browser whose place goes elsewhere, so the browser must remember it."""
    member = table.person(player.id)
    if member and request.cookies.get(_PLACE_COOKIE) != (place := _place(table, member)):
        secure, path = bool(site().settings.secure_cookies), f"/t/{table.code}"
        response.set_cookie(
            _PLACE_COOKIE, place, path=path, httponly=True, secure=secure, samesite="Lax"
        )
    return response


def _lost_place(table: Table) -> str | None:
    """Why a place that was this browser's is now out of its reach."""
    held = request.cookies.get(_PLACE_COOKIE)
    member = next((it for it in table.people if _place(table, it) == held), None)
    return None if member is None else "signed_out" if member.account else "moved"


def _place(table: Table, member: Member) -> str:
    """Only ever chooses a message. The table's id is in it because a code can be used again."""
    return f"{table.id[-4:]}{member.id}"


async def _create(form: Form) -> Room:
    code = codes.chosen_code(form.raw("code")) if form.word("code") else None
    password, seconds = form.table_password(), form.turn_seconds()
    mode = form.mode() or Mode.NORMAL
    options = Options(
        mode=mode,
        house_rules=form.house_rules(mode) or (),
        target_score=form.target_score() or 0,
        title=form.title() or "",
        turn_seconds=30 if seconds is None else seconds,
        private=bool(form.switch("private")),
    )
    # Before the host is stored or counted. With a password, the code is free to be chosen.
    checked(options, chosen_code=bool(code) and not password)
    host = await _new_host(form)
    if password:
        options = replace(options, password_hash=await site().hasher.hash(password))
    return await site().service.tables.open(options, host, code=code)


async def _new_host(form: Form) -> Person:
    name, limiter, now = form.name(), site().limiter, site().service.clock.now()
    person = await as_person(name)
    limiter.count(rates.TABLES, person.player, now)
    limiter.count(rates.TABLES_BY_ADDRESS, client_address(), now)
    return person


async def _join(room: Room, player: Player | None, form: Form) -> None:
    name, table = form.name(), room.table
    seating.check_admission(table, player.id if player else "")
    if player and player.account and table.banned:
        for guest_id in await accounts.former_ids(site().service.database, player.id):
            seating.check_admission(table, guest_id)
    if stored := table.options.password_hash:
        if not (password := form.table_password()):
            raise NotAllowedError(N_("This table has a password. Ask its host for it."))
        async with guessing.attempt(guessing.wrong_table_passwords(table.id)) as attempt:
            if not await site().hasher.matches(stored, password):
                raise NotAllowedError(N_("That is not the password. Capital letters count."))
            attempt.counts = False
    person = await as_person(name)
    site().limiter.count(rates.JOINS, person.player, site().service.clock.now())
    await site().service.tables.submit(room, Join(person))


def _to_table(room: Room) -> Response:
    return see_other(f"/t/{room.table.code}")
