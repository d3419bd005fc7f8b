import os

import pytest

from tests.support.postgres import Postgres
from tests.support.process import FakeClock, Process


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def database_url(tmp_path, request):
    """An empty database: on SQLite, unless TEST_DATABASE is `postgresql`."""
    if os.environ.get("TEST_DATABASE") == "postgresql":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'uno.db'}"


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
