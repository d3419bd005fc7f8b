"""The reader of results that gives a daily entry its score, and its player's streak a day."""

from typing import Any

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.daily.scores import score_of
from uno.daily.streaks import RunOfDays
from uno.storage.daily import streaks
from uno.storage.database import Database
from uno.storage.schema import daily_entries
from uno.table.model import Result, Solo, Table
from uno.table.solo import is_late


async def add_result(
    database: Database, connection: AsyncConnection, table: Table, result: Result
) -> None:
    """The entry is found by its table, since its player may have signed in or changed device."""
    if table.solo is not Solo.DAILY:
        return
    score, late = score_of(table, result), is_late(table)
    values: dict[str, Any] = {"ended_at": table.updated_at}
    if score:
        values |= {"place": score.place, "turns": score.turns, "points": score.points}
        values |= {"standing": score.standing.value, "sort_key": None if late else score.sort_key}
    ending = update(daily_entries).where(daily_entries.c.table_id == table.id).values(values)
    ended = (await connection.execute(ending.returning(daily_entries))).all()
    if score and not (late or score.left):
        for entry in ended:
            await streaks.add(
                database, connection, entry.player_id, [RunOfDays(entry.day, entry.day)]
            )


async def was_known(connection: AsyncConnection, table: Table) -> bool:
    """A daily round whose cards its player could have known, which then goes on no record.

    Either it ended after they were made public, or it is a second try that lost its entry when
    its guest signed in.
    """
    if table.solo is not Solo.DAILY:
        return False
    entry = select(daily_entries.c.day).where(daily_entries.c.table_id == table.id)
    return is_late(table) or await connection.scalar(entry) is None
