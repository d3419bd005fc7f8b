"""Processes that stop, start and overlap on one database."""

import asyncio

from sqlalchemy import func, select

from tests.support.browser import HTMX
from uno.storage.schema import log

HANDS = ["red-1 blue-2 blue-3", "red-2 red-3 red-4"]


async def two_people(process, **options):
    ann, bob = process.browser(), process.browser()
    code = await ann.host(**options)
    await bob.join(code, "Bob")
    await ann.post(f"/t/{code}/start")
    return ann, bob, await process.arrange(code, HANDS)


async def test_downtime_costs_nobody_their_time_their_presence_or_the_host_role(start, clock):
    old = await start()
    *_, before = await two_people(old, turn_seconds=30)
    await clock.advance(10)
    await old.stop()
    clock.time += 3600
    new = await start()

    await clock.advance(19)
    table = await new.table(before.code)
    assert (table.round, table.members, table.host) == (before.round, before.members, before.host)
    await clock.advance(2)
    assert (await new.table(before.code)).members[0].timeouts == 1


async def test_an_alarm_that_rings_first_after_an_outage_does_not_end_the_turn(process, clock):
    ann, _, before = await two_people(process, turn_seconds=15)
    await ann.post(f"/t/{before.code}/chat", phrase=0)
    clock.time += 600
    assert [it for it in clock.alarms if it.when < clock.time]
    await clock.advance(2)
    assert (await process.table(before.code)).round == before.round


async def test_stopping_ends_the_streams_and_finishes_the_move_in_hand(start):
    old = await start()
    ann, bob, before = await two_people(old)
    room = await old.service.tables.find(before.code)
    async with bob.stream(before.code) as stream:
        await stream.frame()
        async with room.lock:
            move = asyncio.create_task(ann.act(before.code, action="play", card="red-1"))
            while not room.lock._waiters:
                await old.table(before.code)
            stopping = asyncio.create_task(old.stop())
            while await stream.event():
                pass
        await stopping
    assert (await move).status == 204
    assert (await ann.on(await start()).page(before.code)).hand() == ["blue-2", "blue-3"]


async def test_one_move_sent_to_two_processes_at_once_is_applied_once(start):
    one, two = await start(), await start()
    ann, _, before = await two_people(one)
    await two.table(before.code)
    move = {"action": "draw", "prompt": before.round.prompt}
    replies = await asyncio.gather(
        *(ann.on(it).post(f"/t/{before.code}/actions", HTMX, **move) for it in (one, two) * 3)
    )
    assert sorted(it.status for it in replies) == [204] + [409] * 5
    after = select(func.count()).where(log.c.version > before.version)
    assert await one.database.rows(after) == [(1,)]
    assert await one.table(before.code) == await two.table(before.code)


async def test_a_stream_hears_of_another_process_even_with_no_notice(start, clock):
    one, two = await start(), await start()
    ann, bob, table = await two_people(one)
    async with bob.on(two).stream(table.code) as stream:
        await stream.frame()
        await ann.act(table.code, action="play", card="red-1")
        await clock.advance(2)
        assert (await stream.frame()).soup.select_one("#discard [data-card=red-1]")


async def test_a_survivor_fires_the_deadlines_of_a_process_that_died(start, clock):
    one, two = await start(), await start()
    code = await one.browser().quick()
    await one.arrange(code, HANDS, turn=1)
    await one.stop()
    await clock.advance(4)
    assert (await two.table(code)).round.position.turn == 0
