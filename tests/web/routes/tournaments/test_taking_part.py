"""A tournament from its link to its podium, as its entrants meet it."""

import asyncio
import csv
import html
import io

import pytest

from tests.support.accounts import PASSWORD, account, sign_in, sign_up
from tests.support.browser import HTMX
from tests.support.parents import Event, location, standings, win
from tests.support.tables import problem, typed
from uno.engine.position import fold
from uno.storage.tables import round_log


async def poll(browser, page):
    return await browser.get(page.soup.select_one("#now")["hx-get"], HTMX)


async def test_heats_and_a_final_lead_to_a_champion_with_no_help_from_the_organiser(process, clock):
    event = await Event.open(process, 7, heats=2)
    assert (await event.status(), await event.table_of("Bo")) == ("lobby", None)
    await event.order("start")
    for heat in (1, 2):
        assert len({await event.table_of(it) for it in event.people}) == 2
        await event.play_heat()
        assert sum(points for _, points, _ in await event.standings()) == 12 * 7 * heat
        await clock.advance(19)
        assert (await event.status(), await event.table_of("Bo")) == ("playing", None)
        await clock.advance(1.1)
    best = [name for name, *_ in await event.standings()][:4]
    assert {it for it in event.people if await event.table_of(it)} == set(best)
    await win(process, await event.table_of(best[3]), event[best[3]], best[3])
    page = await event[best[3]].get(event.path)
    assert [it.text for it in page.soup.select(".podium b")] == [best[3], *best[:2]]
    assert (standings(page)[0][0], await event.status()) == (best[3], "over")
    assert "You are the champion!" in page.words


async def test_stand_ins_finish_it_for_everyone_and_its_rounds_can_be_replayed(start, clock):
    process = await start(bot_delay_seconds=0)
    event = await (await Event.open(process, heats=1)).order("start")
    table = await process.table(await event.table_of("Bo"))
    await clock.advance(70)
    assert await event.status() == "over"
    log = await round_log(process.database, table.id, 1)
    assert not all(fold(it for move in log for it in move).hands)
    replay = (await event["Bo"].get(event.path)).soup.select_one('#tables a[href^="/r/"]')
    assert (await event["Bo"].get(replay["href"])).status == 200


async def test_a_page_takes_its_player_there_and_back(process, clock):
    event = await Event.open(process)
    bo, waiting = event["Bo"], await event["Bo"].get(event.path)
    assert not (await poll(bo, waiting)).soup.select("#standings")
    await event.order("start")
    code = await event.table_of("Bo")
    assert (await poll(bo, waiting)).headers["HX-Redirect"] == f"/t/{code}"
    assert (
        f"url=/t/{code}" in (await bo.get(event.path)).soup.select_one("noscript meta")["content"]
    )

    await bo.page(code)
    looking = await poll(bo, waiting)
    assert looking.soup.select("#my-table, #standings")[1:]

    await win(process, code, bo, "Bo")
    over = await bo.page(code)
    assert over.soup.select_one("noscript meta")["content"] == f"10;url={event.path}"
    assert over.soup.select_one("[data-onward]")["data-onward"] == event.path
    for entrant in (await process.table(code)).lineup:
        points = (await event[entrant.name].page(code)).soup.select("#scores td:last-child")
        assert [it.text for it in points] == ["24", "16", "8", "0"]
    await clock.advance(61)
    assert location(await bo.page(code)) == event.path


async def test_time_runs_out(process, clock):
    event = await (await Event.open(process, minutes=1)).order("start")
    code = await event.table_of("Bo")
    table = await process.arrange(code, ["wild", "red-1", "red-2", "red-2"])
    async with event[table.lineup[0].name].stream(code) as stream:
        assert "1:00" in (await stream.frame()).words
        await clock.advance(61)
    points = {name: points for name, points, _ in await event.standings()}
    assert [points[it.name] for it in table.lineup] == [0, 24, 12, 12]
    assert "Time ran out" in (await event["Bo"].page(code)).words


async def test_whoever_finishes_early_can_watch_but_not_play_at_another_table(process):
    event = await (await Event.open(process, 8)).order("start")
    await win(process, await event.table_of("Bo"), event["Bo"], "Bo")
    (button,) = (await event["Bo"].get(event.path)).buttons("/join")
    code = (await event["Bo"].post("/join", **button | {"role": "play"})).code
    page = await event["Bo"].page(code)
    assert (page.hand(), "You are watching" in page.words) == ([], True)
    assert (await event["Bo"].post(f"/t/{code}/sit-out", HTMX, on=0)).status == 403
    assert location(await event["Bo"].post(f"/t/{code}/leave")) == event.path
    assert "dropped out" not in (await event["Bo"].get(event.path)).words
    assert location(await process.browser().page(code)) == event.path


async def test_leaving_the_table_is_last_place_and_drops_out(process, clock):
    event = await (await Event.open(process, 5, minutes=1)).order("start")
    code = await event.table_of("Cy")
    assert location(await event["Cy"].post(f"/t/{code}/leave")) == event.path
    assert await event.table_of("Cy") is None
    await event.enter("Late")
    await clock.advance(81)
    assert ("Cy", 0, 0) in await event.standings()
    table = await process.table(await event.table_of("Late"))
    assert {it.name for it in table.lineup} == {"Bo", "Di", "Ed", "Flo", "Late"}


async def test_an_entry_follows_a_sign_up_a_sign_in_and_a_change_of_device(process, clock):
    event = await (await Event.open(process)).order("start")
    code, phone = await event.table_of("Bo"), process.browser()
    await account(process, "Cyril")
    await sign_up(event["Bo"], "Boris")
    await sign_in(event["Cy"], "Cyril")
    link = (await event["Di"].get(f"/t/{code}/seat")).soup.select_one('a[href*="/seat/"]')["href"]
    await phone.post(link.removeprefix("http://localhost"))
    event.people["Di"] = phone
    await win(process, code, event["Cy"], "Cyril")
    await clock.advance(21)
    assert (await event.standings())[0] == ("Cyril", 24, 1)
    assert {name for name, *_ in await event.standings()} == {"Boris", "Cyril", "Di", "Ed"}
    assert all([await event.table_of(it) for it in event.people])

    await event["Bo"].post("/account/delete", password=PASSWORD)
    assert "Boris" not in (await event["Ed"].get(event.path)).text


async def test_two_processes_share_it_and_a_restart_keeps_the_break(start, clock):
    one, two = await start(), await start()
    event = await Event.open(one, 0)
    browsers = [it.browser() for it in (one, two) * 4]
    await asyncio.gather(*(it.post(f"{event.path}/join", name="Sam") for it in browsers))
    starts = [it.post(f"{event.path}/start") for it in (event.organiser, event.organiser.on(two))]
    assert sorted(it.status for it in await asyncio.gather(*starts)) == [303, 409]
    for browser in browsers:
        name = (await browser.get(event.path)).soup.select_one("#own-place b").text
        event.people[name] = browser
    await event.play_heat()
    await clock.advance(5)
    await one.stop(), await two.stop()
    clock.time += 600
    event.process = three = await start()
    event.people = {name: it.on(three) for name, it in event.people.items()}
    await clock.advance(13)
    assert await event.table_of("Sam") is None
    await clock.advance(4)
    assert len({await event.table_of(it) for it in event.people} - {None}) == 2


async def test_a_code_is_forgiven_and_works_in_the_home_pages_box(process):
    event, sam = await Event.open(process), process.browser()
    code = event.path.removeprefix("/e/")
    assert (await sam.get(f"/e/{code.lower()}/")).status == 200
    for pasted in (f" {code.lower()} ", f"Join us: https://example.org{event.path}"):
        assert location(await sam.post("/join", code=pasted)) == event.path
    assert "no tournament" in (await sam.get("/e/BCDFGHJ")).words
    assert (await event["Bo"].get("/")).soup.select(f'a.resume[href="{event.path}"]')


async def test_guessing_at_codes_is_limited(process):
    event, guesser = await Event.open(process), process.browser()
    await guesser.get("/")
    assert {(await guesser.get(f"/e/WRONG{it}")).status for it in range(30)} == {404}
    assert (await guesser.get(event.path)).status == 429


async def test_a_name_that_is_too_long_is_kept_in_its_box(process):
    event = await Event.open(process)
    reply = await process.browser().post(f"{event.path}/join", name="x" * 21)
    assert (reply.status, typed(reply, "/join")) == (400, {"name": "x" * 21})
    assert "at most 20" in problem(reply)


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), ("@A1", "'@A1"), ("-2", "'-2"), ("+cmd", "'+cmd"), ("007", "'007"),
     ("\uff1d1", "'\uff1d1"), ("true", "'true"), ("Jan 2", "'Jan 2"), ("a;=1", "a;'=1"),
     ('Zoë, "Z" 🎉', 'Zoë, "Z" 🎉'), ("Maya", "Maya"), ("<b>x", "'<b>x")],
)  # fmt: skip
async def test_a_name_stays_text_in_the_page_and_the_spreadsheet(process, name, cell):
    event = await Event.open(process, 0)
    for it in (name, "Bo", "Cy", "Di"):
        await event.enter(it)
    await (await event.order("start")).play_heat()
    assert (await event.standings())[0] == (name, 24, 1)
    assert "<b>x" not in (await event["Bo"].get(event.path)).text.replace(html.escape(name), "")
    reply = await process.browser().get(f"{event.path}/results.csv")
    head, first, *rest = csv.reader(io.StringIO(reply.text.removeprefix("\ufeff")))
    assert (head[:4], len(rest)) == (["Place", "Player", "Points", "Wins"], 3)
    assert first == ["1", cell, "24", "1", "0", "0", "24", "", "0"]
    assert "attachment" in reply.headers["Content-Disposition"]


async def test_the_projector_never_goes_to_a_hand_and_comes_back_from_the_final(process, clock):
    event = await (await Event.open(process, heats=1)).order("start")
    shown = await event["Bo"].get(f"{event.path}?screen=1")
    assert shown.soup.select('img[src$="qr.svg"], #tables li.panel, #standings')[2:]
    assert ("HX-Redirect" in (await poll(event["Bo"], shown)).headers) is False
    await event.play_heat()
    await event.order("next")
    tv = process.browser()
    (button,) = (await tv.get(f"{event.path}?screen=1")).buttons("/join")
    code = (await tv.post("/join", **button)).code
    assert (await tv.page(code)).soup.select(".shared-screen #time-left")
    await event.play_heat()
    assert (
        (await tv.page(code)).soup.select_one("[data-onward]")["data-onward"].endswith("screen=1")
    )


async def test_someone_looking_at_the_standings_is_called_back_for_their_turn_and_after_a_pause(
    process,
):
    event = await (await Event.open(process)).order("start")
    bo, code = event["Bo"], await event.table_of("Bo")
    seat = [it.name for it in (await process.table(code)).lineup].index("Bo")
    await bo.page(code)
    await process.arrange(code, ["red-1"] * 4, turn=(seat + 1) % 4)
    looking = await bo.get(event.path)
    assert "HX-Redirect" not in (await poll(bo, looking)).headers
    await process.arrange(code, ["red-1"] * 4, turn=seat)
    assert "HX-Redirect" in (await poll(bo, looking)).headers
    # With scripts off, even the page of their own turn moves on when the heat does.
    assert (await bo.page(code)).soup.select_one("noscript meta")["content"].startswith("481;")

    await event.order("pause")
    paused = await poll(bo, looking)
    await event.order("resume")
    assert "HX-Redirect" in (await poll(bo, paused)).headers


@pytest.mark.parametrize(
    "page", ["{}/rules", "{}/join", "{}/leave", "/avatar?next={}", "/login?next={}"]
)
async def test_another_page_says_when_the_round_has_begun(process, page):
    event = await Event.open(process)
    asks = (await event["Bo"].get(page.format(event.path))).soup.select_one("#meanwhile")["hx-get"]
    assert (await event["Bo"].get(asks, HTMX)).words == ""
    await event.order("start")
    link = (await event["Bo"].get(asks, HTMX)).soup.a
    assert (link["href"], "has begun" in link.text) == (f"/t/{await event.table_of('Bo')}", True)


async def test_cutting_the_break_short_cuts_the_scores_short(process):
    event = await (await Event.open(process)).order("start")
    code = await event.table_of("Bo")
    await event.play_heat()
    await event.order("next")
    assert (await event["Bo"].page(code)).soup.select_one("[data-onward]")["data-left"] == "0"


async def test_its_clock_and_its_tables_agree_after_an_outage(start, clock):
    first = await start()
    event = await (await Event.open(first)).order("start")
    code = await event.table_of("Bo")
    await first.stop()
    clock.time += 30
    bo = event["Bo"].on(await start())
    pages = await bo.get(event.path), await bo.page(code)
    assert [it.soup.select_one("#time-left").text for it in pages] == ["8:00", "8:00"]


async def test_an_organiser_who_moves_their_seat_goes_on_running_it(process):
    event, phone = await Event.open(process), process.browser()
    await event.order("join")
    event.people["Boss"] = (await event.order("start")).organiser
    page = await event.organiser.get(f"/t/{await event.table_of('Boss')}/seat")
    await phone.post(
        page.soup.select_one('a[href*="/seat/"]')["href"].removeprefix("http://localhost")
    )
    assert (await phone.get(event.path)).soup.select("#my-table")
    await event.order("pause")
