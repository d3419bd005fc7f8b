import asyncio
import os
import shutil

import pytest

from tests.support.postgres import Postgres
from tests.support.process import FakeClock, Process
from uno.storage.database import Database
from uno.storage.migrate import migrate

ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def migrated(tmp_path_factory, request):
    """The address of a database that has its tables and nothing else, to be copied."""
    url = f"sqlite:///{tmp_path_factory.mktemp('migrated') / 'uno.db'}"
    if ON_POSTGRESQL:
        url = request.getfixturevalue("postgres").new_database()

    async def prepare():
        database = Database(url)
        await migrate(database)
        await database.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(prepare())
    return url


@pytest.fixture
def database_url(tmp_path, request):
    """A new database: on SQLite, unless TEST_DATABASE is `postgresql`.

    It is empty, unless the test starts a server. Then it is a copy of a migrated one, to save time.
    """
    original = request.getfixturevalue("migrated") if "start" in request.fixturenames else None
    if ON_POSTGRESQL:
        postgres = request.getfixturevalue("postgres")
        url = postgres.new_database(like=original)
        yield url
        postgres.drop_database(url)
    else:
        if original:
            shutil.copy(original.removeprefix("sqlite:///"), tmp_path / "uno.db")
        yield f"sqlite:///{tmp_path / 'uno.db'}"


@pytest.fixture
def postgres_url(postgres):
    url = postgres.new_database()
    yield url
    postgres.drop_database(url)


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
async def start(database_url, clock):
    """Start one more server process, with any settings, on this test's database and clock."""
    started = []

    async def one_more(**settings):
        started.append(await Process.start(database_url, clock, seed=len(started), **settings))
        return started[-1]

    yield one_more
    for process in started:
        await process.stop()


@pytest.fixture
async def process(start):
    return await start()
