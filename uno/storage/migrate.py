"""Bring a database up to this build's schema, once, however many processes start together."""

import asyncio
import logging
import secrets
import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database, UnavailableError
from uno.storage.legacy.importing import adopt
from uno.storage.schema import config, metadata

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = 0x554E4F
_TRIES = 5
_VERSION_TABLE = "uno_revision"
_PAUSE_ALLOWED = "SET LOCAL idle_in_transaction_session_timeout = '15s'"
"""Longer than for a move: a migration or an import works between its statements."""
_API_ROLES = text("SELECT rolname FROM pg_roles WHERE rolname IN ('anon', 'authenticated')")


async def migrate(database: Database) -> None:
    async def work(connection: AsyncConnection) -> None:
        if database.is_sqlite:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        await lock_out_others(database, connection)
        await connection.run_sync(upgrade)
        if report := await adopt(database, connection, time.time()):
            logger.info("imported the older app's accounts", extra={"count": report.imported})

    # Another process may hold the lock, or the database may be starting alongside us.
    for tries_left in reversed(range(_TRIES)):
        try:
            await database.write(work)
            break
        except UnavailableError:
            if not tries_left:
                raise
            await asyncio.sleep(0.4)


async def lock_out_others(database: Database, connection: AsyncConnection) -> None:
    """Until this transaction ends, other processes that call this wait."""
    if database.is_sqlite:
        await connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        await connection.exec_driver_sql(_PAUSE_ALLOWED)
        await connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")


async def stored_secret(database: Database) -> str:
    """The key that signs cookies: made by whichever process asks first, and then shared."""
    fresh = database.upsert(config).values(name="secret_key", value=secrets.token_urlsafe(48))
    await database.execute(fresh.on_conflict_do_nothing())
    (row,) = await database.rows(select(config.c.value).where(config.c.name == "secret_key"))
    return str(row.value)


def upgrade(connection: Connection) -> None:
    alembic = Config(attributes={"connection": connection})
    location = str(Path(__file__).with_name("migrations"))
    alembic.set_main_option("script_location", location.replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(alembic).walk_revisions()}
    context = MigrationContext.configure(connection, opts={"version_table": _VERSION_TABLE})
    if (current := context.get_current_revision()) and current not in known:
        # Migrations only add, so an older build can still run, as it does in a rollback.
        logger.warning("the database is from a newer build", extra={"revision": current})
        return
    on_postgresql = connection.dialect.name == "postgresql"
    if on_postgresql and not current:
        _check_schema(connection)
    command.upgrade(alembic, "head")
    if on_postgresql:
        _hide_from_web_api(connection)


def _check_schema(connection: Connection) -> None:
    """Before the tables are first made, in the schema that `search_path` leads to."""
    if connection.scalar(text("SELECT current_schema()")) is None:
        raise UnavailableError("search_path names no schema that exists: use CREATE SCHEMA first")


def _hide_from_web_api(connection: Connection) -> None:
    """Supabase may grant new tables to these roles, as which anyone can query over the web."""
    if roles := ", ".join(connection.scalars(_API_ROLES)):
        ours = {*metadata.tables, _VERSION_TABLE} & set(inspect(connection).get_table_names())
        names = ", ".join(map(connection.dialect.identifier_preparer.quote, sorted(ours)))
        connection.exec_driver_sql(f"REVOKE ALL ON {names} FROM {roles}")
