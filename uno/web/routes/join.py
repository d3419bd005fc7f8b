"""The ways to a table: against bots, at a new table, by a code, or from another device."""

from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlencode

from quart import Blueprint, Response

from uno.engine.refusal import N_, InvalidError, NotAllowedError, RefusedError
from uno.engine.rules import MAX_SEATS, Mode
from uno.engine.teams import seats_short
from uno.live.room import Room
from uno.live.tables import UnknownTableError
from uno.storage.clubs import members
from uno.storage.daily import following
from uno.storage.moderation import bans
from uno.storage.people import accounts, players
from uno.storage.people.players import Player
from uno.table import seating
from uno.table.apply import ClosedError
from uno.table.commands import Join, MoveSeat, SitOut
from uno.table.model import Options, Pace, Parent, Person, Role
from uno.table.naming import codes
from uno.table.options import PASSWORD_IS_PRIVATE, checked
from uno.tournaments.commands import Become
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.last_setup import USUAL_BOTS
from uno.web.http.parent_lookup import club_of, other_path_for
from uno.web.http.responses import page, see_other
from uno.web.http.setups import table_options
from uno.web.http.table_lookup import find_room
from uno.web.pages.home import home_page
from uno.web.pages.join import join_page
from uno.web.pages.screen import one_room_page, tv_page
from uno.web.security import in_public, rate_limits, signatures, table_limits
from uno.web.security.admission import as_clubmate, check_password, is_locked_out, require_way_in
from uno.web.security.identity import as_person, as_screen, current_player, offer_cookie, screen_id
from uno.web.security.passwords import hasher

blueprint = Blueprint("join", __name__)

_NAME_PASSED_ON = 240
"""Code points. Enough for any name that is allowed, and short enough for an address."""


@blueprint.post("/quick")
async def quick() -> Response:
    form, even_up = await posted(), 0
    try:
        problem = N_("Choose from 1 to 9 bots.")
        count = form.number("bots", problem)
        if count is not None and not 1 <= count < MAX_SEATS:
            raise InvalidError(problem)
        mode = form.mode() or Mode.NORMAL
        options = Options(
            mode,
            house_rules=form.house_rules(mode) or (),
            turn_seconds=0,
            private=True,
            pace=form.pace() or Pace.NORMAL,
        )
        bots = [form.level()] * (count or USUAL_BOTS)
        if short := seats_short(options.rules, len(bots) + 1):
            even_up = len(bots) + short
            raise InvalidError(N_("Partners takes 3, 5, 7 or 9 bots. Add a bot."))
        host, network = await table_limits.host_against_bots(form.name()), table_limits.network()
        room = await context.service().tables.open(options, host, bots, network=network)
    except RefusedError as refusal:
        return await home_page(refusal, form, "quick", even_up)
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
        await _join(room, player, form)
    except RefusedError as refusal:
        if isinstance(refusal, UnknownTableError | ClosedError) and (
            path := await other_path_for(form.raw("code"))
        ):
            kept = {
                "screen": "1" * (form.word("role") == Role.SCREEN),
                "name": form.raw("name")[:_NAME_PASSED_ON],
            }
            query = urlencode({field: it for field, it in kept.items() if it})
            return see_other(f"{path}?{query}" if query else path)
        if form.word("role") == Role.SCREEN:
            # Not the usual forms, where Enter would take a seat.
            if room and player and room.table.person(player.id):
                return one_room_page(room.table, player, refusal)
            return await tv_page(refusal, form)
        if room is None or room.table.closed:
            return await home_page(refusal, form, "join")
        if room.table.schedule:
            raise
        locked = await is_locked_out(await club_of(room.table), player)
        return join_page(room.table, player, refusal, form, club_is_locked=locked)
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
    if await bans.in_force(context.service().database, holder.player or "", context.now()):
        raise NotAllowedError(N_("That seat belongs to a player who is banned."))
    await signatures.require_welcome_at(room.table, player)
    if player and player.account and not room.table.options.private:
        await in_public.require_fit_player(player, "")
    person = await as_person("" if player else holder.name)
    if player is None:
        await players.set_avatar(context.service().database, person.player, holder.avatar)
    await context.service().tables.submit(room, MoveSeat(person, key))
    if room.table.parent and holder.player:
        await _tell_of_the_move(
            room.table.parent,
            holder.player,
            person if person.account else replace(person, avatar=holder.avatar),
        )
    return _to_table(room)


async def _create(form: Form) -> Room:
    code = codes.chosen_code(form.raw("code")) if form.word("code") else None
    password = form.table_password()
    options = table_options(form, Options(Mode.NORMAL, private=bool(form.switch("private"))))
    if password and form.is_ours and not options.private:
        raise InvalidError(PASSWORD_IS_PRIVATE)
    # Check before the host is stored or counted. Only a table with a password may choose its code.
    checked(options, chosen_code=bool(code) and not password)
    if not (options.private or password):
        player = await current_player()
        await signatures.require_welcome_in_public(player)
        await in_public.require_fit_title(options.title)
        await _require_fit_name(player, form)
    host = await _arriving(form, form.role())
    await table_limits.require_room_to_open(host.player)
    if password:
        options = replace(options, password_hash=await hasher().hash(password))
    return await context.service().tables.open(
        options, host, code=code, network=table_limits.network()
    )


async def _require_fit_name(player: Player | None, form: Form) -> None:
    """For a public table. A shared screen has no name."""
    if form.role() is not Role.SCREEN:
        await in_public.require_fit_player(player, form.name())


async def _arriving(form: Form, role: Role, faces_taken: Iterable[str] = ()) -> Person:
    if role is Role.SCREEN:
        return await as_screen()
    return replace(await as_person(form.name(), faces_taken), role=role)


async def _join(room: Room, player: Player | None, form: Form) -> None:
    table, role = room.table, form.role()
    if table.screen(screen_id()):
        if role is not Role.SCREEN:
            await _join_as_newcomer(room, player, form, instead_of=screen_id())
    elif not (player and table.person(player.id)):
        await _join_as_newcomer(room, player, form)
    elif role is Role.WATCH:
        await context.service().tables.submit(room, SitOut(player.id, on=True))
    elif role is Role.SCREEN:
        # A guest's seat is this browser's alone, but an account's may be in use on a phone.
        gives_up = form.switch("give_up_seat") or not player.account
        rate_limits.count(rate_limits.JOINS, player.id)
        joining = Join(await as_screen(), instead_of=player.id if gives_up else None)
        await context.service().tables.submit(room, joining)


async def _join_as_newcomer(
    room: Room, player: Player | None, form: Form, instead_of: str | None = None
) -> None:
    """With `instead_of` the browser is at the table already, and so is past its password."""
    table, role = room.table, form.role()
    form.name()  # A bad one is refused before it costs a try at the password.
    seating.check_admission(table, player.id if player else "")
    if player:
        rate_limits.count(rate_limits.JOINS, player.id)
        await table_limits.require_room_to_sit(player.id)
    formerly: tuple[str, ...] = ()
    if player and player.account and (table.banned or table.departed):
        formerly = tuple(await accounts.former_ids(context.service().database, player.id))
    for guest_id in formerly:
        seating.check_admission(table, guest_id)
    await signatures.require_welcome_at(table, player)
    if not table.options.private:
        await _require_fit_name(player, form)
    if table.options.password_hash and not instead_of:
        if_empty = N_("This table has a password. Ask its host for it.")
        await check_password(table.id, table.options.password_hash, form.table_password(), if_empty)
    faces, club = [it.avatar for it in table.members], await club_of(table)
    if club and role is not Role.SCREEN and not table.schedule:
        person = replace(
            await as_clubmate(club, form.name(), form.table_password(), faces), role=role
        )
    else:
        if club:
            await require_way_in(club, form.table_password())
        person = await _arriving(form, role, faces)
    if player is None:  # Anyone known was counted before their password was checked.
        rate_limits.count(rate_limits.JOINS, person.player)
    await context.service().tables.submit(room, Join(person, formerly, instead_of))


async def _tell_of_the_move(parent: Parent, holder: str, person: Person) -> None:
    """The browser that a seat moves to is the same member, entrant or player of the daily deal."""
    service = context.service()
    if parent.club:
        await members.add_device(service.database, parent.club, person.player, holder)
    if parent.day:
        await following.add_device(service.database, holder, person.player)
    if parent.tournament:
        await service.tournaments.submit(parent.tournament, Become(holder, person, seat_only=True))


def _to_table(room: Room) -> Response:
    return see_other(f"/t/{room.table.code}")
