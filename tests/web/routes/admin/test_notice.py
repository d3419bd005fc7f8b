"""The operator's notice reaches every page and open table, and costs nothing when absent."""

from tests.live.test_rest import statements_of
from tests.support.operators import do, operator
from tests.support.screens import texts
from tests.support.tables import REDS, ask, gather
from tests.web.routes.test_streams import polling

TEXT = "Restarting in <b>five</b> minutes"


def shown(reply):
    """None if the reply leaves the notice as it was."""
    return next(iter(texts(reply.soup, "#site-notice")), None)


async def test_it_reaches_streams_on_every_process_with_no_move_and_expires(start, clock):
    one, two = await start(), await start()
    olga = await operator(one)
    code, ann, bo = await gather(one, hands=[REDS, REDS])
    tv = two.browser()
    await tv.join(code, role="screen")
    version = (await one.table(code)).version
    async with ann.stream(code) as near, bo.on(two).stream(code) as far, tv.stream(code) as screen:
        assert [shown(await it.frame()) for it in (near, far, screen)] == [""] * 3
        await do(olga, "post-notice", text=TEXT, minutes=1)
        frame = await near.frame()
        assert (shown(frame), frame.soup.div["aria-live"]) == (TEXT, "polite")
        await clock.advance(2)
        assert [shown(await it.frame()) for it in (far, screen)] == [TEXT] * 2
        assert (await one.table(code)).version == version

        await ask(ann, code, "chat", phrase=0)
        assert shown(await near.frame()) is None
        clock.time += 60
        await one.service.upkeep()
        while shown(frame := await near.frame()) is None:
            pass
        assert shown(frame) == ""


async def test_it_is_on_pages_after_a_restart_but_not_kept_for_offline(start):
    one = await start()
    olga = await operator(one)
    code, ann = await gather(one, 1)
    await do(olga, "post-notice", text=TEXT)
    await one.stop()
    ann = ann.on(two := await start())
    for path in ("/", "/rules", "/login", "/nowhere", f"/t/{code}", f"/t/{code}/chat"):
        assert (path, shown(await ann.get(path))) == (path, TEXT)
    assert "Restarting" not in (await ann.get("/worker.js")).text
    await do(olga.on(two), "clear-notice")
    assert shown(await ann.get("/")) is None


async def test_a_page_drawn_before_the_notice_gets_it_in_its_first_frame(process):
    olga = await operator(process)
    code, ann = await gather(process, 1)
    edition = (await ann.page(code)).soup.body["data-edition"]
    await do(olga, "post-notice", text=TEXT)
    async with ann.stream(code, f"?shown={edition}") as stream:
        assert shown(await stream.frame()) == TEXT


async def test_a_waiting_poll_for_whole_frames_has_it_with_the_next_one(process):
    olga = await operator(process)
    code, ann = await gather(process, 1)
    for act, expected in (("post-notice", TEXT), ("clear-notice", "")):
        poll = await polling(process, ann, code)
        await do(olga, act, text=TEXT)
        await ask(ann, code, "chat", phrase=0)
        assert shown(await poll) == expected
        assert shown(await ann.get(f"/t/{code}/poll?after=-1")) == expected


async def test_with_none_a_move_carries_no_trace_of_it_and_a_page_asks_nothing(process):
    code, ann, bo = await gather(process, hands=[REDS, REDS])
    async with bo.stream(code) as stream:
        await stream.frame()
        await ann.act(code, action="play", card="red-1")
        assert "site-notice" not in (await stream.frame()).text
    sent = statements_of(process)
    assert (await process.browser().get("/rules")).status == 200
    assert sent == []


async def test_a_resting_process_shows_one_that_was_posted_elsewhere(start, clock):
    one, two = await start(), await start()
    olga = await operator(one)
    await clock.advance(30)
    await do(olga, "post-notice", text=TEXT)
    if not two.database.is_sqlite:  # PostgreSQL is left to sleep until a visitor needs it.
        await two.browser().get("/")
    await clock.advance(2)
    assert shown(await two.browser().get("/rules")) == TEXT


async def test_a_refused_notice_is_explained_beside_what_was_typed(process):
    page = await (await operator(process)).post("/admin/post-notice", text="x" * 81, minutes=5)
    assert page.status == 400
    assert len(page.soup.select(".problem")) == len(page.soup.select("#post-notice .problem")) == 1
