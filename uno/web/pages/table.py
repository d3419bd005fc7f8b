"""A table's own page and its settings, either of which can show why a post was refused."""

from math import ceil
from typing import NamedTuple

from markupsafe import Markup
from quart import Response

from uno.engine.refusal import RefusedError
from uno.live.room import Room
from uno.storage.people.players import Player, person_for
from uno.table.apply import StrangerError
from uno.table.commands import SignIn
from uno.table.model import Member, Screen, Status, Table
from uno.table.powers import Power, powers
from uno.table.view import setup, table_view
from uno.web import context
from uno.web.http.forms import Form
from uno.web.http.responses import page
from uno.web.pages.meanwhile import meanwhile
from uno.web.render.frames import FrameDiffer, edition, site_notice
from uno.web.render.jinja import renderer
from uno.web.render.round_end import way_back

REFRESH_SECONDS = {Status.PLAYING: 2, Status.PAUSED: 4, Status.WAITING: 4, Status.OVER: 4}
"""With scripts off, how often the page reloads itself."""


class Refresh(NamedTuple):
    """Where a page goes next with scripts off, and how soon."""

    seconds: int
    path: str


def refresh_for(table: Table, viewer: Member | Screen) -> Refresh:
    if table.schedule and table.result:
        view = table_view(table, viewer, context.now())
        assert view.time_left is not None
        return Refresh(view.time_left.seconds, way_back(view))
    return Refresh(REFRESH_SECONDS[table.status], f"/t/{table.code}")


async def table_page(
    room: Room,
    player: Player,
    name: str = "table",
    refusal: RefusedError | None = None,
    form: Form | None = None,
    hint: Markup | None = None,
) -> Response:
    member = await visit(room, player)
    table, now = room.table, context.now()
    my_turn = table.status is Status.PLAYING and _on_turn(table, member)
    my_deal = table.status is Status.OVER and bool(
        table.solo or Power.START in powers(table, member, now)
    )
    refresh = None if my_turn or my_deal or name != "table" else refresh_for(table, member)
    if refresh or (name == "table" and room.is_watched_by(player.id)):
        context.service().presence.seen(room, player.id)
    if my_turn and name == "table" and table.schedule:
        refresh = _when_time_is_up(table, member)
    notice = site_notice(context.service().bulletin.notice)
    return page(
        name,
        refusal,
        path=f"/t/{table.code}" + ("" if name == "table" else f"/{name}"),
        meanwhile=meanwhile(table, player),
        setup=setup(table),
        version=table.version,
        edition=edition(table, notice),
        regions=FrameDiffer(renderer(), context.origin()).regions(table, member, now, hint, notice),
        my_turn=my_turn,
        refresh=refresh,
        bot_delay=context.settings().bot_delay_seconds,
        guest=not player.account,
        me=member.name,
        typed=(form or Form.empty()).fields,
    )


def settings_page(
    table: Table, player: Player, refusal: RefusedError | None = None, form: Form | None = None
) -> Response:
    return page(
        "settings",
        refusal,
        path=f"/t/{table.code}/settings",
        meanwhile=meanwhile(table, player),
        setup=setup(table),
        chosen_code=table.chosen_code,
        typed=(form or Form.empty()).fields,
    )


async def visit(room: Room, player: Player) -> Member:
    """Mark the player as present.

    Until the page is in touch again we cannot see them leave, so they stay for ten minutes.
    """
    service = context.service()
    await service.tables.visit(room, player.id)
    if player.account and (member := room.table.person(player.id)) and not member.account:
        # They signed up, and this table could not be told at the time.
        await service.tables.submit(room, SignIn(player.id, person_for(player)))
    member = room.table.person(player.id)
    if member is None:
        raise StrangerError
    service.presence.reading(room, player.id)
    return member


def _when_time_is_up(table: Table, member: Member) -> Refresh:
    """A page never reloads on its reader's turn, but a tournament must not move on without it."""
    view = table_view(table, member, context.now())
    assert view.time_left is not None
    seconds = view.time_left.seconds
    if timer := view.timer:
        seconds = min(seconds, ceil(timer.seconds - timer.spent(context.now())))
    return Refresh(seconds + 1, f"/t/{table.code}")


def _on_turn(table: Table, member: Member) -> bool:
    # A stand-in is about to move for an idle player, so their page goes on refreshing.
    seat = table.seat_of(member.id)
    return table.round is not None and table.round.position.turn == seat and not member.idle
