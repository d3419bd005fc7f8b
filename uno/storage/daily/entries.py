"""A player's one try at a day's deal: its table and, once that has ended, its score."""

from typing import Any, NamedTuple

from sqlalchemy import Row, Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.daily.scores import Score
from uno.engine.position import Standing
from uno.engine.rules import Mode
from uno.storage import saving
from uno.storage.database import Database
from uno.storage.saving import Change
from uno.storage.schema import daily_deals, daily_entries, rounds


class DailyEntry(NamedTuple):
    day: int
    mode: Mode
    code: str
    ended_at: float | None
    score: Score | None
    """None until the round ends, and if its table was closed under it."""
    counted: bool
    """It has a score, and got it in time."""
    replay: str | None
    """The round's id, whether or not its replay has opened yet."""


async def enter(database: Database, player_id: str, day: int, opening: Change) -> str:
    """The code of their table, which is this one unless they have one. Raises `ConflictError`."""
    table = opening.after
    entry = database.upsert(daily_entries).values(
        player_id=player_id, day=day, table_id=table.id, code=table.code, round_id=table.round_id
    )

    async def work(connection: AsyncConnection) -> str:
        added = await connection.execute(entry.on_conflict_do_nothing().returning(daily_entries))
        if added.first():
            await saving.write(database, [opening], connection)
        code: str = (await connection.execute(_code_query(player_id, day))).scalar_one()
        return code

    return await database.write(work)


async def code_of(database: Database, player_id: str, day: int) -> str | None:
    row = await database.row(_code_query(player_id, day))
    return row.code if row else None


async def latest(database: Database, player_id: str, count: int) -> list[DailyEntry]:
    """The latest day first."""
    joined = daily_entries.join(daily_deals, daily_deals.c.day == daily_entries.c.day)
    joined = joined.outerjoin(rounds, rounds.c.id == daily_entries.c.round_id)
    query = select(daily_entries, daily_deals.c.mode, rounds.c.id.label("replay"))
    query = query.select_from(joined).where(daily_entries.c.player_id == player_id)
    rows = await database.rows(query.order_by(daily_entries.c.day.desc()).limit(count))
    return [_entry(row) for row in rows]


def counts_query(day: int) -> Select[Any, int]:
    """Tables are counted, not entries, because two devices can share one round."""
    key = daily_entries.c.sort_key
    query = select(key, func.count(daily_entries.c.table_id.distinct()).label("players"))
    return query.where(daily_entries.c.day == day, key.is_not(None)).group_by(key)


async def counts(database: Database, day: int) -> dict[int, int]:
    """How many of the day's results have each `Score.sort_key`."""
    return {row.sort_key: row.players for row in await database.rows(counts_query(day))}


def _code_query(player_id: str, day: int) -> Select[Any]:
    theirs = daily_entries.c.player_id == player_id, daily_entries.c.day == day
    return select(daily_entries.c.code).where(*theirs)


def _entry(row: Row[Any]) -> DailyEntry:
    score = Score(row.place, row.turns, row.points, Standing(row.standing)) if row.place else None
    counted = row.sort_key is not None
    return DailyEntry(row.day, Mode(row.mode), row.code, row.ended_at, score, counted, row.replay)
