"""Copy a SQLite database as it stands at one moment, while servers go on writing to it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from uno.storage.address import database_url


class BackupError(Exception):
    """One line that says what to change."""


def back_up(address: str, destination: Path) -> None:
    """The copy appears whole or not at all, and only its owner can read it."""
    url = database_url(address)
    if url.get_backend_name() != "sqlite":
        raise BackupError("DATABASE_URL is PostgreSQL: use pg_dump, or your host's backups")
    source = Path(str(url.database)).resolve()
    if not source.is_file():
        raise BackupError(f"there is no database at {source}")
    if destination.exists():
        raise BackupError(f"{destination} already exists: choose another name")
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=destination.parent, prefix=".uno-backup-") as folder:
            draft = Path(folder) / "copy"
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(source)) as live:
                live.execute("VACUUM INTO ?", (str(draft.resolve()),))
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(destination)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"cannot copy {source} to {destination}: {error}") from None
