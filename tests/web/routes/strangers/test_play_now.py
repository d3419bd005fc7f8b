import asyncio
from collections import Counter

import pytest
from sqlalchemy import insert

from tests.support.browser import HTMX
from tests.support.parents import win
from tests.support.tables import NAMES, ask, status
from uno.storage import schema


async def look(process, name, **fields):
    browser = process.browser()
    return browser, (await browser.post("/play", name=name, **fields)).code


async def seated(process, code):
    return ["bot" if it.bot else it.name for it in (await process.table(code)).lineup]


async def headcount(browser):
    return (await browser.get("/")).soup.select_one("#headcount").text


@pytest.fixture
async def process(start):
    return await start(bot_delay_seconds=3600, rate_limits=False)


async def test_the_fourth_person_brings_the_deal_and_the_fifth_starts_another_table(process):
    people = [await look(process, name) for name in NAMES[:5]]
    (ann, code), (ed, other) = people[0], people[4]
    assert [it for _, it in people] == [code] * 4 + [other] != [code] * 5
    assert await seated(process, code) == NAMES[:4]
    assert (await status(ann, code), await status(ed, other)) == ("playing", "lobby")
    assert await headcount(ann) == "4 playing · 1 looking"


async def test_after_fifteen_seconds_bots_fill_the_table(process, clock):
    ann, code = await look(process, "Ann")
    await clock.advance(10)
    await look(process, "Bo")
    await clock.advance(4.9)
    assert await status(ann, code) == "lobby"
    await clock.advance(0.2)
    assert await seated(process, code) == ["Ann", "Bo", "bot", "bot"]
    assert len((await ann.page(code)).soup.select(".seat.bot")) == 2


async def test_each_mode_has_its_own_table_and_nobody_waits_at_two(process):
    ann, normal = await look(process, "Ann")
    _, flip = await look(process, "Bo", mode="Flip")
    assert flip != normal
    assert (await ann.post("/play")).code == normal
    assert (await ann.post("/play", mode="flip")).code == flip
    assert await headcount(ann) == "0 playing · 2 looking"


async def test_someone_who_holds_cards_is_led_back_to_them(process, clock):
    ann, code = await look(process, "Ann")
    await clock.advance(15)
    assert (await ann.post("/play", mode="flip")).code == code

    async def told(mode):
        reply = await ann.post("/play", {"Accept": "text/html,*/*;q=0.8"}, mode=mode)
        page = await ann.get(reply.headers["Location"])
        assert (page.status, bool(page.hand())) == (200, True)
        return "Finish this round or leave the table" in page.words

    assert (await told("flip"), await told("normal")) == (True, False)
    await win(process, code, ann, "Ann")
    assert "Finish this round" not in (await ann.get(f"/t/{code}?unfinished")).words


async def test_a_newcomer_takes_a_bots_seat_at_the_next_deal(process, clock):
    ann, code = await look(process, "Ann")
    await clock.advance(15)
    bo, same = await look(process, "Bo")
    assert (same, (await bo.page(code)).hand()) == (code, [])
    assert await headcount(bo) == "1 playing · 1 looking"
    await win(process, code, ann, "Ann")
    assert "Next round in 0:10" in (await bo.page(code)).words
    await clock.advance(10)
    assert await seated(process, code) == ["Ann", "bot", "bot", "Bo"]


async def test_a_newcomer_does_not_sit_through_a_round_whose_only_person_has_gone(start, clock):
    process = await start()
    _, code = await look(process, "Ann")
    await clock.advance(16)
    bo, _ = await look(process, "Bo")
    async with bo.stream(code):
        await clock.advance(28)
    assert await seated(process, code) == ["bot", "bot", "bot", "Bo"]


async def test_the_home_page_shows_which_mode_is_wanted_and_can_end_the_search(process):
    ann, code = await look(process, "Ann", mode="flip")
    home = await ann.get("/")
    assert [it.text for it in home.soup.select(".now i")] == ["", "", "1"]
    await ann.post(f"/t/{code}/leave", **home.form("/leave"))
    await process.clock.advance(1)
    assert await headcount(ann) == "0 playing · 0 looking"


async def test_whoever_is_away_at_a_deal_loses_their_seat_and_is_told(process, clock):
    (ann, code), (bo, _) = await look(process, "Ann"), await look(process, "Bo")
    await ann.page(code)
    async with ann.stream(code):
        await clock.advance(31)
        await win(process, code, ann, "Ann")
        await clock.advance(10)
    assert await seated(process, code) == ["Ann", "bot", "bot", "bot"]
    onward = (await bo.page(code)).headers["Location"]
    assert "whoever is away at a deal loses their place" in (await bo.get(onward)).words


async def test_a_table_that_everyone_has_abandoned_finishes_its_round_and_closes(start, clock):
    process = await start(bot_delay_seconds=0)
    ann, code = await look(process, "Ann")
    await clock.advance(60)
    assert (await ann.page(code)).headers["Location"] == "/play?closed"
    assert await headcount(ann) == "0 playing · 0 looking"


async def test_nobody_is_host_and_nobody_comes_by_the_code(process):
    (ann, code), _ = await look(process, "Ann"), await look(process, "Bo")
    before = await process.table(code)
    for path in ("start", "kick", "bots", "lock", "pace", "settings", "sit-out", "host"):
        reply = await ann.post(f"/t/{code}/{path}", HTMX, target=2, on=1, pace="fast")
        assert (path, reply.status) == (path, 403)
    for role in ("play", "watch", "screen"):
        assert (await process.browser().post("/join", code=code, role=role)).status == 403
    assert (await ann.post(f"/t/{code}/chat", HTMX, text="hi")).status == 403
    assert await process.table(code) == before
    assert code not in (await process.browser().get("/")).text


async def test_the_wait_survives_a_restart_and_does_not_run_during_it(start, clock):
    first = await start()
    ann, code = await look(first, "Ann")
    await clock.advance(4)
    await first.stop()
    clock.time += 300
    ann = ann.on(await start())
    await clock.advance(5)
    assert await status(ann, code) == "lobby"
    await clock.advance(9)
    assert await status(ann, code) == "playing"


async def test_a_crowd_on_two_processes_fills_tables_of_four_even_with_double_taps(start):
    one, two = await start(rate_limits=False), await start(rate_limits=False)
    browsers = [one.browser() for _ in range(14)]
    for it in browsers:
        await it.get("/")
    taps = [it.on(where).post("/play") for it in browsers for where in (one, two)]
    codes = [it.code for it in await asyncio.gather(*taps)]
    assert codes[::2] == codes[1::2]
    assert sorted(Counter(codes[::2]).values()) == [2, 4, 4, 4]


async def test_of_two_tables_with_a_free_seat_the_nearer_rating_is_chosen(process):
    people = [await look(process, name) for name in NAMES[:8]]
    for browser, code in (people[0], people[4]):
        await ask(browser, code, "leave")
    strong, newcomer = await process.table(people[7][1]), process.browser()
    own = await process.table(await newcomer.quick())
    for it in (*strong.people, *own.people):
        row = {"player_id": it.player, "mu": 35, "sigma": 2, "rounds": 30}
        await process.database.execute(insert(schema.ratings).values(row))
    assert (await newcomer.post("/play")).code == strong.code
    assert (await look(process, "Jo"))[1] == people[0][1]
