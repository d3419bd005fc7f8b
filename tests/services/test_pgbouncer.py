"""PgBouncer in transaction mode, as in Neon's and Supabase's pooled addresses."""

import asyncio

import pytest
from sqlalchemy import text

from tests.support.postgres import PgBouncer
from tests.support.process import Process
from uno.cli.reopening import reopen_tables
from uno.live import following, service
from uno.storage.database import Database
from uno.storage.migrate import migrate


@pytest.fixture(scope="module")
def pooler(postgres):
    with PgBouncer(postgres) as running:
        yield running


@pytest.fixture
def database_url(pooler, postgres_url):
    return pooler.url_for(postgres_url)


async def test_forty_games_play_on_two_processes_that_started_together(start, clock, caplog):
    both = await asyncio.gather(start(rate_limits=False), start(rate_limits=False))

    async def play(number):
        sam = both[number % 2].browser()
        code = await sam.quick()
        await both[0].arrange(code, ["red-1 blue-2 blue-3", "red-2 red-3 red-4"])
        return (await sam.on(both[1]).act(code, action="play", card="red-1")).status

    assert await asyncio.gather(*map(play, range(40))) == [204] * 40
    await clock.advance(4)
    assert caplog.records == []


async def test_settings_hold_in_each_transaction_and_are_left_to_no_other_client(
    postgres, postgres_url, database_url
):
    postgres.sql("CREATE SCHEMA game", postgres_url)
    address = f"{database_url}?options=-csearch_path%3Dgame&application_name=cards"
    database = Database(address)
    await migrate(database)
    ours = "SELECT current_setting('lock_timeout'), current_setting('application_name') FROM config"
    await database.execute(text("INSERT INTO config VALUES ('a', 'b')"))
    found = await asyncio.gather(*(database.rows(text(ours)) for _ in range(12)))
    await database.close()
    assert {tuple(row) for rows in found for row in rows} == {("250ms", "cards")}
    assert await reopen_tables(address, [], dry_run=True) == ["No table has been set aside."]

    where = (
        "SELECT DISTINCT schemaname FROM pg_tables WHERE tablename IN ('config', 'uno_revision')"
    )
    assert postgres.sql(where, postgres_url) == "game"
    left = "SELECT current_setting('lock_timeout'), current_schema(), count(*)"
    left += " FROM pg_prepared_statements"
    assert {postgres.sql(left, database_url) for _ in range(4)} == {"0|public|0"}


@pytest.mark.parametrize(("mode", "poll_seconds"), [("transaction", 0.05), ("session", 3600)])
async def test_a_stream_hears_of_another_process_without_the_sweep(
    postgres, postgres_url, clock, monkeypatch, mode, poll_seconds
):
    monkeypatch.setattr(service, "BEAT_SECONDS", 3600)
    monkeypatch.setattr(following, "_POLL_SECONDS", poll_seconds)
    with PgBouncer(postgres, mode) as pooler:
        one, two = [await Process.start(pooler.url_for(postgres_url), clock, it) for it in (1, 2)]
        await two.service.start()
        listening = text("SELECT 1 FROM pg_stat_activity WHERE query = 'SELECT 1'")
        sam = one.browser()
        code = await sam.host()
        async with asyncio.timeout(30), sam.on(two).stream(code) as stream:
            await stream.frame()
            while mode == "session" and not await one.database.rows(listening):
                pass
            await sam.post(f"/t/{code}/bots")
            assert int((await stream.frame()).headers["id"]) == (await one.table(code)).version
        await asyncio.gather(one.stop(), two.stop())
