"""Whichever process is scraped gives the whole site's figures."""

import asyncio

import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import delete, select

from tests.live.test_rest import crash, statements_of
from tests.support.tables import REDS, gather
from uno.storage.operating import figures
from uno.storage.operating.figures import ALIVE_SECONDS, Figures
from uno.storage.schema import process_figures

TOKEN = "sésame="
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
async def one(start):
    return await start(metrics_token=TOKEN)


@pytest.fixture
async def two(start, one):
    return await start(metrics_token=TOKEN)


async def scrape(process):
    reply = await process.browser().get("/metrics", BEARER)
    assert (reply.status, reply.headers["Content-Type"][:10]) == (200, "text/plain")
    return {
        " ".join([it.name, *it.labels.values()]): it.value
        for family in text_string_to_metric_families(reply.text)
        for it in family.samples
    }


async def play(browser, code, card="red-1"):
    return (await browser.act(code, action="play", card=card)).status


async def test_without_a_token_there_is_no_page_and_nothing_is_written(process, clock):
    code, ann, _ = await gather(process, hands=[REDS, REDS])
    assert await play(ann, code) == 204
    assert (await ann.get("/metrics", {"Authorization": "Bearer "})).status == 404
    await clock.advance(4)
    assert await process.database.rows(select(process_figures)) == []


async def test_only_the_token_opens_it(one):
    for given in ("", "Bearer", "Bearer wrong", f"Basic {TOKEN}", f"Bearer {TOKEN}x"):
        reply = await one.browser().get("/metrics", {"Authorization": given})
        assert (reply.status, reply.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert (await scrape(one))["uno_refusals_total 401"] == 5


async def test_both_processes_give_the_moves_and_refusals_of_both(one, two, clock):
    code, ann, bo = await gather(one, hands=[REDS, REDS])
    statuses = [await play(it, code) for it in (ann, ann.on(two), bo.on(two))]
    assert statuses == [204, 409, 204]
    assert (await scrape(one))["uno_moves_total"] == 1
    await clock.advance(2)
    site = await scrape(one)
    assert site == await scrape(two)
    assert (site["uno_moves_total"], site["uno_move_latency_seconds_count"]) == (2, 2)
    assert (site["uno_refusals_total 409"], site["uno_refusals_total 429"]) == (1, 0)


async def test_a_move_that_waits_for_its_commit_is_backlog_and_then_latency(
    one, clock, monkeypatch
):
    code, ann, _ = await gather(one, hands=[REDS, REDS])
    write, reached, released = one.database.write, asyncio.Event(), asyncio.Event()

    async def held_once(work, **options):
        monkeypatch.undo()
        reached.set()
        await released.wait()
        return await write(work, **options)

    monkeypatch.setattr(one.database, "write", held_once)
    move = asyncio.create_task(play(ann, code))
    await reached.wait()
    clock.time += 0.375
    try:
        waiting = await scrape(one)
    finally:
        released.set()
    assert (waiting["uno_save_backlog"], waiting["uno_moves_total"], await move) == (1, 0, 204)
    site = await scrape(one)
    assert (site["uno_save_backlog"], site["uno_move_latency_seconds_sum"]) == (0, 0.375)
    buckets = [site[f"uno_move_latency_seconds_bucket {it}"] for it in ("0.25", "0.5", "+Inf")]
    assert buckets == [0, 1, 1]


async def test_a_dead_process_keeps_its_counts_and_loses_its_streams(one, two, clock):
    code, ann, bo = await gather(one, hands=[REDS, REDS])
    async with ann.stream(code) as hers, bo.on(two).stream(code) as his:
        await hers.frame(), await his.frame()
        await play(ann, code)
        await clock.advance(ALIVE_SECONDS + 2)
        assert (await scrape(two))["uno_streams"] == 2
        await crash(one, clock)
        await clock.advance(ALIVE_SECONDS)
        site = await scrape(two)
    assert (site["uno_streams"], site["uno_moves_total"]) == (1, 1)


async def test_a_process_that_stops_leaves_its_last_counts_and_no_streams(one, start):
    code, ann, _ = await gather(one, hands=[REDS, REDS])
    async with ann.stream(code) as stream:
        await stream.frame()
        assert (await scrape(one))["uno_streams"] == 1
        await play(ann, code)
        await one.stop()
    site = await scrape(await start(metrics_token=TOKEN))
    assert (site["uno_streams"], site["uno_moves_total"]) == (0, 1)


async def test_a_resting_process_reports_a_refusal_and_is_otherwise_silent(one, two, clock):
    await clock.advance(20)
    await one.browser().get("/metrics")
    await clock.advance(2)
    assert (await scrape(two))["uno_refusals_total 401"] == 1
    await clock.advance(2)
    sent = statements_of(one), statements_of(two)
    await clock.advance(30)
    assert sent == ([], [])


async def test_no_count_is_added_twice_or_taken_back(process):
    database = process.database

    async def after(count, reported):
        await figures.report(database, "p", Figures({"n": count}, {}), {"n": reported}, 0)
        return (await figures.of_the_site(database, 0)).counters["n"]

    assert await after(5, reported=0) == 5
    assert await after(7, reported=0) == 7  # The first commit's answer was lost.
    assert await after(6, reported=0) == 7  # It was overtaken.
    await database.execute(delete(process_figures).where(process_figures.c.process == "p"))
    assert await after(8, reported=7) == 8


async def test_the_rows_of_processes_that_have_long_gone_are_deleted(process):
    for name, now in (("old", 0), ("new", 2 * 24 * 3600)):
        await figures.report(process.database, name, Figures({"n": 1}, {}), {}, now)
    rows = await process.database.rows(select(process_figures.c.process))
    assert {it.process for it in rows} == {"site", "new"}
    assert (await figures.of_the_site(process.database, now)).counters == {"n": 2}
