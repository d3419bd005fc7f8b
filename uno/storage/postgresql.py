"""Open connections to PostgreSQL, directly or through a pooler such as PgBouncer.

A pooler may give each transaction to a different session of the server. So behind one nothing is
kept in the session: statements have no names, and settings are made afresh in each transaction.
"""

import logging
import ssl
from collections.abc import Mapping
from typing import Any

import asyncpg
from sqlalchemy import Connection, event, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from uno.storage.libpq import read_options

logger = logging.getLogger(__name__)

CONNECTION_LIMIT = text("""
    SELECT least(
        current_setting('max_connections')::int
            - current_setting('superuser_reserved_connections')::int,
        (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = session_user),
        (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database())
    )
""")
_PUBLIC_HAS_GAMES = """
    SELECT coalesce(has_table_privilege(to_regclass('public.uno_revision'), 'SELECT'), false)
"""
_FROM_THE_FIRST_RELEASE = """
    SELECT EXISTS (SELECT FROM public.uno_revision WHERE version_num = '0001')
        OR EXISTS (SELECT FROM public.config WHERE name = 'first_release')
"""


class Connector:
    def __init__(self, address: str, settings: Mapping[str, str], **arguments: Any) -> None:
        """The address overrides `settings`, for the server, and `arguments`, for asyncpg."""
        options = read_options(address)
        self._arguments = arguments | options.arguments
        self._settings = {**settings, **options.settings}
        self._ignored = options.ignored
        self._may_be_in_public = False
        self.pooled: bool | None = options.pooled or None
        """None until the first connection has shown it."""

    def warn_of_ignored_options(self, whose: str) -> None:
        if self._ignored:
            logger.warning("%s: these options are ignored: %s", whose, ", ".join(self._ignored))

    def keep_to_existing_tables(self) -> None:
        """The first release ignored `search_path`. What it stored in `public` must still open."""
        self._may_be_in_public = self._settings.get("search_path", "public") != "public"

    def create_engine(self, **options: Any) -> AsyncEngine:
        engine = create_async_engine("postgresql+asyncpg://", async_creator=self.connect, **options)
        event.listen(engine.sync_engine, "begin", self._begin)
        return engine

    async def connect(self) -> asyncpg.Connection:
        if self._may_be_in_public:
            await self._look_in_public()
        if self.pooled is None:
            self.pooled = await self._finds_a_pooler()
        if self.pooled:
            return await self._open(statement_cache_size=0)
        connection = await self._open()
        try:
            if self._settings:
                statement, values = self._setting(for_transaction=False)
                await connection.execute(statement, *values)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def _begin(self, connection: Connection) -> None:
        if self.pooled and self._settings:
            connection.exec_driver_sql(*self._setting(for_transaction=True))

    def _setting(self, *, for_transaction: bool) -> tuple[str, tuple[str, ...]]:
        """A statement, since a pooler refuses settings that are sent while connecting."""
        values = tuple(it for pair in self._settings.items() for it in pair)
        calls = (
            f"set_config(${number}, ${number + 1}, {for_transaction})"
            for number in range(1, len(values), 2)
        )
        return f"SELECT {', '.join(calls)}", values

    async def _look_in_public(self) -> None:
        connection = await self._open(statement_cache_size=0)
        try:
            has_games = await connection.fetchval(_PUBLIC_HAS_GAMES)
            kept_there = has_games and await connection.fetchval(_FROM_THE_FIRST_RELEASE)
        finally:
            connection.terminate()
        if kept_there and self._settings.pop("search_path", None):
            logger.warning("DATABASE_URL: search_path is ignored, since the games are in public")
        self._may_be_in_public = False

    async def _finds_a_pooler(self) -> bool:
        """A pooler greets its client with a process id that it has made up."""
        connection = await self._open(statement_cache_size=0)
        try:
            real = await connection.fetchval("SELECT pg_backend_pid()")
            greeted_with = connection.get_server_pid()
            await connection.close()
        finally:
            connection.terminate()
        return bool(real != greeted_with)

    async def _open(self, **arguments: Any) -> asyncpg.Connection:
        try:
            return await asyncpg.connect(**self._arguments, **arguments)
        except ssl.SSLError as error:
            raise OSError(f"TLS failed; check sslrootcert, sslcert and sslkey: {error}") from None
