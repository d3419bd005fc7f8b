"""A poll that says what its page has is sent only the rest."""

import asyncio

from tests.live.test_rest import statements_of
from tests.support.operators import do, operator
from tests.support.screens import texts
from tests.support.tables import REDS, ask, gather
from uno.table.commands import Leave


def path_after(code, reply):
    return f"/t/{code}/poll?after={reply.headers['X-Version']}&have={reply.headers['X-Have']}"


def regions(reply):
    return {it["id"] for it in reply.soup.find_all(recursive=False)}


async def first_poll(browser, code):
    return await browser.get(f"/t/{code}/poll?after=-1&have=")


async def waiting_poll(process, browser, code, last):
    room = await process.service.tables.find(code)
    poll = asyncio.create_task(browser.get(path_after(code, last)))
    while not (room.watchers or poll.done()):
        await process.table(code)
    assert not poll.done()
    return poll


async def test_it_is_sent_what_a_stream_would_be_by_any_process_however_often_it_asks(start):
    one, two = await start(), await start()
    code, ann, bo = await gather(one, hands=[REDS, REDS])
    whole = await first_poll(bo, code)
    assert whole.text == (await bo.get(f"/t/{code}/poll?after=0")).text
    async with bo.stream(code) as stream:
        await stream.frame()
        await ann.act(code, action="play", card="red-1")
        streamed = await stream.frame()
    assert "stage" not in regions(streamed)
    for process in (one, one, two):  # The second is as after an answer that was lost.
        assert (await bo.on(process).get(path_after(code, whole))).text == streamed.text


async def test_a_process_that_is_behind_the_page_catches_up_at_once(start):
    one, two = await start(), await start()
    code, ann, bo = await gather(one, hands=[REDS, REDS])
    await first_poll(bo.on(two), code)
    await ask(ann, code, "chat", phrase=0)
    last = await first_poll(bo, code)
    await ask(ann, code, "chat", phrase=1)
    reply = await bo.on(two).get(path_after(code, last))
    assert int(reply.headers["X-Version"]) == (await one.table(code)).version


async def test_the_next_poll_costs_no_query_until_its_page_has_been_gone_a_while(process, clock):
    code, ann, bo = await gather(process, hands=[REDS, REDS])
    last = await first_poll(bo, code)
    await ask(ann, code, "chat", phrase=0)
    sent = statements_of(process)
    assert regions(await bo.get(path_after(code, last))) == {"chat"}
    assert sent == []
    await clock.advance(4)
    sent.clear()
    await bo.get(path_after(code, last))
    assert any("FROM tables" in it for it in sent)


async def test_a_turn_that_looks_like_the_last_still_restarts_the_clock(process):
    code, ann, bo = await gather(process, hands=[REDS, REDS], turn_seconds=30)
    await ann.act(code, action="play", card="red-1")
    last = await first_poll(bo, code)
    await bo.act(code, action="play", card="red-1")
    assert "countdown" in regions(await bo.get(path_after(code, last)))


async def test_a_new_language_brings_a_new_stage_so_that_the_page_reloads(process):
    code, ann, bo = await gather(process, hands=[REDS, REDS])
    last = await first_poll(bo, code)
    await bo.post("/language", language="de")
    await ask(ann, code, "chat", phrase=0)
    stage = (await bo.get(path_after(code, last))).soup.select_one("#stage")
    assert stage["data-page"].startswith("de")


async def test_it_hears_of_the_sites_notice_with_no_move(process):
    olga = await operator(process)
    code, ann = await gather(process, 1)
    before = await first_poll(ann, code)
    poll = await waiting_poll(process, ann, code, before)
    await do(olga, "post-notice", text="Back soon")
    shown = await poll
    assert texts(shown.soup, "#site-notice") == ["Back soon"]
    await do(olga, "clear-notice")  # Between two polls.
    cleared = await ann.get(path_after(code, shown))
    assert (regions(cleared), cleared.words) == ({"site-notice"}, "")


async def test_nonsense_gets_a_whole_frame_and_nothing_new_gets_none(process, monkeypatch):
    monkeypatch.setattr("uno.web.routes.polls.POLL_SECONDS", 0)
    code, ann = await gather(process, 1)
    last = await first_poll(ann, code)
    assert (await ann.get(path_after(code, last))).status == 204
    assert (await ann.get(f"/t/{code}/poll?after=1&have=..%C3%A9%00+<b>")).text == last.text


async def test_another_players_fingerprints_open_nothing(process):
    code, _, bo = await gather(process, hands=[REDS, REDS])
    last = await first_poll(bo, code)
    assert (await process.browser().get(path_after(code, last))).status == 403
    room = await process.service.tables.find(code)
    await process.service.tables.submit(room, Leave(room.table.members[1].player))
    assert (await bo.get(path_after(code, last))).status == 403
