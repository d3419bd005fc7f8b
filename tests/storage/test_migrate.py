"""Setting a database up, alone and in company."""

import asyncio

from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from uno.storage.database import Database
from uno.storage.migrate import migrate, stored_secret
from uno.storage.schema import metadata


async def test_the_migrations_build_the_schema_that_the_code_expects(database):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"version_table": "uno_revision"})
        return compare_metadata(context, metadata)

    assert await database.write(lambda connection: connection.run_sync(differences)) == []


async def test_processes_that_start_together_agree_on_the_secret(database_url):
    async def start():
        database = Database(database_url)
        try:
            await migrate(database)
            return await stored_secret(database)
        finally:
            await database.close()

    assert len(set(await asyncio.gather(*(start() for _ in range(4))))) == 1


async def test_an_older_build_leaves_a_newer_schema_alone(database):
    await database.execute(text("UPDATE uno_revision SET version_num = '9999'"))
    await migrate(database)
    assert await database.rows(text("SELECT version_num FROM uno_revision")) == [("9999",)]
