"""Hear the notices of `notices.py`, and tell the other processes which tables to send them for."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import asyncpg
from sqlalchemy import column, delete, select, table
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage import notices
from uno.storage.database import STATEMENT_SECONDS, Database, UnavailableError, chunks, routine
from uno.storage.schema import followers, tables

logger = logging.getLogger(__name__)

_PROBE = "uno_probe"
_RETRY_SECONDS = 1
_CHECK_SECONDS = 20
_PROBE_SECONDS = 1
_KEPT_AT_REST_SECONDS = 10 * 60
"""Some databases sleep only once nothing is connected."""
_FORGET_THE_DEAD = delete(followers).where(
    followers.c.listener.not_in(select(column("pid")).select_from(table("pg_stat_activity")))
)


class Listener:
    def __init__(
        self,
        database: Database,
        on_tables: Callable[[Mapping[str, int]], None],
        on_sessions: Callable[[], None],
    ) -> None:
        """`on_tables` is given versions by table id: none, if it follows none of those written."""
        self._database = database
        self._on_tables = on_tables
        self._on_sessions = on_sessions
        self.followed: set[str] = set()
        self._followed_changed = asyncio.Event()

    def follow(self, table_id: str) -> None:
        if table_id not in self.followed:
            self.followed.add(table_id)
            self._followed_changed.set()

    def follow_only(self, table_ids: set[str]) -> None:
        if table_ids != self.followed:
            self.followed = table_ids
            self._followed_changed.set()

    async def run(self, awake: asyncio.Event) -> None:
        """Pass notices on until cancelled. Return if there can be none, as on SQLite.

        Unless `awake` is set, nothing is sent and a lost connection is not replaced.
        """
        while connector := self._database.connector:
            await awake.wait()
            try:
                connection = await connector.connect()
                try:
                    with routine():
                        if connector.pooled and not await self._can_hear(connection):
                            return
                        await self._listen(connection, awake)
                finally:
                    connection.terminate()
            except Exception as error:
                logger.debug("not listening for notices", extra={"error": repr(error)})
            await asyncio.sleep(_RETRY_SECONDS)

    async def _can_hear(self, connection: asyncpg.Connection) -> bool:
        """A pooler passes notices on in session mode, and drops them in transaction mode."""
        heard, token = asyncio.Event(), secrets.token_hex(8)

        def hear(_connection: object, _pid: int, _channel: str, payload: object) -> None:
            if payload == token:
                heard.set()

        await connection.add_listener(_PROBE, hear)
        await self._database.write(lambda other: notices.notify(other, _PROBE, token))
        with suppress(TimeoutError):
            await asyncio.wait_for(heard.wait(), _PROBE_SECONDS)
        return heard.is_set()

    async def _listen(self, connection: asyncpg.Connection, awake: asyncio.Event) -> None:
        own = self._database.listener = await connection.fetchval("SELECT pg_backend_pid()")
        for channel in (f"{notices.OWN_CHANNEL}{own}", notices.WRITING, notices.SESSIONS):
            await connection.add_listener(channel, self._hear)
        async with asyncio.TaskGroup() as tasks:
            naming = tasks.create_task(self._keep_naming_tables(own))
            await self._keep_connected(connection, awake)
            naming.cancel()

    def _hear(self, _connection: object, _pid: int, channel: str, payload: object) -> None:
        if channel == notices.SESSIONS:
            self._on_sessions()
        else:
            self._on_tables(notices.versions_in(str(payload)))

    async def _keep_connected(self, connection: asyncpg.Connection, awake: asyncio.Event) -> None:
        """Return when the connection is lost, or the process has rested for a long while."""
        lost, rested = asyncio.Event(), 0.0
        connection.add_termination_listener(lambda _: lost.set())
        while not lost.is_set() and rested < _KEPT_AT_REST_SECONDS:
            rested = 0 if awake.is_set() else rested + _CHECK_SECONDS
            if not rested:
                # A connection that the network dropped in silence only shows when it is used.
                await connection.execute("SELECT 1", timeout=STATEMENT_SECONDS)
                with suppress(UnavailableError):
                    await self._database.execute(_FORGET_THE_DEAD)
            with suppress(TimeoutError):
                await asyncio.wait_for(lost.wait(), _CHECK_SECONDS)

    async def _keep_naming_tables(self, own: int) -> None:
        """Keep this listener's rows in `followers` the same as `followed`."""
        named: set[str] = set()
        own_rows = delete(followers).where(followers.c.listener == own)
        while True:
            self._followed_changed.clear()
            try:
                for ids in chunks(sorted(self.followed - named)):
                    versions = await self._database.write(partial(self._name, own, ids))
                    named.update(ids)
                    self._on_tables(versions)
                for ids in chunks(sorted(named - self.followed)):
                    named.difference_update(ids)
                    await self._database.execute(own_rows.where(followers.c.table_id.in_(ids)))
            except UnavailableError:
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                await self._followed_changed.wait()

    async def _name(
        self, own: int, ids: Sequence[str], connection: AsyncConnection
    ) -> dict[str, int]:
        """Gives the tables' versions. Every later one will come by a notice."""
        rows = [{"table_id": it, "listener": own} for it in ids]
        await connection.execute(self._database.upsert(followers).on_conflict_do_nothing(), rows)
        # The lock waits for a writer that has looked for followers already and not yet committed.
        query = select(tables.c.id, tables.c.version).where(tables.c.id.in_(ids))
        found = await connection.execute(query.order_by(tables.c.id).with_for_update(read=True))
        return {row.id: row.version for row in found}
