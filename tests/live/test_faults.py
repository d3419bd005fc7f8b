"""A database that is locked or full, and tables that fail."""

from contextlib import asynccontextmanager

import pytest
from sqlalchemy import event, select, text

from uno.live import tables as live_tables
from uno.storage import database
from uno.storage.database import Database, UnavailableError
from uno.storage.schema import log

HANDS = ["red-1 blue-2 blue-3", "red-2 red-3 red-4"]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)


@asynccontextmanager
async def locked(process):
    other = Database(process.settings.database_url)
    async with other.engine.connect() as connection:
        if other.is_sqlite:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            await connection.exec_driver_sql("LOCK log, config, heartbeat IN EXCLUSIVE MODE")
        yield
    await other.close()


@asynccontextmanager
async def full(process):
    """The snapshot is written, and then there is no room for the log."""
    if process.database.is_sqlite:
        # A real limit on the file's size, which any insert into these tables now exceeds.
        grow = "BEGIN INSERT INTO ballast VALUES (zeroblob(1000000)); END"
        setup = ["CREATE TABLE ballast (data)"]
        setup += [f"CREATE TRIGGER {it} BEFORE INSERT ON {it} {grow}" for it in ("log", "config")]
        undo = ["DROP TRIGGER log", "DROP TRIGGER config"]

        def limit(connection):
            connection.exec_driver_sql("PRAGMA max_page_count = 200")

        event.listen(process.database.engine.sync_engine, "engine_connect", limit)
    else:
        body = "$$ BEGIN RAISE disk_full; END $$ LANGUAGE plpgsql"
        setup = [f"CREATE FUNCTION no_room() RETURNS trigger AS {body}"]
        setup += [
            f"CREATE TRIGGER no_room BEFORE INSERT ON {it} EXECUTE FUNCTION no_room()"
            for it in ("log", "config")
        ]
        undo = ["DROP FUNCTION no_room CASCADE"]
    await process.database.execute(*map(text, setup))
    yield
    await process.database.execute(*map(text, undo))


@pytest.mark.parametrize("fault", [locked, full])
async def test_a_move_that_cannot_be_saved_gets_a_503_and_works_later(process, fault):
    sam = process.browser()
    code = await sam.quick()
    before = await process.arrange(code, HANDS)
    entries = await process.database.rows(select(log))

    async with fault(process):
        refused = await sam.act(code, action="play", card="red-1")
        assert (refused.status, refused.headers["Retry-After"]) == (503, "2")
        assert (await sam.get("/healthz")).status == 503
        assert (await sam.page(code)).hand() == HANDS[0].split()
    assert await process.table(code) == before
    assert await process.database.rows(select(log)) == entries

    assert (await sam.get("/healthz")).status == 200
    assert (await sam.act(code, action="play", card="red-1")).status == 204
    assert (await process.table(code)).version == before.version + 1


async def test_a_lease_that_could_not_be_renewed_is_renewed_next_time(process, clock):
    sam = process.browser()
    code = await sam.host(turn_seconds=0)
    await clock.advance(20)
    await sam.page(code)
    async with locked(process):
        with pytest.raises(UnavailableError):
            await process.service.upkeep()
    await clock.advance(20)
    assert not (await process.table(code)).people[0].absent


async def two_games(process):
    """A bot is on turn at each."""
    players = [process.browser(), process.browser()]
    codes = [await it.quick() for it in players]
    return players[0], [await process.arrange(code, HANDS, turn=1) for code in codes]


async def test_a_table_that_raises_is_tried_now_and_then(process, clock, caplog, monkeypatch):
    _, (bad, good) = await two_games(process)
    apply = live_tables.apply
    with monkeypatch.context() as patch:
        patch.setattr(
            live_tables, "apply", lambda it, *rest: 1 / 0 if it.id == bad.id else apply(it, *rest)
        )
        await clock.advance(20)
    assert (await process.table(good.code)).round.position.turn == 0
    assert {it.table for it in caplog.records} == {bad.id}
    assert len(caplog.records) <= 2

    await clock.advance(20)
    assert (await process.table(bad.code)).version > bad.version
