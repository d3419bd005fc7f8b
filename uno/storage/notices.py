"""PostgreSQL's LISTEN/NOTIFY, as a hint to other processes. Polling backs up every notice."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress

import asyncpg
from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import STATEMENT_SECONDS, Database, routine
from uno.table.model import Table

logger = logging.getLogger(__name__)

_TABLES = "uno_tables"
_SESSIONS = "uno_sessions"
_PROBE = "uno_probe"
_NOTIFY = select(func.pg_notify(bindparam("channel"), bindparam("payload")))
_RETRY_SECONDS = 1
_CHECK_SECONDS = 20
_PROBE_SECONDS = 1
_KEPT_AT_REST_SECONDS = 10 * 60
"""Some databases sleep only once nothing is connected."""


async def tables_changed(connection: AsyncConnection, tables: Sequence[Table]) -> None:
    await _notify(connection, _TABLES, " ".join(f"{it.id}:{it.version}" for it in tables))


async def sessions_revoked(connection: AsyncConnection) -> None:
    await _notify(connection, _SESSIONS, "")


async def listen(
    database: Database,
    awake: asyncio.Event,
    on_table: Callable[[str, int], None],
    on_sessions: Callable[[], None],
) -> None:
    """Pass notices on until cancelled. Return if there can be none, as on SQLite.

    Unless `awake` is set, nothing is sent and a lost connection is not replaced.
    """

    def hear(_connection: object, _pid: int, channel: str, payload: object) -> None:
        if channel == _SESSIONS:
            on_sessions()
        for item in str(payload).split():
            table_id, _, version = item.partition(":")
            on_table(table_id, int(version))

    while connector := database.connector:
        await awake.wait()
        try:
            connection = await connector.connect()
            try:
                if connector.pooled and not await _can_hear(database, connection):
                    return
                await connection.add_listener(_TABLES, hear)
                await connection.add_listener(_SESSIONS, hear)
                await _keep(connection, awake)
            finally:
                connection.terminate()
        except Exception as error:
            logger.debug("not listening for notices", extra={"error": repr(error)})
        await asyncio.sleep(_RETRY_SECONDS)


async def _can_hear(database: Database, connection: asyncpg.Connection) -> bool:
    """A pooler passes notices on in session mode, and drops them in transaction mode."""
    heard, token = asyncio.Event(), secrets.token_hex(8)

    def hear(_connection: object, _pid: int, _channel: str, payload: object) -> None:
        if payload == token:
            heard.set()

    await connection.add_listener(_PROBE, hear)
    with routine():
        await database.write(lambda other: _notify(other, _PROBE, token))
    with suppress(TimeoutError):
        await asyncio.wait_for(heard.wait(), _PROBE_SECONDS)
    return heard.is_set()


async def _keep(connection: asyncpg.Connection, awake: asyncio.Event) -> None:
    """Return when the connection is lost, or the process has rested for a long while."""
    lost, rested = asyncio.Event(), 0.0
    connection.add_termination_listener(lambda _: lost.set())
    while not lost.is_set() and rested < _KEPT_AT_REST_SECONDS:
        rested = 0 if awake.is_set() else rested + _CHECK_SECONDS
        if not rested:
            # A connection that the network dropped in silence only shows when it is used.
            await connection.execute("SELECT 1", timeout=STATEMENT_SECONDS)
        with suppress(TimeoutError):
            await asyncio.wait_for(lost.wait(), _CHECK_SECONDS)


async def _notify(connection: AsyncConnection, channel: str, payload: str) -> None:
    if connection.dialect.name == "postgresql":
        await connection.execute(_NOTIFY, {"channel": channel, "payload": payload})
