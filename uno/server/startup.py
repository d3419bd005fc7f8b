"""Get the database ready before anything is served."""

import logging
import os

from sqlalchemy.exc import DBAPIError

from uno.settings import Settings
from uno.storage.database import Database, UnavailableError
from uno.storage.legacy.old_app import SourceError
from uno.storage.migrate import migrate, stored_secret

logger = logging.getLogger(__name__)


class StartupError(Exception):
    """One line that names the setting at fault."""


async def prepare_database(settings: Settings) -> str:
    """Migrate it, and return the key that signs cookies."""
    try:
        database = Database(settings.database_url)
        if database.is_sqlite and "DYNO" in os.environ:
            logger.warning(
                "this host wipes its disk at each restart: set DATABASE_URL to PostgreSQL"
            )
        try:
            await migrate(database)
            return settings.secret_key or await stored_secret(database)
        finally:
            await database.close()
    except (UnavailableError, SourceError, OSError) as error:
        raise StartupError(f"DATABASE_URL: cannot open the database: {error}") from None
    except DBAPIError as error:
        # Such as no right to create tables, or another program's tables under our names.
        reason = str(error.orig).partition("\n")[0]
        raise StartupError(f"DATABASE_URL: cannot set up the database: {reason}") from None
