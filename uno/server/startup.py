"""Get the database ready before anything is served, and see that it suits the host."""

import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from uno.hosts import current_host
from uno.settings import Settings
from uno.storage.address import database_url
from uno.storage.database import POOL_SIZE, Database, UnavailableError
from uno.storage.legacy.old_app import SourceError
from uno.storage.migrate import migrate, stored_secret
from uno.storage.postgresql import CONNECTION_LIMIT

logger = logging.getLogger(__name__)

_CONNECTIONS_EACH = POOL_SIZE + 1
"""The pool, and one that listens for notices."""
_SPARE_CONNECTIONS = 3
"""For the operator's commands and the host's backups."""
_SUPABASE_DIRECT = re.compile(r"db\.\w+\.supabase\.co", re.IGNORECASE)


class StartupError(Exception):
    """One line that names the setting at fault."""


async def prepare_database(settings: Settings) -> str:
    """Migrate it, and return the key that signs cookies."""
    async with _opened(settings) as database:
        database.warn_of_ignored_options()
        host = current_host()
        if host and database.is_sqlite and host.wipes(Path(str(database.url.database))):
            advice = "PostgreSQL" + (", or to a file on a volume" if host.has_volumes else "")
            message = f"this host wipes its disk at each deploy: set DATABASE_URL to {advice}"
            logger.warning(message, extra={"host": host.name})
        await migrate(database)
        return settings.secret_key or await stored_secret(database)


async def process_count(settings: Settings) -> int:
    """`WEB_CONCURRENCY`, or as many as the database has room for. A buildpack may have set it."""
    if settings.web_concurrency == 1:
        return 1
    async with _opened(settings) as database:
        if database.connector is None:
            logger.info("SQLite runs in one process, so WEB_CONCURRENCY is ignored")
            return 1
        ((limit,),) = await database.rows(CONNECTION_LIMIT)
        if database.connector.pooled:
            return settings.web_concurrency
    # On these hosts the old and the new build may run side by side during a deploy.
    each = _CONNECTIONS_EACH * (2 if current_host() else 1)
    room = max(1, int(limit - _SPARE_CONNECTIONS) // each)
    if room < settings.web_concurrency:
        details = {"connections": limit, "processes": room}
        logger.warning("WEB_CONCURRENCY is lowered to fit the database", extra=details)
    return min(room, settings.web_concurrency)


def advice_for(address: str) -> str:
    """What to add to a failure to connect."""
    if _SUPABASE_DIRECT.fullmatch(database_url(address).host or ""):
        return ". Supabase's direct address needs IPv6: without that, use its pooler's"
    return ""


@asynccontextmanager
async def _opened(settings: Settings) -> AsyncIterator[Database]:
    try:
        database = Database(settings.database_url)
        try:
            yield database
        finally:
            await database.close()
    except (UnavailableError, SourceError, OSError) as error:
        reason = f"{error}{advice_for(settings.database_url)}"
        raise StartupError(f"DATABASE_URL: cannot open the database: {reason}") from None
    except DBAPIError as error:
        # Such as no right to create tables, or another program's tables under our names.
        reason = str(error.orig).partition("\n")[0]
        raise StartupError(f"DATABASE_URL: cannot set up the database: {reason}") from None
