"""The reader of results that gives a daily entry its score, and its player's streak a day."""

from typing import Any

from sqlalchemy import Select, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.daily.scores import SEAT, score_of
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


async def was_known(connection: AsyncConnection, table: Table, result: Result) -> bool:
    """A daily round whose cards its player could have known, which then goes on no record.

    Either it ended after they were made public, or it is a second try: its player has signed in,
    or taken the seat over from another device, and has an entry for that day at another table.
    """
    if table.solo is not Solo.DAILY:
        return False
    assert table.parent is not None
    another_entry = exists().where(
        daily_entries.c.player_id == result.placings[SEAT].player,
        daily_entries.c.day == table.parent.day,
        daily_entries.c.table_id != table.id,
    )
    return is_late(table) or bool(await connection.scalar(select(another_entry)))


def second_tries(guest: str, account: str) -> Select[tuple[str]]:
    """The ids of the guest's rounds on days when the account had a table of its own."""
    own = daily_entries.alias()
    return select(daily_entries.c.round_id).where(
        daily_entries.c.player_id == guest,
        own.c.player_id == account,
        own.c.day == daily_entries.c.day,
        own.c.table_id != daily_entries.c.table_id,
    )
