"""New streams are opened a few at a time, and turned away when too many are waiting."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from tests.support.tables import REDS, gather
from uno.web.http import stream_queue


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(stream_queue, "AT_ONCE", 2)
    monkeypatch.setattr(stream_queue, "MOST_WAITING", 5)


async def test_a_crowd_is_served_a_few_at_a_time_and_in_order():
    queue, inside, seen = stream_queue.StreamQueue(), set(), []

    async def arrive(number):
        async with queue.turn():
            inside.add(number)
            await asyncio.sleep(0)
            seen.append((number, len(inside)))
            inside.remove(number)

    await asyncio.gather(*map(arrive, range(5)))
    assert [number for number, _ in seen] == list(range(5))
    assert max(together for _, together in seen) == 2


async def test_a_full_queue_turns_new_streams_away_and_nothing_else(process, monkeypatch):
    monkeypatch.setattr(stream_queue, "MOST_WAITING", 2)
    code, ann, _ = await gather(process, hands=[REDS, REDS])
    async with AsyncExitStack() as others:
        for _ in range(2):
            await others.enter_async_context(process.app.extensions["stream_queue"].turn())
        for path in ("events", "poll", "poll?after=-1"):
            reply = await ann.get(f"/t/{code}/{path}")
            assert (reply.status, reply.headers["Retry-After"]) == (503, "2")
        for path in ("/healthz", f"/t/{code}", f"/t/{code}/poll?after=0"):
            assert (await ann.get(path)).status == 200
        assert (await ann.act(code, action="play", card="red-1")).status == 204
    assert (await ann.get(f"/t/{code}/poll")).status == 200


async def test_a_refused_stream_gives_its_place_back(process):
    for _ in range(10):
        assert (await process.browser().get("/t/NOSUCH/events")).status == 404
