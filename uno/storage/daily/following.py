"""Entries and streaks follow a guest into an account, and to another device."""

from functools import partial

from sqlalchemy import delete, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.daily import streaks
from uno.storage.database import Database
from uno.storage.schema import daily_entries, daily_streaks


async def transfer(database: Database, connection: AsyncConnection, guest: str, to: str) -> None:
    await _copy(database, guest, to, connection)
    for table in (daily_entries, daily_streaks):
        await connection.execute(delete(table).where(table.c.player_id == guest))


async def add_device(database: Database, holder: str, newcomer: str) -> None:
    """The old device keeps its entries, so it keeps its streak and gets no second try."""
    await database.write(partial(_copy, database, holder, newcomer))


async def _copy(database: Database, source: str, to: str, connection: AsyncConnection) -> None:
    """Of a day that both played, the entry that `to` already has is the one that stays."""
    theirs = daily_entries.c.player_id == source
    # An update takes the lock on both databases, so no round can end between reading and copying.
    locking = update(daily_entries).where(theirs).values(player_id=source)
    entries = (await connection.execute(locking.returning(daily_entries))).mappings()
    if rows := [{**entry, "player_id": to} for entry in entries]:
        await connection.execute(database.upsert(daily_entries).on_conflict_do_nothing(), rows)
    await streaks.add(database, connection, to, await streaks.spans_of(connection, source))
