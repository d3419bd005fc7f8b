"""The table's page, and the pages that hang off it."""

import io

import segno
from quart import Blueprint, Response

from uno.engine.refusal import N_, InvalidError, RefusedError
from uno.engine.rules import rules_for
from uno.live.room import Room
from uno.storage.players import Player
from uno.table.apply import StrangerError
from uno.table.commands import SignIn
from uno.table.model import Member, Status, Table
from uno.table.powers import Power, powers, require
from uno.table.view import setup
from uno.web.entry import join_page, note_place
from uno.web.forms import Form
from uno.web.frames import Reader, edition
from uno.web.identity import current_player, person_for
from uno.web.lookup import find_own_room, find_room
from uno.web.pages import from_htmx, html, page, renderer
from uno.web.site import origin, site

blueprint = Blueprint("table_pages", __name__, url_prefix="/t/<code>")

_REFRESH_SECONDS = {Status.PLAYING: 2, Status.PAUSED: 4, Status.LOBBY: 4, Status.OVER: 4}


@blueprint.get("", strict_slashes=False)
async def show(code: str) -> Response:
    player = await current_player()
    room = await find_room(code, player)
    if player is None or room.table.person(player.id) is None:
        return join_page(room.table, player)
    return note_place(await table_page(room, player), room.table, player)


@blueprint.get("/<any(chat, menu):part>")
async def standing_still(code: str, part: str) -> Response:
    """With scripts off the table refreshes itself, so these have pages that do not."""
    room, player = await find_own_room(code)
    return await table_page(room, player, part)


@blueprint.get("/settings")
async def settings(code: str) -> Response:
    room, player = await find_own_room(code)
    require(room.table, await _visit(room, player), Power.ARRANGE, _now())
    return settings_page(room.table)


@blueprint.get("/rules")
async def rules(code: str) -> Response:
    room, player = await find_own_room(code)
    table = room.table
    rules = rules_for(table.options.mode, table.options.house_rules)
    context = {
        "mode": table.options.mode,
        "rules": rules,
        "target": table.options.target_score,
        "house_rules": table.options.house_rules,
    }
    if from_htmx():
        return html(renderer().render("parts/rules.html", **context))
    await _visit(room, player)
    return page("table_rules", setup=setup(table), **context)


@blueprint.get("/seat")
async def seat_link(code: str) -> Response:
    room, player = await find_own_room(code)
    member = await _visit(room, player)
    if player.account:
        raise InvalidError(N_("Sign in on the other device, and your seat will be there."))
    link = f"{origin()}/t/{room.table.code}/seat/{member.key}"
    return page(
        "seat_link", setup=setup(room.table), link=link, qr=_qr(link).svg_data_uri(border=3)
    )


@blueprint.get("/qr.svg")
async def invite_qr(code: str) -> Response:
    room, _ = await find_own_room(code)
    image = io.BytesIO()
    _qr(f"{origin()}/t/{room.table.code}").save(
        image, "svg", border=3, omitsize=True, xmldecl=False
    )
    headers = {"Cache-Control": "private, max-age=3600"}
    return Response(image.getvalue(), headers=headers, content_type="image/svg+xml")


async def table_page(
    room: Room,
    player: Player,
    name: str = "table",
    refusal: RefusedError | None = None,
    form: Form | None = None,
) -> Response:
    member = await _visit(room, player)
    table, now = room.table, _now()
    my_turn = table.status is Status.PLAYING and _on_turn(table, member)
    my_deal = table.status is Status.OVER and Power.START in powers(table, member, now)
    refresh = None if my_turn or my_deal or name != "table" else _REFRESH_SECONDS[table.status]
    if refresh:
        site().service.presence.seen(room, player.id)
    return page(
        name,
        refusal,
        setup=setup(table),
        version=table.version,
        edition=edition(table),
        regions=Reader(renderer(), origin()).regions(table, member, now),
        my_turn=my_turn,
        refresh=refresh,
        bot_delay=site().settings.bot_delay_seconds,
        guest=not player.account,
        me=member.name,
        typed=(form or Form.empty()).fields,
    )


def settings_page(
    table: Table, refusal: RefusedError | None = None, form: Form | None = None
) -> Response:
    typed = (form or Form.empty()).fields
    return page("settings", refusal, setup=setup(table), chosen_code=table.chosen_code, typed=typed)


async def _visit(room: Room, player: Player) -> Member:
    """A page that stands still gives a long lease, which its script's stream then shortens."""
    service = site().service
    await service.tables.visit(room, player.id)
    if player.account and (member := room.table.person(player.id)) and not member.account:
        # The server stopped between their signing up and this table hearing of it.
        await service.tables.submit(room, SignIn(player.id, person_for(player)))
    member = room.table.person(player.id)
    if member is None:
        raise StrangerError
    service.presence.seen(room, player.id, thinking=True)
    return member


def _on_turn(table: Table, member: Member) -> bool:
    # A stand-in is about to move for an idle player, so their page goes on refreshing.
    seat = table.seat_of(member.id)
    return table.round is not None and table.round.position.turn == seat and not member.idle


def _qr(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="m")


def _now() -> float:
    return site().service.clock.now()
