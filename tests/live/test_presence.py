"""Who counts as here, through real streams, polls and pages, against a clock that is moved."""

from contextlib import ExitStack, asynccontextmanager

import pytest

from tests.support.tables import REDS, ask, gather
from uno.live.uptime import SILENCE_SECONDS
from uno.storage import presence

MINUTE = 60


@asynccontextmanager
async def tab(browser, code):
    """A stream that is being read."""
    async with browser.stream(code) as stream:
        await stream.frame()
        yield stream


async def away(process, code):
    return [it.name for it in (await process.table(code)).members if it.away]


@pytest.fixture
def wait(clock, monkeypatch):
    """Move the clock. A long wait takes long strides, which must not be taken for outages."""

    async def advance(seconds):
        beat = max(2, seconds / 20)
        monkeypatch.setattr("uno.live.uptime.SILENCE_SECONDS", max(SILENCE_SECONDS, 2 * beat))
        await clock.advance(seconds, beat)

    return advance


async def test_an_open_stream_keeps_a_player_here_without_changing_the_game(process, wait):
    code, ann, bo = await gather(process)
    async with tab(ann, code), tab(bo, code):
        before = await process.table(code)
        await wait(2 * MINUTE)
        assert await process.table(code) == before


async def test_thirty_seconds_after_a_tab_closes_a_stand_in_plays_until_it_opens(process, wait):
    code, ann, bo = await gather(process, hands=[REDS, REDS])
    async with tab(ann, code):
        async with tab(bo, code):
            await wait(10)
        await ann.act(code, action="play", card="red-1")
        await wait(29)
        assert (await away(process, code), (await ann.page(code)).buttons()) == ([], [])
        await wait(6)
        page = await ann.page(code)
        assert page.soup.select_one("#s1.away span").get_text() == "6"
        async with tab(bo, code):
            await ann.act(code, action="play", card="red-2")
            await wait(40)
            assert (await away(process, code), len((await bo.page(code)).hand())) == ([], 6)


async def test_a_second_tab_shows_the_same_seat_and_keeps_it_when_the_first_closes(process, wait):
    code, ann, _ = await gather(process, deal=True)
    async with ann.stream(code) as second:
        async with ann.stream(code) as first:
            assert (await first.frame()).text == (await second.frame()).text
        await wait(MINUTE)
        assert await away(process, code) == ["Bo"]


@pytest.mark.parametrize("path", ["", "/poll"])
async def test_page_loads_and_polls_count_while_they_keep_coming(process, wait, path):
    code, _, bo = await gather(process)
    for _ in range(3):
        await bo.get(f"/t/{code}{path}")
        await wait(26)
    assert await away(process, code) == ["Ann"]
    await wait(8)
    assert await away(process, code) == ["Ann", "Bo"]
    await bo.get(f"/t/{code}{path}")
    assert await away(process, code) == ["Ann"]


async def test_a_player_with_scripts_off_is_not_away_while_they_think(process, wait):
    code, ann, bo = await gather(process, hands=[REDS, REDS])
    form = (await ann.page(code)).buttons()[0]
    await bo.page(code)
    await wait(5 * MINUTE)
    assert await away(process, code) == ["Bo"]
    await ann.page((await ann.post(f"/t/{code}/actions", **form)).code)
    await wait(34)
    assert await away(process, code) == ["Ann", "Bo"]


async def test_a_player_with_scripts_on_gets_no_thinking_time_by_closing_the_tab(process, wait):
    code, ann, _ = await gather(process, hands=[REDS, REDS])
    await ann.page(code)
    await wait(2)
    async with tab(ann, code):
        await ann.page(code)
    await wait(34)
    assert "Ann" in await away(process, code)


@pytest.mark.parametrize(
    "path", ["/t/{}/settings", "/t/{}/rules", "/t/{}/seat", "/t/{}/chat", "/signup?next=/t/{}"]
)
async def test_any_page_of_the_table_keeps_its_reader_present(process, wait, path):
    code, ann, bo = await gather(process)
    async with tab(bo, code):
        async with tab(ann, code):  # A browser closes it only once the next page has come.
            await ann.get(path.format(code))
            await wait(16)
        await wait(3 * MINUTE)
        assert await away(process, code) == []
        assert (await bo.post(f"/t/{code}/start")).status == 403
        # Once the page has been in touch, its silence means what a closed stream does.
        await ann.get(f"/t/{code}/meanwhile")
        await wait(34)
        assert await away(process, code) == ["Ann"]


async def test_the_home_page_puts_first_the_table_that_most_needs_me(process, wait):
    async def listed():
        return [it["href"][3:] for it in (await ann.get("/")).soup.select("a.resume")]

    live, ann, bo = await gather(process, deal=True)
    async with tab(bo, live):
        solo = await ann.quick()
        for _ in range(3):
            await wait(2)
            await ann.page(latest := await ann.host())
        await wait(40)
        assert await away(process, live) == ["Ann"]
        assert await listed() == [live, solo, latest]


async def test_two_timeouts_offer_im_back_on_the_page(process, wait):
    code, ann, bo = await gather(process, hands=[REDS, REDS], turn_seconds=15)
    async with tab(ann, code), tab(bo, code):
        await wait(18)
        assert (await bo.act(code, action="play", card="red-1")).status == 204
        await wait(15)
        assert (await ann.page(code)).buttons("/back")
        assert await away(process, code) == ["Ann"]
        await ask(ann, code, "back")
        assert await away(process, code) == []


async def test_an_abandoned_waiting_room_closes_after_a_day_and_frees_its_code(process, wait):
    code, ann = await gather(process, 1, code="room1", password="pw")
    await wait(14 * MINUTE)
    assert "You are invited" in (await process.browser().page(code)).words
    await wait(23.7 * 60 * MINUTE)
    await wait(6 * MINUTE)
    assert (await ann.page(code)).status == 410
    assert await process.browser().host(code="room1", password="mine") == code


@pytest.mark.parametrize(("hours", "answer"), [(23.9, 200), (24.1, 410)])
async def test_a_sleeping_game_is_kept_as_it_was_for_a_day(process, wait, hours, answer):
    code, ann, _ = await gather(process, hands=[REDS, REDS], turn_seconds=60)
    await wait(32)
    await wait(23.9 * 60 * MINUTE)
    await wait((hours - 23.9) * 60 * MINUTE)
    assert process.service.tables.rooms == {}
    assert ("Back to your table" in (await ann.get("/")).words) == (answer == 200)
    page = await ann.page(code)
    assert (page.status, page.hand()) == (answer, REDS.split() if answer == 200 else [])


async def test_nobody_is_marked_away_while_a_crowd_is_still_reconnecting(process, clock):
    code, other = await process.browser().quick(), await process.browser().quick()
    service = process.service
    await clock.advance(28)
    room = await service.tables.find(other)
    with ExitStack() as streams:
        for beat in range(3):
            for number in range(100):
                watching = service.presence.watching(room, f"{beat}-{number}", "", clock.now())
                streams.enter_context(watching)
            await clock.advance(2)
        assert not (await process.table(code)).asleep
        await clock.advance(2)
        assert (await process.table(code)).asleep


async def test_an_open_stream_counts_even_if_its_lease_is_renewed_late(process, clock, monkeypatch):
    async def never_gets_there(*_):
        pass

    code, ann, _ = await gather(process, hands=[REDS, REDS])
    monkeypatch.setattr(presence, "renew", never_gets_there)
    async with tab(ann, code):
        await clock.advance(30)
        assert await away(process, code) == ["Bo"]


async def test_so_does_a_page_that_is_between_two_polls(process, clock, monkeypatch):
    code, ann, _ = await gather(process, hands=[REDS, REDS])
    await clock.advance(26)
    await ann.get(f"/t/{code}/poll?after=-1&have=")
    monkeypatch.setattr(process.service, "upkeep", process.service._sweep)  # And no renewals.
    await clock.advance(6)
    assert await away(process, code) == ["Bo"]


async def test_watching_my_tables_replay_keeps_me_present_and_calls_me_to_the_next_round(
    process, wait
):
    code, ann, bo = await gather(process, hands=["red-1", REDS])
    await ann.act(code, action="play", card="red-1")
    replay = f"/r/{(await process.table(code)).round_id}"
    async with tab(ann, code):
        assert (await bo.get(replay)).soup.select_one("#meanwhile")["hx-get"].endswith("/meanwhile")
        await wait(MINUTE)
        assert await away(process, code) == []
        await ask(ann, code, "rematch")
        assert (await bo.get(replay)).soup.select_one("#meanwhile a")["href"] == f"/t/{code}"
    assert not (await process.browser().get(replay)).soup.select("#meanwhile")


async def test_whoever_stood_in_is_told_on_the_settings_page_that_the_host_is_back(process, wait):
    code, ann, bo = await gather(process)
    async with tab(bo, code):
        await wait(40)
        assert (await bo.get(f"/t/{code}/settings")).status == 200
        await ann.page(code)
        assert "Ann is the host now" in (await bo.get(f"/t/{code}/meanwhile")).words
