import pytest

from tests.process import FakeClock, Process


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'uno.db'}"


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
