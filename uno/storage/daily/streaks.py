"""The days that a player has finished, kept as spans so that they outlast the entries."""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.daily.deals import day_at
from uno.daily.streaks import RunOfDays, Streak, joined, streak
from uno.storage.database import Database
from uno.storage.schema import daily_entries, daily_streaks
from uno.table.solo import opens_at

_SPAN = daily_streaks.c.first_day, daily_streaks.c.last_day


async def add(
    database: Database, connection: AsyncConnection, player_id: str, spans: Sequence[RunOfDays]
) -> None:
    if spans:
        theirs = delete(daily_streaks).where(daily_streaks.c.player_id == player_id)
        had = [RunOfDays(*row) for row in await connection.execute(theirs.returning(*_SPAN))]
        rows = [{"player_id": player_id, **it._asdict()} for it in joined([*had, *spans])]
        await connection.execute(database.upsert(daily_streaks).on_conflict_do_nothing(), rows)


async def spans_of(connection: AsyncConnection, player_id: str) -> list[RunOfDays]:
    query = select(*_SPAN).where(daily_streaks.c.player_id == player_id)
    return [RunOfDays(*row) for row in await connection.execute(query)]


async def streak_of(database: Database, player_id: str, now: float) -> Streak:
    """Yesterday is not yet lost to someone who can still finish its round."""
    today = day_at(now)
    unfinished = select(daily_entries.c.day).where(
        daily_entries.c.player_id == player_id,
        daily_entries.c.day == today - 1,
        daily_entries.c.ended_at.is_(None),
    )
    can_finish = now < opens_at(today - 1) and await database.row(unfinished)
    spans = await database.read(lambda connection: spans_of(connection, player_id))
    return streak(spans, today - 1 if can_finish else today)
