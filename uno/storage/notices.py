"""PostgreSQL's LISTEN/NOTIFY, as a hint to other processes. Polling backs up every notice."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

import asyncpg
from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import STATEMENT_SECONDS, Database
from uno.table.model import Table

logger = logging.getLogger(__name__)

_TABLES = "uno_tables"
_SESSIONS = "uno_sessions"
_NOTIFY = select(func.pg_notify(bindparam("channel"), bindparam("payload")))
_RETRY_SECONDS = 1
_CHECK_SECONDS = 20


async def tables_changed(connection: AsyncConnection, tables: Sequence[Table]) -> None:
    await _notify(connection, _TABLES, " ".join(f"{it.id}:{it.version}" for it in tables))


async def sessions_revoked(connection: AsyncConnection) -> None:
    await _notify(connection, _SESSIONS, "")


async def listen(
    database: Database, on_table: Callable[[str, int], None], on_sessions: Callable[[], None]
) -> None:
    """Pass notices on until cancelled, reconnecting as needed. SQLite has none."""

    def hear(_connection: object, _pid: int, channel: str, payload: object) -> None:
        if channel == _SESSIONS:
            on_sessions()
        for item in str(payload).split():
            table_id, _, version = item.partition(":")
            on_table(table_id, int(version))

    _, options = database.engine.dialect.create_connect_args(database.url)
    while not database.is_sqlite:
        try:
            connection = await asyncpg.connect(**options, timeout=STATEMENT_SECONDS)
            try:
                await connection.add_listener(_TABLES, hear)
                await connection.add_listener(_SESSIONS, hear)
                await _until_lost(connection)
            finally:
                connection.terminate()
        except Exception as error:
            logger.debug("not listening for notices", extra={"error": repr(error)})
        await asyncio.sleep(_RETRY_SECONDS)


async def _until_lost(connection: asyncpg.Connection) -> None:
    lost = asyncio.Event()
    connection.add_termination_listener(lambda _: lost.set())
    while not lost.is_set():
        # A connection that the network dropped in silence only shows when it is used.
        await connection.execute("SELECT 1", timeout=STATEMENT_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(lost.wait(), _CHECK_SECONDS)


async def _notify(connection: AsyncConnection, channel: str, payload: str) -> None:
    if connection.dialect.name == "postgresql":
        await connection.execute(_NOTIFY, {"channel": channel, "payload": payload})
