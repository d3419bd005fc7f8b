"""From the id in an address to a finished round that anyone may look into."""

from contextlib import suppress

from uno.engine.refusal import N_, NotAllowedError, NotFoundError
from uno.storage import tables
from uno.storage.codec import UnreadableError
from uno.storage.people import records
from uno.table.solo import opens_at
from uno.web import context
from uno.web.security.identity import current_player


async def find_round(typed: str) -> records.Ended:
    database = context.service().database
    ended = await records.ended_round(database, typed.lower()) if typed.isalnum() else None
    if ended is None:
        raise NotFoundError(N_("There is no such replay. Replays are kept for 30 days."))
    if ended.summary.day and context.now() < opens_at(ended.summary.day):
        raise NotAllowedError(
            N_("Others are still playing this daily deal. It opens at 01:00 UTC, after its day.")
        )
    return ended


async def own_table_of(ended: records.Ended) -> str | None:
    """The table's code is only for someone who is still at it."""
    service, player = context.service(), await current_player(cached=True)
    if player and await tables.has_place(service.database, player.id, ended.table_id):
        with suppress(UnreadableError):
            return (await service.tables.by_id(ended.table_id)).table.code
    return None
