import pytest
from sqlalchemy import select

from tests.support.accounts import account
from tests.support.browser import HTMX
from tests.support.tables import ask, problem
from uno.storage import schema


async def begin(browser, **fields):
    return (await browser.post("/learn", **{"name": "Sam"} | fields)).code


async def finish(process, browser, code):
    """Always the first move on offer."""
    while (await process.table(code)).running:
        if moves := [it for it in (await browser.page(code)).buttons() if "prompt" in it]:
            await ask(browser, code, "actions", **moves[0])
        await process.clock.advance(0.01)


async def test_a_first_visit_offers_a_lesson_in_one_tap_and_a_later_one_the_list(process):
    sam = process.browser()
    assert (await sam.get("/")).soup.select('button[form="quick"][formaction="/learn"]')
    await sam.quick()
    home = (await sam.get("/")).soup
    assert (len(home.select("[formaction]")), len(home.select('a[href="/learn"]'))) == (0, 1)
    assert [it["mode"] for it in (await sam.get("/learn")).buttons("/learn")] == [
        "normal",
        "no_mercy",
        "flip",
    ]


async def test_a_lesson_opens_on_my_turn_with_the_goal_and_a_card_to_play(process):
    sam = process.browser()
    page = await sam.page(await begin(sam))
    assert "Be first to play all your cards" in page.soup.select_one("#coach").text
    assert page.soup.select_one("#do").text == "Play red 2"
    assert [it["data-card"] for it in page.soup.select(".suggested")] == ["red-2"]
    assert not page.soup.select("[data-seal], #ask-hint")


async def test_a_lesson_keeps_its_place_through_a_restart(start, clock):
    first = await start(bot_delay_seconds=0)
    sam = first.browser()
    code = await begin(sam, mode=" No Mercy ")
    await sam.act(code, action="play", card="red-draw2")
    await clock.advance(1)
    await first.stop()
    coach = (await sam.on(await start()).page(code)).soup.select_one("#coach")
    assert (coach.b.text, coach.progress["value"]) == ("Stacking", "1")


@pytest.mark.parametrize("leaves", [False, True])
async def test_a_lesson_counts_in_no_record(start, leaves):
    process = await start(bot_delay_seconds=0, rate_limits=False)
    alice = await account(process)
    code = await begin(alice)
    if leaves:
        assert (await alice.post(f"/t/{code}/leave")).headers["Location"] == "/learn"
    else:
        await finish(process, alice, code)
        assert "Still to try" in (await alice.page(code)).words
    for table in (schema.results, schema.records, schema.rounds):
        assert await process.database.rows(select(table)) == []
    assert "Back to your table" not in (await alice.get("/")).words


async def test_nobody_else_can_come_and_the_bots_cannot_be_changed(process):
    sam, other = process.browser(), process.browser()
    code = await begin(sam)
    before = await process.table(code)
    assert (await other.page(code)).headers["Location"] == "/learn"
    for role in ("play", "watch", "screen"):
        assert (await other.post("/join", code=code, role=role)).status == 403
    assert (await sam.post("/join", code=code, role="screen")).status == 403
    for path in ("kick", "bots", "level", "rematch", "sit-out", "settings", "help", "lock"):
        reply = await sam.post(f"/t/{code}/{path}", HTMX, target=2, on=1)
        assert (path, reply.status) == (path, 403)
    assert await process.table(code) == before
    await ask(sam, code, "pace", pace="fast")


async def test_an_unknown_mode_is_refused_on_the_list_of_lessons(process):
    reply = await process.browser().post("/learn", mode="poker")
    assert (reply.status, len(reply.buttons("/learn"))) == (400, 3)
    assert "Normal" in problem(reply)
