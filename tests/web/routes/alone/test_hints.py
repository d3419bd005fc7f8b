from tests.support.browser import HTMX
from tests.support.tables import REDS, SPARE, gather, problem


async def alone(process, hands, mode="normal", **details):
    sam = process.browser()
    code = await sam.quick(bots=len(hands) - 1, mode=mode)
    await process.arrange(code, hands, **details)
    return sam, code


async def hint(browser, code):
    reply = await browser.get(f"/t/{code}/hint", HTMX)
    assert reply.status == 200, reply.words
    return " ".join(reply.soup.select_one("#hint").text.split())


async def test_a_hint_names_a_move_and_its_reason_and_changes_nothing(process):
    sam, code = await alone(process, ["red-1 wild blue-7 green-8", REDS])
    before = await process.table(code)
    assert await hint(sam, code) == "Play red 1 Keep the Wild for when nothing else fits."
    assert await process.table(code) == before


async def test_a_hint_is_the_same_whatever_the_hidden_cards_are(process):
    mine = "red-1 red-skip wild-draw4 blue-5 green-8"
    hints = set()
    for theirs, deck in (("red-2 red-3", "red-4 wild"), ("wild blue-9", "green-1 green-2")):
        sam, code = await alone(process, [mine, theirs], deck=deck)
        name = (await process.table(code)).lineup[1].name
        hints.add((await hint(sam, code)).replace(name, "the bot"))
    assert len(hints) == 1


async def test_a_hint_says_to_call_before_the_last_card_but_one(process):
    sam, code = await alone(process, ["red-1 blue-7", REDS])
    assert (await hint(sam, code)).startswith("Call UNO · Play red 1")


async def test_with_scripts_off_the_hint_comes_on_the_table(process):
    sam, code = await alone(process, [SPARE, REDS])
    page = await sam.get((await sam.page(code)).soup.select_one("#ask-hint")["href"])
    assert page.soup.select_one("#stage #hint b").text == "Draw"
    assert sorted(page.hand()) == SPARE.split()


async def test_there_is_no_hint_out_of_turn(process):
    sam, code = await alone(process, [SPARE, REDS], turn=1)
    for headers in (HTMX, None):
        reply = await sam.get(f"/t/{code}/hint", headers)
        assert (reply.status, problem(reply)) == (409, "Hints come on your turn.")


async def test_there_is_no_hint_when_another_person_is_there(process):
    code, ann, _ = await gather(process, hands=[REDS, SPARE])
    assert not (await ann.page(code)).soup.select("#ask-hint")
    reply = await ann.get(f"/t/{code}/hint")
    assert (reply.status, reply.soup.select("#hint")) == (409, [])


async def test_there_is_no_hint_in_the_daily_deal(process):
    sam = process.browser()
    code = (await sam.post("/daily", name="Sam")).code
    assert not (await sam.page(code)).soup.select("#ask-hint")
    reply = await sam.get(f"/t/{code}/hint")
    assert (reply.status, reply.soup.select("#hint")) == (403, [])
