"""The table's page, and the pages that hang off it."""

from quart import Blueprint, Response, request

from uno.engine.refusal import N_, InvalidError, NotNowError, RefusedError
from uno.engine.rules import rules_for
from uno.live.room import Room
from uno.storage.people import accounts
from uno.storage.people.players import Player, person_for
from uno.table.apply import ClosedError
from uno.table.commands import SignIn
from uno.table.dealer import PLAY_NOW
from uno.table.naming.codes import read_code
from uno.table.powers import Power, require
from uno.table.view import setup
from uno.web import context
from uno.web.http.parent_lookup import club_of
from uno.web.http.responses import from_htmx, html, page, see_other
from uno.web.http.table_lookup import find_own_room, find_room, find_viewed_room
from uno.web.pages.join import join_page, note_place
from uno.web.pages.meanwhile import meanwhile, meanwhile_line
from uno.web.pages.screen import last_shown, one_room_page, screen_page, tv_page
from uno.web.pages.table import settings_page, table_page, visit
from uno.web.render import qr
from uno.web.render.jinja import renderer
from uno.web.security.admission import is_locked_out
from uno.web.security.guards import allow_our_frames
from uno.web.security.identity import current_player, screen_id

blueprint = Blueprint("table", __name__, url_prefix="/t/<code>")

_UNFINISHED = N_("Finish this round or leave the table, and then you can choose another game.")


@blueprint.get("", strict_slashes=False)
async def show(code: str) -> Response:
    player = await current_player()
    try:
        room = await find_room(code, player)
    except ClosedError as closed:
        return await _after_closing(code, closed)
    if screen := room.table.screen(screen_id()):
        return screen_page(room.table, screen)
    if player and player.account and room.table.person(player.id) is None:
        await _claim_guest_seat(room, player)
    if player is None or room.table.person(player.id) is None:
        if room.table.dealer:
            return see_other(f"{setup(room.table).parent}?unseated")
        # These tables take no newcomers, and it is a club's page that asks for its password.
        if (
            room.table.schedule
            or room.table.solo
            or await is_locked_out(await club_of(room.table), player)
        ):
            return see_other(setup(room.table).parent)
        return join_page(room.table, player)
    return note_place(await _own_page(room, player), room.table, player)


@blueprint.get("/<any(chat, menu, seats):part>")
async def sheet(code: str, part: str) -> Response:
    """With scripts off the table's page keeps reloading, so its sheets need pages of their own."""
    room, player = await find_own_room(code)
    return await table_page(room, player, part)


@blueprint.get("/settings")
async def settings(code: str) -> Response:
    room, player = await find_own_room(code)
    require(room.table, await visit(room, player), Power.ARRANGE, context.now())
    return settings_page(room.table, player)


@blueprint.get("/rules")
async def rules(code: str) -> Response:
    room, player = await find_own_room(code)
    table = room.table
    rules = rules_for(table.options.mode, table.options.house_rules)
    values = {
        "mode": table.options.mode,
        "rules": rules,
        "target": table.options.target_score,
        "house_rules": table.options.house_rules,
    }
    if from_htmx():
        return html(renderer().render("parts/rules.html", **values))
    await visit(room, player)
    return page("table_rules", setup=setup(table), meanwhile=meanwhile(table, player), **values)


@blueprint.get("/meanwhile", endpoint="meanwhile")
async def keep_in_touch(code: str) -> Response:
    service = context.service()
    try:
        room, player = await find_own_room(code)
        await service.tables.visit(room, player.id)
    except RefusedError as refusal:
        if from_htmx():
            raise
        return allow_our_frames(page("meanwhile", refusal, meanwhile=None))
    service.presence.seen(room, player.id)
    return meanwhile_line(meanwhile(room.table, player))


@blueprint.get("/seat")
async def seat_link(code: str) -> Response:
    room, player = await find_own_room(code)
    member = await visit(room, player)
    if player.account:
        raise InvalidError(N_("Sign in on the other device, and your seat will be there."))
    link = f"{context.origin()}/t/{room.table.code}/seat/{member.key}"
    return page(
        "seat_link",
        setup=setup(room.table),
        meanwhile=meanwhile(room.table, player),
        link=link,
        qr=qr.as_data_url(link),
    )


@blueprint.get("/one-room")
async def one_room(code: str) -> Response:
    room, player = await find_own_room(code)
    await visit(room, player)
    return one_room_page(room.table, player)


@blueprint.get("/qr.svg")
async def invite_qr(code: str) -> Response:
    room, _ = await find_viewed_room(code)
    return qr.as_response(context.origin() + setup(room.table).invitation)


async def _own_page(room: Room, player: Player) -> Response:
    """Someone who asked Play now for another mode in mid-round is told why they are here."""
    if "unfinished" in request.args and room.table.dealer and room.table.is_playing(player.id):
        response = await table_page(room, player, refusal=NotNowError(_UNFINISHED))
        response.status_code = 200
        return response
    return await table_page(room, player)


async def _after_closing(code: str, closed: ClosedError) -> Response:
    """An old link to a club's or a tournament's table leads to what has outlived it."""
    parent = await context.service().tables.parent_of_closed(read_code(code) or "")
    on_a_screen = code == last_shown()
    if parent and parent.tournament:
        return see_other(parent.path + ("?screen=1" if on_a_screen else ""))
    if on_a_screen:
        return await tv_page(closed)
    if parent:
        return see_other(parent.path + ("?closed" if parent == PLAY_NOW else ""))
    raise closed


async def _claim_guest_seat(room: Room, account: Player) -> None:
    """If this table could not be read when a guest signed in, their seat is still the guest's."""
    service = context.service()
    for guest_id in await accounts.former_ids(service.database, account.id):
        if room.table.person(guest_id):
            await service.tables.submit(room, SignIn(guest_id, person_for(account)))
