"""Read tables and their logs."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, case, exists, func, select

from uno.engine.events import Event
from uno.storage import codec
from uno.storage.database import Database, chunks
from uno.storage.formats import FORMAT
from uno.storage.schema import attendance, log, tables
from uno.table.model import Table
from uno.table.view import Listing

LISTED = 30
_MOVES_READ = 1000
_HEAD_START_SECONDS = 60 * 60
"""Among a player's tables, one with a round in progress counts as this much more recent."""
_HEADS = (
    select(tables.c.code, tables.c.id, tables.c.version, tables.c.closed_at, tables.c.damaged)
    .where(tables.c.code.in_(bindparam("codes", expanding=True)))
    .order_by(tables.c.closed_at.nulls_last())
)
_VERSIONS = select(tables.c.id, tables.c.version).where(
    tables.c.id.in_(bindparam("ids", expanding=True))
)


class Head(NamedTuple):
    """Enough of a row to tell whether a cached table is current."""

    id: str
    version: int
    closed: bool
    damaged: bool


async def heads(database: Database, codes: Sequence[str]) -> dict[str, Head]:
    """For each code, the open table that has it or, failing that, the one that closed last."""
    rows = await database.rows(_HEADS, {"codes": codes})
    return {it.code: Head(it.id, it.version, it.closed_at is not None, it.damaged) for it in rows}


async def head(database: Database, code: str) -> Head | None:
    return (await heads(database, [code])).get(code)


async def versions(database: Database, ids: Sequence[str]) -> dict[str, int]:
    return {
        row.id: row.version
        for some in chunks(ids)
        for row in await database.rows(_VERSIONS, {"ids": some})
    }


async def snapshots(database: Database, ids: Sequence[str]) -> dict[str, Row[Any]]:
    wanted = tables.c["id", "code", "version", "format", "damaged", "snapshot"]
    return {row.id: row for row in await database.rows(select(*wanted).where(tables.c.id.in_(ids)))}


async def load(database: Database, table_id: str) -> Table:
    row = (await snapshots(database, [table_id]))[table_id]
    return read_row(row, row.version)


def read_row(row: Row[Any], version: int) -> Table:
    """The table in a row, which should be at `version`. Raises `UnreadableError`."""
    table = codec.decode_table(row.snapshot, row.format)
    if (table.id, table.version) != (row.id, version):
        raise codec.UnreadableError("the snapshot is not this row's")
    return table


async def overdue(database: Database, before: float, limit: int) -> list[str]:
    query = select(tables.c.id).where(tables.c.due_at < before, tables.c.format <= FORMAT)
    return [row.id for row in await database.rows(query.order_by(tables.c.due_at).limit(limit))]


async def listings(database: Database) -> list[Listing]:
    """The public tables: first those that a newcomer can sit down at, then the liveliest."""
    query = select(tables.c.listing).where(tables.c.listing.is_not(None), tables.c.format <= FORMAT)
    rows = await database.rows(query.order_by(tables.c.list_rank).limit(LISTED))
    found = []
    for row in rows:
        with suppress(codec.UnreadableError):  # One row must not take the home page with it.
            found.append(codec.loads(row.listing, Listing))
    return sorted(found, key=lambda it: (it.rank, it.code))


async def tables_of(database: Database, player: str, limit: int | None = None) -> list[str]:
    """The ids of the open tables where this player has a place, those that need them most first.

    That is where someone else is present, and then the latest, with a round in progress ahead.
    """
    other = attendance.alias()
    awaited = exists().where(
        other.c.table_id == tables.c.id, other.c.player_id != player, other.c.until.is_not(None)
    )
    head_start = case((tables.c.running_from.is_not(None), _HEAD_START_SECONDS), else_=0)
    latest = func.coalesce(tables.c.changed_at, 0) + head_start
    query = select(tables.c.id).join(attendance).where(attendance.c.player_id == player)
    rows = await database.rows(query.order_by(awaited.desc(), latest.desc()).limit(limit))
    return [row.id for row in rows]


async def has_place(database: Database, player: str, table_id: str) -> bool:
    mine = attendance.c.player_id == player, attendance.c.table_id == table_id
    return await database.row(select(attendance.c.id).where(*mine)) is not None


async def count_places(database: Database, player: str) -> int:
    (row,) = await database.rows(select(func.count()).where(attendance.c.player_id == player))
    return int(row[0])


async def count_running(database: Database, player: str, network: str) -> tuple[int, int]:
    """Rounds in progress: where this player is present, and from this network where anyone is."""
    running = select(func.count(attendance.c.table_id.distinct())).select_from(
        attendance.join(tables)
    )
    running = running.where(attendance.c.until.is_not(None), tables.c.running_from.is_not(None))
    own = running.where(attendance.c.player_id == player).scalar_subquery()
    nearby = running.where(tables.c.running_from == network).scalar_subquery()
    (row,) = await database.rows(select(own.label("own"), nearby.label("nearby")))
    return row.own, row.nearby


async def round_log(database: Database, table_id: str, number: int) -> list[list[Event]]:
    """A round's facts, grouped by the move that made them."""
    parts = round_log_in_parts(database, table_id, number, _MOVES_READ)
    return [move async for moves in parts for move in moves]


async def round_log_in_parts(
    database: Database, table_id: str, number: int, size: int
) -> AsyncIterator[list[list[Event]]]:
    query = select(log).where(log.c.table_id == table_id, log.c.round == number)
    query, after = query.order_by(log.c.version).limit(size), -1
    while rows := await database.rows(query.where(log.c.version > after)):
        yield [codec.loads(row.events, list[Event]) for row in rows]
        after = rows[-1].version
