"""What an operator can do to a table, even one that no server will touch."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Row, delete, exc, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.refusal import RefusedError
from uno.engine.rules import Mode
from uno.storage import notices, presence
from uno.storage import tables as stored
from uno.storage.codec import UnreadableError
from uno.storage.database import Database
from uno.storage.saving import Change, ConflictError, Saver, columns
from uno.storage.schema import attendance, tables
from uno.storage.tables import Head, read_row
from uno.table.apply import apply
from uno.table.clock import give_back_downtime
from uno.table.commands import Close
from uno.table.model import Options, Outage, Step, Table


async def close(database: Database, code: str, new_step: Callable[[], Step]) -> Head | None:
    """Returns the table's head from before it closed, or None if no open table has this code."""
    while (head := await stored.head(database, code)) and not head.closed:
        step = new_step()
        # Either means that a server got there first, so the table is looked up again.
        with suppress(ConflictError, RefusedError):
            try:
                table = await stored.load(database, head.id)
            except UnreadableError:
                await close_unread(database, head, code, step)
            else:
                # The usual way also records the losses of those who left the round.
                await Saver(database).save(Change(table, apply(table, Close(), step), step))
            return head
    return None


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
        await notices.tables_changed(database, connection, [table])

    try:
        await database.write(work)
    except exc.IntegrityError:
        raise ConflictError from None
