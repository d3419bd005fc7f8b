"""Leases on being present. They live apart from the snapshot, so renewing one changes no game."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database, chunks
from uno.storage.formats import FORMAT
from uno.storage.schema import attendance, tables
from uno.table.model import Table

LEASE_SECONDS = 30
_RENEWED_AT_ONCE = 60
"""How many leases share a commit. Few, because on SQLite every move waits for that commit."""
_RENEW = (
    update(attendance)
    .where(attendance.c.until.is_not(None), attendance.c.id.in_(bindparam("ids", expanding=True)))
    .values(until=bindparam("expiry"))
)
_LENGTHEN = _RENEW.where(attendance.c.until < bindparam("expiry"))


class Renewal(NamedTuple):
    until: float
    may_shorten: bool


class Lapse(NamedTuple):
    table_id: str
    player: str
    since: float


def lease_id(table_id: str, player: str) -> str:
    return f"{table_id}:{player}"


async def follow(connection: AsyncConnection, before: Table | None, after: Table) -> None:
    """Keep one row for each person at the table, in the transaction that changes them."""
    if before is not None and before.members is after.members:
        return
    was, now = _absences(before), _absences(after)
    if gone := [lease_id(after.id, player) for player in was.keys() - now.keys()]:
        await connection.execute(delete(attendance).where(attendance.c.id.in_(gone)))
    for player, absent in now.items():
        key = lease_id(after.id, player)
        until = None if absent else after.updated_at + LEASE_SECONDS
        if player not in was:
            row = {"id": key, "table_id": after.id, "player_id": player, "until": until}
            await connection.execute(insert(attendance), row)
        elif was[player] != absent:
            await connection.execute(
                update(attendance).where(attendance.c.id == key), {"until": until}
            )


async def renew(database: Database, leases: Mapping[Renewal, Sequence[str]]) -> None:
    """`leases` lists the ids that each renewal is for."""

    async def work(renewal: Renewal, ids: Sequence[str], connection: AsyncConnection) -> None:
        statement = _RENEW if renewal.may_shorten else _LENGTHEN
        await connection.execute(statement, {"ids": ids, "expiry": renewal.until})

    for renewal, ids in leases.items():
        for some in chunks(sorted(ids), _RENEWED_AT_ONCE):
            await database.write(partial(work, renewal, some))


async def extend_all(connection: AsyncConnection, until: float) -> None:
    await connection.execute(update(attendance).where(attendance.c.until < until), {"until": until})


async def lapsed(database: Database, now: float, limit: int) -> list[Lapse]:
    query = (
        select(attendance).join(tables).where(attendance.c.until <= now, tables.c.format <= FORMAT)
    )
    rows = await database.rows(query.order_by(attendance.c.until).limit(limit))
    return [Lapse(row.table_id, row.player_id, row.until - LEASE_SECONDS) for row in rows]


def _absences(table: Table | None) -> dict[str, bool]:
    return {it.player: it.absent for it in table.members if it.player} if table else {}
