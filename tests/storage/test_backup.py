"""A copy of a SQLite database that is in use."""

import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.support.process import FakeClock, Process
from uno.cli import main
from uno.storage.backup import BackupError, back_up


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'uno.db'}"


async def test_a_copy_holds_what_was_committed_and_can_be_played_on(process, tmp_path):
    sam, copy = process.browser(), tmp_path / "backups" / "copy.db"
    code = await sam.quick()
    await process.arrange(code, ["red-1 blue-2 blue-3", "red-2 red-3"])
    with closing(sqlite3.connect(tmp_path / "uno.db")) as halfway:
        halfway.execute("DELETE FROM sessions")
        settings = {"DATABASE_URL": process.settings.database_url}
        assert CliRunner().invoke(main, ["backup", str(copy)], env=settings).exit_code == 0

    assert list(copy.parent.iterdir()) == [copy]
    assert copy.stat().st_mode & 0o077 == 0
    restored = await Process.start(f"sqlite:///{copy}", FakeClock())
    assert (await sam.on(restored).act(code, action="play", card="red-1")).status == 204
    await restored.stop()


@pytest.mark.parametrize(
    ("address", "name", "reason"),
    [
        ("postgres://db/uno", "copy.db", "pg_dump"),
        ("sqlite:///{}/missing.db", "copy.db", "no database"),
        ("sqlite:///{}/notes.txt", "copy.db", "not a database"),
        ("sqlite:///{}/notes.txt", "notes.txt", "already exists"),
    ],
)
def test_a_copy_that_cannot_be_made_changes_nothing(tmp_path, address, name, reason):
    (tmp_path / "notes.txt").write_text("Some notes that are not a database.")
    with pytest.raises(BackupError, match=reason):
        back_up(address.format(tmp_path), tmp_path / name)
    assert [it.name for it in tmp_path.iterdir()] == ["notes.txt"]
