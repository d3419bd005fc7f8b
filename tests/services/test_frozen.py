"""One process carries on while another has frozen inside a transaction."""

import asyncio
from contextlib import asynccontextmanager

import asyncpg
import pytest
from sqlalchemy import select, text

from tests.support.postgres import PgBouncer
from uno.storage import database as databases
from uno.storage.database import Database
from uno.storage.schema import outages

HANDS = ["red-1 blue-2 blue-3", "red-2 red-3 red-4"]
WAITING = text("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'")


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


@asynccontextmanager
async def held(url, statement):
    """For as long as the block lasts, since no timeout is set on this connection."""
    connection = await asyncpg.connect(url)
    await connection.execute(f"BEGIN; {statement}")
    yield
    await connection.close()


async def game(process):
    sam = process.browser()
    code = await sam.quick()
    await process.arrange(code, HANDS)
    return sam, code


async def test_a_held_heartbeat_refuses_no_move_and_makes_no_outage(process, clock, database_url):
    sam, code = await game(process)
    async with held(database_url, "UPDATE heartbeat SET at = at"):
        for _ in range(4):
            await clock.advance(4)
            assert (await sam.post(f"/t/{code}/chat", phrase=0)).status == 303
    await clock.advance(2)
    assert await process.database.rows(select(outages)) == []


async def test_a_held_table_holds_up_no_other_and_its_own_move_waits(
    process, database_url, monkeypatch
):
    monkeypatch.setattr(databases, "BUSY_SECONDS", 60)
    games = [await game(process) for _ in range(4)]
    async with held(database_url, f"SELECT FROM tables WHERE code = '{games[0][1]}' FOR UPDATE"):
        stuck, *others = [asyncio.create_task(it.act(code, action="draw")) for it, code in games]
        assert [it.status for it in await asyncio.gather(*others)] == [204] * 3
        while not await process.database.rows(WAITING):
            assert not stuck.done()
    assert (await stuck).status == 204


@pytest.mark.parametrize("pooled", [False, True])
async def test_a_move_outlasts_the_locks_of_a_frozen_process(
    process, postgres, database_url, pooled
):
    sam, code = await game(process)
    with PgBouncer(postgres) as pooler:
        frozen = Database(pooler.url_for(database_url) if pooled else database_url)
        connection = await frozen.engine.connect()
        await connection.exec_driver_sql("UPDATE tables SET format = format")
        assert (await sam.act(code, action="draw")).status == 204
        await connection.invalidate()
        await frozen.close()
