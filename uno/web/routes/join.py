"""The ways to a seat: against bots, at a new table, by a code, or from another device."""

from dataclasses import replace

from quart import Blueprint, Response

from uno.engine.refusal import N_, InvalidError, NotAllowedError, RefusedError
from uno.engine.rules import MAX_SEATS, Mode
from uno.live.room import Room
from uno.storage.people import accounts, players
from uno.storage.people.players import Player
from uno.table import codes, seating
from uno.table.commands import Join, MoveSeat
from uno.table.model import Options, Pace, Person
from uno.table.options import PASSWORD_IS_PRIVATE, checked
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.last_setup import USUAL_BOTS, USUAL_TURN_SECONDS
from uno.web.http.responses import page, see_other
from uno.web.http.table_lookup import find_room
from uno.web.pages.home import home_page
from uno.web.pages.join import join_page
from uno.web.security import attempt_limits, rate_limits, table_limits
from uno.web.security.guards import client_address
from uno.web.security.identity import as_person, current_player, offer_cookie
from uno.web.security.passwords import hasher

blueprint = Blueprint("join", __name__)


@blueprint.post("/quick")
async def quick() -> Response:
    form = await posted()
    try:
        problem = N_("Choose from 1 to 9 bots.")
        count = form.number("bots", problem)
        if count is not None and not 1 <= count < MAX_SEATS:
            raise InvalidError(problem)
        options = Options(
            form.mode() or Mode.NORMAL,
            turn_seconds=0,
            private=True,
            pace=form.pace() or Pace.NORMAL,
        )
        bots = [form.level()] * (count or USUAL_BOTS)
        host, network = await _new_host(form), table_limits.network()
        await table_limits.require_room_to_deal(host.player, network)
        room = await context.service().tables.open(options, host, bots, network=network)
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
    """Ask before moving the seat, because chat apps fetch the links that they are sent."""
    room = await find_room(code, await current_player())
    name = seating.holder_of(room.table, key).name
    offer_cookie()
    return page("take_seat", code=room.table.code, key=key, name=name)


@blueprint.post("/t/<code>/seat/<key>")
async def take_seat(code: str, key: str) -> Response:
    player = await current_player()
    room = await find_room(code, player)
    holder = seating.holder_of(room.table, key)
    person = await as_person("" if player else holder.name)
    if player is None:
        await players.set_avatar(context.service().database, person.player, holder.avatar)
    await context.service().tables.submit(room, MoveSeat(person, key))
    return _to_table(room)


async def _create(form: Form) -> Room:
    code = codes.chosen_code(form.raw("code")) if form.word("code") else None
    password, seconds = form.table_password(), form.turn_seconds()
    mode = form.mode() or Mode.NORMAL
    options = Options(
        mode=mode,
        house_rules=form.house_rules(mode) or (),
        target_score=form.target_score() or 0,
        title=form.title() or "",
        turn_seconds=USUAL_TURN_SECONDS if seconds is None else seconds,
        private=bool(form.switch("private")),
        pace=form.pace() or Pace.NORMAL,
    )
    if password and form.is_ours and not options.private:
        raise InvalidError(PASSWORD_IS_PRIVATE)
    # Check before the host is stored or counted. Only a table with a password may choose its code.
    checked(options, chosen_code=bool(code) and not password)
    host = await _new_host(form)
    if password:
        options = replace(options, password_hash=await hasher().hash(password))
    return await context.service().tables.open(
        options, host, code=code, network=table_limits.network()
    )


async def _new_host(form: Form) -> Person:
    person = await as_person(form.name())
    rate_limits.count(rate_limits.TABLES, person.player)
    rate_limits.count(rate_limits.TABLES_BY_ADDRESS, client_address())
    await table_limits.require_room_to_sit(person.player)
    return person


async def _join(room: Room, player: Player | None, form: Form) -> None:
    name, table = form.name(), room.table
    seating.check_admission(table, player.id if player else "")
    if player:
        rate_limits.count(rate_limits.JOINS, player.id)
        await table_limits.require_room_to_sit(player.id)
    formerly: tuple[str, ...] = ()
    if player and player.account and (table.banned or table.departed):
        formerly = tuple(await accounts.former_ids(context.service().database, player.id))
    for guest_id in formerly:
        seating.check_admission(table, guest_id)
    if stored := table.options.password_hash:
        if not (password := form.table_password()):
            raise NotAllowedError(N_("This table has a password. Ask its host for it."))
        async with attempt_limits.attempt(
            attempt_limits.wrong_table_passwords(table.id)
        ) as attempt:
            if not await hasher().matches(stored, password):
                raise NotAllowedError(N_("That is not the password. Capital letters count."))
            attempt.counts = False
    person = await as_person(name, (it.avatar for it in table.members))
    if player is None:  # Anyone known was counted before their password was checked.
        rate_limits.count(rate_limits.JOINS, person.player)
    await context.service().tables.submit(room, Join(person, formerly))


def _to_table(room: Room) -> Response:
    return see_other(f"/t/{room.table.code}")
