"""A player's rounds and wins against each level of bot."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.bots.policy import Level
from uno.storage.database import Database
from uno.storage.people.records import Record
from uno.storage.schema import level_records, results
from uno.table.model import Result, Table
from uno.table.results import level_faced


async def add_result(
    database: Database, connection: AsyncConnection, table: Table, result: Result
) -> None:
    """It follows `records.add_result`, which has worked out whose round this was."""
    if level := level_faced(table, result):
        query = select(results.c.player_id, results.c.won)
        gains = [
            {"player_id": it.player_id, "level": level.value, "rounds": 1, "wins": int(it.won)}
            for it in await connection.execute(query.where(results.c.round_id == table.round_id))
        ]
        await _add(database, connection, gains)


async def transfer(database: Database, connection: AsyncConnection, guest: str, to: str) -> None:
    theirs = delete(level_records).where(level_records.c.player_id == guest)
    rows = (await connection.execute(theirs.returning(level_records))).mappings()
    await _add(database, connection, [{**row, "player_id": to} for row in rows])


async def records_of(database: Database, player_id: str) -> dict[Level, Record]:
    rows = await database.rows(select(level_records).where(level_records.c.player_id == player_id))
    return {Level(row.level): Record(row.rounds, row.wins) for row in rows}


async def _add(
    database: Database, connection: AsyncConnection, gains: Sequence[Mapping[str, Any]]
) -> None:
    if gains:
        fresh = database.upsert(level_records)
        sums = {name: level_records.c[name] + fresh.excluded[name] for name in ("rounds", "wins")}
        key = list(level_records.primary_key)
        await connection.execute(fresh.on_conflict_do_update(index_elements=key, set_=sums), gains)
