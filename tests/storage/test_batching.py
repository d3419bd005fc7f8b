"""Look-ups that wait together share a query, and none is given an answer from before it asked."""

import asyncio

import pytest

from uno.storage.batching import looking_up


async def test_keys_asked_together_share_one_query():
    queries = []

    async def fetch(keys):
        queries.append(keys)
        return {key: key.upper() for key in keys if key != "missing"}

    batcher = looking_up(fetch)
    answers = await asyncio.gather(*map(batcher.ask, ["a", "b", "a", "missing"]))
    assert (answers, queries) == (["A", "B", "A", None], [["a", "b", "missing"]])


async def test_a_key_asked_during_a_query_waits_for_the_next():
    stored, reading, may_answer = {"a": "old"}, asyncio.Event(), asyncio.Event()

    async def fetch(_):
        seen = dict(stored)
        reading.set()
        await may_answer.wait()
        return seen

    batcher = looking_up(fetch)
    early = asyncio.ensure_future(batcher.ask("a"))
    await reading.wait()
    stored["a"] = "new"
    late = asyncio.ensure_future(batcher.ask("a"))
    asyncio.get_running_loop().call_soon(may_answer.set)
    assert (await early, await late) == ("old", "new")


async def test_a_failure_reaches_those_who_asked_and_the_next_query_is_unharmed():
    outcomes = [OSError("down"), None]

    async def fetch(keys):
        if failure := outcomes.pop(0):
            raise failure
        return dict.fromkeys(keys, 1)

    batcher = looking_up(fetch)
    with pytest.raises(OSError, match="down"):
        await batcher.ask("a")
    assert await batcher.ask("a") == 1
