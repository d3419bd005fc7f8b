"""Read tables and their logs."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, select

from uno.engine.events import Event
from uno.storage import codec
from uno.storage.database import Database, chunks
from uno.storage.formats import FORMAT
from uno.storage.schema import attendance, log, tables
from uno.table.model import Table
from uno.table.view import Listing

LISTED = 30
_LISTINGS_READ = 300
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
    rows = await database.rows(query.limit(_LISTINGS_READ))
    found = []
    for row in rows:
        with suppress(codec.UnreadableError):  # One row must not take the home page with it.
            found.append(codec.loads(row.listing, Listing))
    return sorted(found, key=lambda it: (it.playing, it.full, -it.seated, it.code))[:LISTED]


async def tables_of(database: Database, player: str, limit: int) -> list[str]:
    """The ids of the open tables where this player has a place, the latest visited first."""
    query = select(attendance.c.table_id).where(attendance.c.player_id == player)
    rows = await database.rows(query.order_by(attendance.c.until.desc().nulls_last()).limit(limit))
    return [row.table_id for row in rows]


async def round_log(database: Database, table_id: str, number: int) -> list[list[Event]]:
    """A round's facts, grouped by the move that made them."""
    query = select(log.c.events).where(log.c.table_id == table_id, log.c.round == number)
    rows = await database.rows(query.order_by(log.c.version))
    return [codec.loads(row.events, list[Event]) for row in rows]
