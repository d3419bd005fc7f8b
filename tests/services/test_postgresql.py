"""What only PostgreSQL does: notices, restarts, deadlocks, TLS, and a network in between."""

import asyncio
from contextlib import suppress

import pytest
from sqlalchemy import insert, select, text, update

from tests.support.postgres import Postgres
from tests.support.process import Process
from uno.live import service
from uno.storage import database as databases
from uno.storage.database import Database, UnavailableError
from uno.storage.schema import config, outages

HANDS = ["red-1 blue-2 blue-3", "red-2 red-3 red-4"]
LISTENERS = "SELECT pid FROM pg_stat_activity WHERE query = 'SELECT 1' AND state = 'idle'"


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


class Network:
    """A relay to the database that can fall silent, or lose the answer to a commit."""

    def __init__(self, port):
        self.port = port
        self.silent = self.loses_commit = False

    async def relay(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        committed = False

        async def carry(reader, writer):
            nonlocal committed
            with suppress(OSError):
                while data := await reader.read(65536):
                    if committed:
                        break
                    committed = self.loses_commit and writer is to_server and b"COMMIT" in data
                    if not self.silent:
                        writer.write(data)
            writer.close()

        await asyncio.gather(carry(from_client, to_server), carry(from_server, to_client))


@pytest.fixture
async def network(postgres, database_url):
    made = Network(postgres.port)
    server = await asyncio.start_server(made.relay, "127.0.0.1", 0)
    port = server.sockets[0].getsockname()[1]
    made.url = database_url.replace(f":{postgres.port}/", f":{port}/")
    yield made
    server.close()


async def listener(process, besides=None):
    while not (
        found := {it.pid for it in await process.database.rows(text(LISTENERS))} - {besides}
    ):
        pass
    return found.pop()


async def test_a_notice_wakes_another_process_even_after_its_connection_was_cut(start, monkeypatch):
    monkeypatch.setattr(service, "BEAT_SECONDS", 3600)  # So that no poll can take the credit.
    one, two = await start(), await start()
    await two.service.start()
    sam = one.browser()
    code = await sam.host()
    async with asyncio.timeout(60), sam.on(two).stream(code) as stream:
        await stream.frame()
        first = await listener(one)
        await one.database.rows(text(f"SELECT pg_terminate_backend({first})"))
        await listener(one, besides=first)
        await sam.post(f"/t/{code}/bots")
        assert int((await stream.frame()).headers["id"]) == (await one.table(code)).version


async def test_moves_get_a_503_while_it_is_down_and_work_when_it_is_back(process, postgres):
    sam = process.browser()
    code = await sam.quick()
    prompt = (await process.arrange(code, HANDS)).round.prompt
    postgres.stop(crash=True)
    try:
        assert (await sam.post(f"/t/{code}/actions", action="draw", prompt=prompt)).status == 503
        assert (await sam.get("/healthz")).status == 503
    finally:
        postgres.start()
    assert (await sam.post(f"/t/{code}/actions", action="draw", prompt=prompt)).status == 303


async def test_a_restart_between_two_moves_goes_unnoticed(process, postgres):
    sam = process.browser()
    code = await sam.quick()
    await process.arrange(code, HANDS)
    postgres.stop()
    postgres.start()
    assert (await sam.get("/healthz")).status == 200
    assert (await sam.act(code, action="draw")).status == 204


async def test_an_outage_that_begins_during_a_rest_counts_from_when_it_is_seen(
    process, postgres, clock
):
    await clock.advance(600)
    postgres.stop()
    try:
        assert (await process.browser().get("/healthz")).status == 503
        for _ in range(10):
            with pytest.raises(UnavailableError):
                await clock.advance(2)
    finally:
        postgres.start()
    await clock.advance(2)
    lost = select(outages.c.ended_at - outages.c.started_at)
    assert await process.database.rows(lost) == [(22,)]


async def test_a_commit_whose_answer_was_lost_is_not_made_twice(network, clock):
    process = await Process.start(network.url, clock)
    sam = process.browser()
    code = await sam.host()
    await sam.page(code)
    network.loses_commit = True
    assert (await sam.post(f"/t/{code}/bots")).status == 503
    network.loses_commit = False
    assert len((await process.table(code)).members) == 2
    await process.stop()


async def test_a_network_that_falls_silent_is_given_up_on(network, monkeypatch):
    monkeypatch.setattr(databases, "STATEMENT_SECONDS", 1)
    database = Database(network.url)
    await database.rows(select(1))
    network.silent = True
    async with asyncio.timeout(60):
        with pytest.raises(UnavailableError):
            await database.execute(select(1))
    network.silent = False
    assert await database.rows(select(1)) == [(1,)]
    await database.close()


async def test_both_sides_of_a_deadlock_get_through(process):
    database = process.database
    await database.execute(insert(config).values([("a", ""), ("b", "")]))
    holding = {"a": asyncio.Event(), "b": asyncio.Event()}

    def mark(first, second):
        async def work(connection):
            for name in (first, second):
                row = update(config).where(config.c.name == name)
                await connection.execute(row.values(value=config.c.value + "x"))
                holding[first].set()
                await holding[second].wait()

        return database.write(work)

    await asyncio.gather(mark("a", "b"), mark("b", "a"))
    assert await database.rows(select(config.c.value).where(config.c.name < "c")) == [("xx",)] * 2


async def test_a_process_that_freezes_does_not_keep_its_locks(start, monkeypatch):
    healthy = await start()
    monkeypatch.setattr(databases, "_ABANDONED_SECONDS", 1)
    frozen = Database(healthy.settings.database_url)
    connection = await frozen.engine.connect()
    await connection.exec_driver_sql("UPDATE heartbeat SET at = at")
    async with asyncio.timeout(60):
        while True:
            with suppress(UnavailableError):
                await healthy.service.upkeep()
                break
    await connection.invalidate()
    await frozen.close()


async def test_a_hosts_address_that_asks_for_tls_gets_it():
    postgres = Postgres()
    postgres.use_tls()
    with postgres:
        database = Database(f"{postgres.new_database()}?sslmode=require&channel_binding=require")
        query = text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
        assert await database.rows(query) == [(True,)]
        await database.close()
