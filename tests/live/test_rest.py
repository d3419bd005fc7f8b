"""An idle server sends the database nothing, and loses nothing by it."""

import asyncio

import pytest
from sqlalchemy import event, select, update

from tests.support.tables import REDS, gather
from uno.live import rest
from uno.storage.people import players
from uno.storage.schema import outages, sessions, tables
from uno.table.deadlines import SLEEP_SECONDS

MINUTE, HOUR = 60, 3600


def statements_of(process):
    """A list that grows with each statement that the process sends from now on."""
    sent = []
    engine = process.database.engine.sync_engine
    event.listen(engine, "before_cursor_execute", lambda *details: sent.append(details[2]))
    return sent


async def downtime(process):
    return [it.ended_at - it.started_at for it in await process.database.rows(select(outages))]


async def is_closed(process):
    return (await process.database.row(select(tables.c.closed_at))).closed_at is not None


async def abandoned_game(process, clock):
    code = await process.browser().quick()
    await clock.advance(2 * MINUTE)
    return code


async def crash(process, clock):
    """It stops without its last beat."""
    clock.processes.remove(process)
    process.service.tables.stop()
    await process.database.close()
    process.hasher.close()


@pytest.fixture
def hours(clock, monkeypatch):
    """Move the clock in strides of ten minutes, which must not be taken for outages."""

    async def advance(count):
        with monkeypatch.context() as patch:
            patch.setattr("uno.live.uptime.SILENCE_SECONDS", 20 * MINUTE)
            await clock.advance(count * HOUR, 10 * MINUTE)

    return advance


async def test_two_idle_processes_fall_silent_though_a_table_is_asleep(start, clock):
    one, two = await start(), await start()
    await abandoned_game(one, clock)
    sent = statements_of(one), statements_of(two)
    await clock.advance(2 * HOUR)
    for path in ("/healthz?database=skip", "/robots.txt", "/favicon.ico"):
        assert (await one.browser().get(path)).status == 200
    await clock.advance(10)
    assert sent == ([], [])


@pytest.mark.parametrize("quiet", [20, 10 * MINUTE])
async def test_a_quiet_spell_is_no_outage_to_the_process_or_to_one_that_starts(start, clock, quiet):
    one = await start()
    await clock.advance(quiet)
    two = await start()
    await clock.advance(quiet)
    await one.stop()
    await clock.advance(quiet)
    await start()
    await clock.advance(quiet)
    await two.browser().host()
    await two.browser().quick()
    await clock.advance(10)
    assert await downtime(two) == []


async def test_downtime_after_a_rest_is_counted_from_the_stop(start, clock):
    old = await start()
    await clock.advance(10 * MINUTE)
    await old.stop()
    clock.time += HOUR
    assert await downtime(await start()) == [HOUR]


async def test_a_gap_during_a_rest_is_an_outage(process, clock):
    await clock.advance(10 * MINUTE)
    clock.time += HOUR
    await clock.advance(2)
    assert await downtime(process) == [HOUR + 2]


async def test_a_crash_during_a_rest_does_not_cost_a_sleeping_table_its_day(start, clock):
    old = await start()
    await abandoned_game(old, clock)
    await crash(old, clock)
    clock.time += 2 * SLEEP_SECONDS
    new = await start()
    await clock.advance(HOUR)
    assert not await is_closed(new)


async def test_an_earlier_rest_does_not_hide_a_crash_in_mid_game(start, clock):
    resting = await start()
    await clock.advance(MINUTE)
    await crash(resting, clock)
    playing = await start()
    await gather(playing, hands=[REDS, REDS])
    await crash(playing, clock)
    clock.time += HOUR
    assert await downtime(await start()) == [HOUR]


async def test_a_far_deadline_is_met_and_the_rest_goes_on(process, clock, hours):
    await abandoned_game(process, clock)
    due = (await process.database.row(select(tables.c.due_at))).due_at
    await hours(23.5)
    await clock.advance(due - clock.now() - 10)
    assert not await is_closed(process)
    await clock.advance(14)
    assert await is_closed(process)
    assert await downtime(process) == []
    await clock.advance(MINUTE)
    sent = statements_of(process)
    await clock.advance(10 * MINUTE)
    assert sent == []


async def test_old_rows_are_pruned_with_nobody_here(process, clock, hours):
    await process.browser().host()
    await process.database.execute(update(sessions).values(used_at=clock.now() - 180 * 24 * HOUR))
    await process.database.execute(update(sessions).values(used_at=sessions.c.used_at + HOUR))
    await clock.advance(2 * MINUTE)
    assert await process.database.rows(select(sessions))
    await hours(rest.LONGEST_SECONDS / HOUR + 1)
    assert await process.database.rows(select(sessions)) == []


async def test_a_session_revoked_during_a_rest_is_not_served_from_the_cache(process, clock):
    sam = process.browser()
    code = await sam.quick()
    await clock.advance(MINUTE)
    (session,) = await process.database.rows(select(sessions.c.id))
    assert process.service.sessions.cached(session.id) is None
    await process.database.write(lambda it: players.revoke(it, sessions.c.id != "", clock.now()))
    assert (await sam.post(f"/t/{code}/chat", phrase=0)).status == 403


async def test_a_resting_process_takes_over_from_one_that_died(start, clock):
    one, two = await start(), await start()
    await clock.advance(MINUTE)
    code = await one.browser().quick()
    before = await one.arrange(code, ["red-1 blue-2 blue-3", "red-2 red-3 red-4"], turn=1)
    await crash(one, clock)
    if not two.database.is_sqlite:  # It has no notices here, so a visitor must end its rest.
        await two.browser().get("/")
    await clock.advance(6)
    assert (await two.database.row(select(tables.c.version))).version > before.version


async def test_a_table_that_cannot_be_read_does_not_keep_the_server_up(process, clock):
    await process.browser().quick()
    await process.database.execute(update(tables).values(snapshot="{}"))
    process.service.tables.stop()
    process.service.tables.rooms.clear()
    await clock.advance(3 * MINUTE)
    sent = statements_of(process)
    await clock.advance(10 * MINUTE)
    assert sent == []


async def test_health_checks_share_a_query_and_do_not_end_a_rest(start, clock):
    process = await start(rate_limits=False)  # Or checks from one address would take turns.
    await clock.advance(MINUTE)
    sent = statements_of(process)
    replies = await asyncio.gather(*(process.browser().get("/healthz") for _ in range(50)))
    await clock.advance(MINUTE)
    assert {it.status for it in replies} == {200}
    assert 1 <= len(sent) <= 2
