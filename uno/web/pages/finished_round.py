"""Where a round's replay and its review lead back to."""

from contextlib import suppress
from typing import NamedTuple

from uno.daily import deals
from uno.engine.refusal import RefusedError
from uno.storage.codec import UnreadableError
from uno.storage.people.players import Player
from uno.storage.people.records import Ended
from uno.web import context
from uno.web.http.parent_lookup import club_of
from uno.web.http.round_lookup import own_table_of
from uno.web.pages.meanwhile import Meanwhile, step_aside
from uno.web.security.admission import clubmate, is_in
from uno.web.security.identity import current_player


class WayBack(NamedTuple):
    path: str
    meanwhile: Meanwhile | None = None


async def way_back_from(ended: Ended) -> WayBack:
    if code := await own_table_of(ended):
        return WayBack(f"/t/{code}", await step_aside(code))
    if ended.summary.day:
        return WayBack(deals.PATH)
    player = await current_player(cached=True)
    return WayBack(await _own_parent(ended, player) if player else "/")


async def _own_parent(ended: Ended, player: Player) -> str:
    """A replay's link gets passed around, so only those who belong learn where it was played."""
    service = context.service()
    with suppress(RefusedError, UnreadableError):
        table = (await service.tables.by_id(ended.table_id)).table
        if table.parent and table.parent.tournament:
            held = await service.tournaments.find(table.parent.path.rpartition("/")[2])
            if held and (held.organiser == player.id or held.entry_of(player.id)):
                return held.path
        if (club := await club_of(table)) and is_in(await clubmate(club, player)):
            return club.path
    return "/"
