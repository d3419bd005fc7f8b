"""Connections and transactions, alike for SQLite and PostgreSQL."""

import asyncio
import logging
import math
import random
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import asyncpg
from sqlalchemy import Executable, Insert, Row, Table, Update, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from uno.storage.address import database_url
from uno.storage.postgresql import Connector

logger = logging.getLogger(__name__)

T = TypeVar("T")
Work = Callable[[AsyncConnection], Awaitable[T]]

POOL_SIZE = 4
BUSY_SECONDS = 2
"""How long to wait for SQLite's lock before giving up with a 503. Twice that on PostgreSQL."""
STATEMENT_SECONDS = 5
_ABANDONED_SECONDS = 3
"""PostgreSQL ends a transaction that is left this long, as by a process that has frozen."""
_LOCK_TRY_SECONDS = 0.25
"""PostgreSQL's locks are waited for in short tries, so that other work can pass in between."""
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
_LOCKED = "55P03"
_ROUTINE = ContextVar("routine", default=False)


class UnavailableError(Exception):
    """The database is down, full or locked. The message never holds a query's values."""


class LockedError(UnavailableError):
    """Another transaction holds a row that was needed. Other rows can still be written."""


class Database:
    def __init__(self, address: str) -> None:
        self.url = database_url(address)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.connector = None if self.is_sqlite else _connector(address)
        options: dict[str, Any] = {
            "pool_size": POOL_SIZE,
            "max_overflow": 0,
            "pool_timeout": 2 * STATEMENT_SECONDS,
            # The connection that wrote last still has SQLite's pages in its cache.
            "pool_use_lifo": True,
            "pool_reset_on_return": None,
            "hide_parameters": True,
        }
        if self.connector:
            self.connector.keep_to_existing_tables()
            self.engine = self.connector.create_engine(**options)
        else:
            Path(str(self.url.database)).parent.mkdir(parents=True, exist_ok=True)
            patience = {"timeout": BUSY_SECONDS}
            self.engine = create_async_engine(self.url, connect_args=patience, **options)
            event.listen(self.engine.sync_engine, "connect", _configure_sqlite)
        self.uses = 0
        """How many transactions have been asked for, apart from those inside `routine()`."""
        self._used_at: float | None = None
        self._disconnecting = asyncio.Lock()
        self.write_failed = False
        """Whether the last write found the database down, full or locked."""
        self.listener = 0
        """PostgreSQL's process id for the connection on which this process hears notices."""
        self.said_writing_at = -math.inf
        """When this process last told the others not to rest. See `notices.py`."""
        # SQLite has one writer at a time. Queueing here is fair; its busy handler is not.
        self._writers = asyncio.Semaphore(1 if self.is_sqlite else 3)
        self._running: set[asyncio.Task[Any]] = set()

    async def rows(
        self, query: Executable, values: dict[str, Any] | None = None
    ) -> Sequence[Row[Any]]:
        async def fetch(connection: AsyncConnection) -> Sequence[Row[Any]]:
            return (await connection.execute(query, values)).all()

        return await self.read(fetch)

    async def read(self, work: Work[T]) -> T:
        return await self._finish(_outwaiting_locks(lambda: self._transact(work)))

    async def row(self, query: Executable) -> Row[Any] | None:
        return next(iter(await self.rows(query)), None)

    async def execute(self, *statements: Executable) -> None:
        async def run(connection: AsyncConnection) -> None:
            for statement in statements:
                await connection.execute(statement)

        await self.write(run)

    async def write(self, work: Work[T], *, patient: bool = True) -> T:
        """Run `work` in one transaction. On SQLite that begins at its first write.

        After a deadlock or a lost connection, `work` is rolled back and run again. So it is when
        it meets a locked row, for a few seconds, unless it is not `patient`.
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

        return await self._finish(_outwaiting_locks(queued) if patient else queued())

    def upsert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An insert that has the `on_conflict_…` methods."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def warn_of_ignored_options(self) -> None:
        if self.connector:
            self.connector.warn_of_ignored_options("DATABASE_URL")

    def file_stamp(self) -> tuple[int, int] | None:
        """On SQLite, changes whenever any process writes. Reading it takes no statement."""
        if self.is_sqlite:
            with suppress(OSError):
                status = Path(f"{self.url.database}-wal").stat()
                return status.st_mtime_ns, status.st_size
        return None

    async def disconnect_if_unused(self, seconds: float) -> None:
        """A network or a sleeping server may drop an idle connection without a word."""
        if self.is_sqlite or self._running or self._used_at is None:
            return
        if time.monotonic() - self._used_at >= seconds:
            async with self._disconnecting:
                await self.engine.dispose()
                self._used_at = None

    async def close(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
        await self.engine.dispose()

    async def _finish(self, work: Awaitable[T]) -> T:
        """A client that hangs up must not cancel a query halfway."""
        self.uses += not _ROUTINE.get()
        task = asyncio.ensure_future(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            task.add_done_callback(_report_abandoned)
            raise

    async def _transact(self, work: Work[T], tries: int = _TRIES) -> T:
        if self._disconnecting.locked():
            async with self._disconnecting:
                pass
        self._used_at, committing = time.monotonic(), False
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
                kind = LockedError if state == _LOCKED else UnavailableError
                raise kind(str(cause).partition("\n")[0] or repr(cause)) from None
        return await self._transact(work, tries - 1)


@contextmanager
def routine() -> Iterator[None]:
    """For upkeep and health checks, which are no sign that anyone is using the game."""
    token = _ROUTINE.set(True)
    try:
        yield
    finally:
        _ROUTINE.reset(token)


def _report_abandoned(task: asyncio.Task[Any]) -> None:
    """Its caller has gone. An outage is left to those who are still waiting."""
    error = None if task.cancelled() else task.exception()
    if error and not isinstance(error, UnavailableError):
        logger.error("abandoned work failed", exc_info=error)


async def _outwaiting_locks(attempt: Callable[[], Awaitable[T]]) -> T:
    """Long enough for PostgreSQL to end the transaction of a process that has frozen."""
    give_up_at = time.monotonic() + 2 * BUSY_SECONDS
    while True:
        try:
            return await attempt()
        except LockedError:
            if time.monotonic() >= give_up_at:
                raise
        await asyncio.sleep(random.uniform(0, _LOCK_TRY_SECONDS))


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


def _connector(address: str) -> Connector:
    """A process that freezes or is cut off must not keep its locks from the others."""
    settings = {
        "idle_in_transaction_session_timeout": f"{_ABANDONED_SECONDS}s",
        "lock_timeout": f"{_LOCK_TRY_SECONDS}s",
    }
    seconds = STATEMENT_SECONDS
    return Connector(address, settings, timeout=seconds, command_timeout=seconds)
