"""Open the database for a command, whether or not a server is running."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from click import ClickException
from sqlalchemy.exc import DBAPIError

from uno.storage.address import database_url
from uno.storage.database import Database, UnavailableError
from uno.storage.legacy.old_app import SourceError


def run(work: Coroutine[Any, Any, list[str]]) -> list[str]:
    """A failure of the database, or of an import's source, becomes one line for the operator."""
    try:
        return asyncio.run(work)
    except SourceError as error:
        raise ClickException(str(error)) from None
    except (UnavailableError, OSError) as error:
        raise ClickException(f"DATABASE_URL: {error}") from None
    except DBAPIError as error:
        raise ClickException(f"DATABASE_URL: {str(error.orig).splitlines()[0]}") from None


@asynccontextmanager
async def opened(address: str, *, dry_run: bool = False) -> AsyncIterator[Database]:
    """A dry run creates no SQLite file. If there is none, it works on a scratch one."""
    missing = await is_missing(address)
    with tempfile.TemporaryDirectory() as scratch:
        database = Database(f"sqlite:///{scratch}/dry.db" if dry_run and missing else address)
        database.warn_of_ignored_options()
        try:
            yield database
        finally:
            await database.close()


async def is_missing(address: str) -> bool:
    """Opening a SQLite file that is not there would create it."""
    url = database_url(address)
    is_file = url.get_backend_name() == "sqlite"
    return is_file and not await asyncio.to_thread(Path(str(url.database)).exists)
