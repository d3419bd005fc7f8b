"""What an operator can do to a table that no server will touch."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Row, delete, exc, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.rules import Mode
from uno.storage import notices, presence
from uno.storage.database import Database
from uno.storage.saving import Change, ConflictError, columns
from uno.storage.schema import attendance, tables
from uno.storage.tables import Head, read_row
from uno.table.clock import give_back_downtime
from uno.table.model import Options, Outage, Step, Table


async def close_unread(database: Database, head: Head, code: str, step: Step) -> None:
    """Write an empty, closed table over one whose snapshot is never looked at."""
    closed = Table(head.id, code, Options(Mode.NORMAL), closed=True)
    await _overwrite(database, closed, head.version, step)


async def set_aside(database: Database) -> list[Row[Any]]:
    """The rows that the first release closed, and marked as damaged, on failing to read them."""
    # Only the first schema's columns, so that a dry run needs no migration.
    query = select(*tables.c["id", "code", "version", "format", "snapshot"]).where(tables.c.damaged)
    return list(await database.rows(query.order_by(tables.c.code)))


def as_it_was(row: Row[Any]) -> Table:
    """Setting a row aside raised its version and left its snapshot. Raises `UnreadableError`."""
    return read_row(row, row.version - 1)


async def reopen(database: Database, table: Table, step: Step) -> None:
    """Store a table from `as_it_was`. The time that it spent closed counts against nobody."""
    step = replace(step, outages=[Outage(table.updated_at, step.now)])
    await _overwrite(database, give_back_downtime(table, step), table.version + 1, step)


async def _overwrite(database: Database, table: Table, row_version: int, step: Step) -> None:
    """Raises `ConflictError` if the row has changed since, or an open table has this code."""
    table = replace(table, version=row_version + 1, updated_at=step.now)
    values = columns(Change(None, table, step)) | {"code": table.code, "damaged": False}
    unchanged = update(tables).where(tables.c.id == table.id, tables.c.version == row_version)

    async def work(connection: AsyncConnection) -> None:
        if not (await connection.execute(unchanged.values(values))).rowcount:
            raise ConflictError
        await connection.execute(delete(attendance).where(attendance.c.table_id == table.id))
        await presence.follow(connection, None, table)
        await notices.tables_changed(connection, [table])

    try:
        await database.write(work)
    except exc.IntegrityError:
        raise ConflictError from None
