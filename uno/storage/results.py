"""Store a round's result, and hand it to everything that is kept from results."""

from collections.abc import Awaitable, Callable

from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage import codec
from uno.storage.clubs import results as club_results
from uno.storage.daily import results as daily_results
from uno.storage.database import Database
from uno.storage.matching import results as rating_results
from uno.storage.people import levels, records, win_streaks
from uno.storage.schema import rounds
from uno.storage.tournaments import rows as tournament_rows
from uno.table.model import Result, Table
from uno.table.results import summary

Reader = Callable[[Database, AsyncConnection, Table, Result], Awaitable[None]]


async def _open_replay(
    _: Database, connection: AsyncConnection, table: Table, result: Result
) -> None:
    if result.winner is not None:
        row = {"id": table.round_id, "table_id": table.id, "number": table.round_number}
        ended = {"ended_at": table.updated_at, "summary": codec.dumps(summary(table, result))}
        await connection.execute(insert(rounds), row | ended)


READERS: list[Reader] = [
    _open_replay,
    records.add_result,
    levels.add_result,
    win_streaks.add_result,
    rating_results.add_result,
    daily_results.add_result,
    club_results.add_result,
    tournament_rows.add_result,
]


async def store(
    database: Database, connection: AsyncConnection, table: Table, result: Result
) -> None:
    """Called in the transaction that ends the round, whose compare-and-set makes it once only."""
    if table.lesson:
        return
    for reader in READERS:
        await reader(database, connection, table, result)
