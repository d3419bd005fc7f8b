import pytest

from uno.storage.database import Database
from uno.storage.migrate import migrate


@pytest.fixture
async def database(database_url):
    opened = Database(database_url)
    await migrate(opened)
    yield opened
    await opened.close()
