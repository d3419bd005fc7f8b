"""On PostgreSQL, a process is told of the tables that it watches and of no others."""

import asyncio

import pytest
from sqlalchemy import func, insert, select, text, update

from tests.support.tables import ask, gather
from uno.live import service
from uno.storage import notices
from uno.storage.listening import Listener
from uno.storage.schema import followers, tables


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


class Hearer:
    def __init__(self, database):
        self.heard, self.fence = [], asyncio.Event()
        self.database = database
        self.listener = Listener(database, self.heard.append, self.fence.set)

    async def versions(self):
        """Notices come in order, so once a last one has come, all that were sent have."""
        self.fence.clear()
        await self.database.write(notices.sessions_revoked)
        await self.fence.wait()
        return [item for it in self.heard for item in it.items()]


@pytest.fixture
async def hearer(start):
    made, awake = Hearer((await start()).database), asyncio.Event()
    awake.set()
    running = asyncio.create_task(made.listener.run(awake))
    yield made
    running.cancel()


async def until_followed(process, *table_ids):
    async with asyncio.timeout(30):
        while {it.table_id for it in await process.database.rows(select(followers))} != {
            *table_ids
        }:
            pass


async def test_only_followed_tables_are_heard_of_and_never_a_processs_own_writes(process, hearer):
    (code, ann), (other_code, bo) = await gather(process, 1), await gather(process, 1)
    table = await process.table(code)
    hearer.listener.follow(table.id)
    await until_followed(process, table.id)
    await ask(bo, other_code, "chat", phrase=0)
    await ask(ann, code, "chat", phrase=0)
    await hearer.database.write(lambda it: notices.tables_changed(hearer.database, it, [table]))
    expected = [(table.id, table.version), (table.id, table.version + 1)]
    assert await hearer.versions() == expected

    hearer.listener.follow_only(set())
    await until_followed(process)
    await ask(ann, code, "chat", phrase=1)
    assert await hearer.versions() == expected


async def test_a_write_that_is_under_way_as_following_begins_is_not_missed(process, hearer):
    code, _ = await gather(process, 1)
    table = await process.table(code)
    blocked = select(func.count()).select_from(text("pg_locks")).where(text("NOT granted"))
    async with asyncio.timeout(30):
        async with process.database.engine.begin() as writer:
            await writer.execute(update(tables).values(version=99))
            hearer.listener.follow(table.id)
            while await process.database.rows(blocked) == [(0,)] and not any(hearer.heard):
                pass
        await until_followed(process, table.id)
        assert await hearer.versions() == [(table.id, 99)]


async def test_any_write_is_a_sign_of_life_to_a_process_that_follows_nothing(process, hearer):
    hearer.listener.follow("none")
    await until_followed(process, "none")
    process.database.said_writing_at = -10
    await gather(process, 1)
    assert await hearer.versions() == []
    assert {} in hearer.heard


async def test_a_stream_is_followed_while_it_is_open_and_the_dead_are_forgotten(
    process, clock, monkeypatch
):
    monkeypatch.setattr(service, "BEAT_SECONDS", 3600)
    await process.database.execute(insert(followers).values(table_id="old", listener=-1))
    await process.service.start()
    code, ann = await gather(process, 1)
    async with ann.stream(code) as stream:
        await stream.frame()
        await clock.advance(10)
        await until_followed(process, (await process.table(code)).id)
    await clock.advance(4)
    await until_followed(process)
