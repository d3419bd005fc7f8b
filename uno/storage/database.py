"""Connections and transactions, alike for SQLite and PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import asyncpg
from sqlalchemy import Executable, Insert, Row, Table, Update, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from uno.storage.address import database_url

T = TypeVar("T")
Work = Callable[[AsyncConnection], Awaitable[T]]

BUSY_SECONDS = 2
"""How long to wait for a lock or a connection before giving up with a 503."""
STATEMENT_SECONDS = 5
_ABANDONED_SECONDS = 15
_CHUNK = 500
_TRIES = 3
_FAILURES = (
    exc.DBAPIError,
    exc.TimeoutError,
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    sqlite3.Error,
)
# PostgreSQL's classes of error.
_ROLLED_BACK = "40"
_BAD_VALUE = ("22", "54")


class UnavailableError(Exception):
    """The database is down, full or locked. The message never holds a query's values."""


class Database:
    def __init__(self, address: str) -> None:
        self.url = database_url(address)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        options: dict[str, Any] = {"timeout": BUSY_SECONDS}
        if self.is_sqlite:
            Path(str(self.url.database)).parent.mkdir(parents=True, exist_ok=True)
        else:
            options = {"timeout": STATEMENT_SECONDS, "command_timeout": STATEMENT_SECONDS}
        self.engine = create_async_engine(
            self.url,
            connect_args=options,
            pool_size=4,
            max_overflow=0,
            pool_timeout=2 * STATEMENT_SECONDS,
            # The connection that wrote last still has SQLite's pages in its cache.
            pool_use_lifo=True,
            pool_reset_on_return=None,
            hide_parameters=True,
        )
        configure = _configure_sqlite if self.is_sqlite else _configure_postgresql
        event.listen(self.engine.sync_engine, "connect", configure)
        self.write_failed = False
        """Whether the last write found the database down, full or locked."""
        # SQLite has one writer at a time. Queueing here is fair; its busy handler is not.
        self._writers = asyncio.Semaphore(1 if self.is_sqlite else 3)
        self._running: set[asyncio.Task[Any]] = set()

    async def rows(
        self, query: Executable, values: dict[str, Any] | None = None
    ) -> Sequence[Row[Any]]:
        async def fetch(connection: AsyncConnection) -> Sequence[Row[Any]]:
            return (await connection.execute(query, values)).all()

        return await self._finish(self._transact(fetch))

    async def row(self, query: Executable) -> Row[Any] | None:
        return next(iter(await self.rows(query)), None)

    async def execute(self, *statements: Executable) -> None:
        async def run(connection: AsyncConnection) -> None:
            for statement in statements:
                await connection.execute(statement)

        await self.write(run)

    async def write(self, work: Work[T]) -> T:
        """Run `work` in one transaction. On SQLite that begins at its first write.

        After a deadlock or a lost connection, `work` is rolled back and run again.
        """

        async def queued() -> T:
            try:
                async with asyncio.timeout(STATEMENT_SECONDS):
                    await self._writers.acquire()
            except TimeoutError:
                raise UnavailableError("too many writes are waiting") from None
            try:
                result = await self._transact(work)
            except UnavailableError:
                self.write_failed = True
                raise
            finally:
                self._writers.release()
            self.write_failed = False
            return result

        return await self._finish(queued())

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that has the `on_conflict_…` methods."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    async def close(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
        await self.engine.dispose()

    async def _finish(self, work: Awaitable[T]) -> T:
        """A client that hangs up must not cancel a query halfway."""
        task = asyncio.ensure_future(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return await asyncio.shield(task)

    async def _transact(self, work: Work[T], tries: int = _TRIES) -> T:
        committing = False
        try:
            async with self.engine.connect() as connection:
                result = await work(connection)
                committing = True
                try:
                    await connection.commit()
                except _FAILURES:
                    # Discard the connection, or its next user could commit what is left in it.
                    await connection.invalidate()
                    raise
                return result
        except (exc.IntegrityError, exc.ProgrammingError):
            raise
        except _FAILURES as error:
            cause = getattr(error, "orig", error)
            state = getattr(cause, "sqlstate", None) or ""
            if state.startswith(_BAD_VALUE):
                raise
            # A commit that got no answer may have happened, so it is never tried again.
            dropped = getattr(error, "connection_invalidated", False) and not committing
            if tries == 1 or not (dropped or state.startswith(_ROLLED_BACK)):
                raise UnavailableError(str(cause).partition("\n")[0] or repr(cause)) from None
        return await self._transact(work, tries - 1)


async def execute_many(
    connection: AsyncConnection, statement: Insert | Update, rows: Sequence[dict[str, Any]]
) -> int:
    """Run a statement of plain values once for each row, and count the rows that it changed."""
    if connection.dialect.name != "sqlite":
        if statement.is_insert:
            await connection.execute(statement, rows)
            return len(rows)
        # asyncpg gives no count for many at once.
        return sum([(await connection.execute(statement, row)).rowcount for row in rows])
    # Straight to the driver is one trip to its thread. Through SQLAlchemy it is three.
    text = _for_sqlite(statement, tuple(rows[0]))
    if not connection.in_transaction():
        await connection.begin()
    driver: Any = (await connection.get_raw_connection()).driver_connection
    try:
        return int((await driver.executemany(text, rows)).rowcount)
    except sqlite3.IntegrityError as error:
        raise exc.IntegrityError(None, None, error) from None


@cache
def _for_sqlite(statement: Insert | Update, columns: tuple[str, ...]) -> str:
    return str(statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=columns))


def chunks(items: Sequence[T], size: int = _CHUNK) -> Iterator[Sequence[T]]:
    """Pieces small enough for one `IN (…)`."""
    for start in range(0, len(items), size):
        yield items[start : start + size]


def _configure_sqlite(connection: Any, _: object) -> None:
    # Damaged text is then a damaged snapshot, not a driver's error that quotes it.
    connection.driver_connection.text_factory = lambda data: data.decode(errors="replace")
    cursor = connection.cursor()
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "journal_size_limit=16777216"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _configure_postgresql(connection: Any, _: object) -> None:
    """A process that freezes or is cut off must not keep its locks from the others."""
    settings = (
        f"SET idle_in_transaction_session_timeout = '{_ABANDONED_SECONDS}s';"
        f"SET lock_timeout = '{BUSY_SECONDS}s'"
    )
    connection.run_async(lambda driver: driver.execute(settings))
