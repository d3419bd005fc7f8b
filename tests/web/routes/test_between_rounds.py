"""A finished round's screen is a fact, and whatever changes around it is told."""

import pytest

from tests.support.accounts import PASSWORD, account, sign_in
from tests.support.browser import HTMX
from tests.support.tables import REDS, ask, gather
from tests.web.routes.test_leaderboard import first_wins, record, seated
from uno.table.telling.news import FRESH_SECONDS


async def text(browser, code, selector):
    return " ".join((await browser.page(code)).soup.select_one(selector).get_text(" ").split())


async def test_the_champion_is_still_the_champion_after_leaving(process):
    code, ann, bo, cy = await gather(process, 3, target_score=10)
    await first_wins(process, code, ann)
    before = await text(bo, code, "#scores")
    await ask(ann, code, "leave")
    await ask(bo, code, "settings", mode="flip", target_score=0)
    await ask(cy, code, "name", name="Cyril")
    assert await text(bo, code, "#status") == "Ann wins the match 18 points"
    assert await text(bo, code, "#scores") == before
    assert await text(bo, code, "#since") == "Cy is now Cyril Gone: Ann Next round: Flip No timer"


async def test_a_newcomer_and_a_new_rule_are_told_to_everyone(process, clock):
    code, ann, bo = await gather(process)
    await first_wins(process, code, ann)
    assert await text(bo, code, "#since") == ""
    await process.browser().join(code, "Cy")
    await ask(ann, code, "settings", rule="stacking")
    assert await text(bo, code, "#since") == "Joined: Cy Next round: Normal No timer Stacking"
    assert await text(bo, code, "#news") == "Ann changed the settings."
    assert await text(ann, code, "#news") == ""
    await clock.advance(FRESH_SECONDS)
    assert await text(bo, code, "#news") == ""


async def test_the_first_host_is_told_when_the_role_comes_back(process):
    code, ann, bo = await gather(process)
    await ask(ann, code, "host", target=2)
    await ask(bo, code, "host", target=1)
    assert await text(ann, code, "#news") == "You are the host now."
    assert "You are host" in await text(ann, code, "#heading")
    assert await text(bo, code, "#news") == "Ann is the host now."


async def test_the_screen_says_whether_this_round_counted(process):
    code, (ann, bob, guest) = await seated(process, "Ann", "Bob", "guest")
    await first_wins(process, code, ann)
    await ask(bob, code, "leave")
    told = [await text(it, code, ".ranking") for it in (ann, guest)]
    assert "This round was ranked. The next one needs two players with accounts" in told[0]
    assert "This round was ranked, for those with an account." in told[1]


async def test_an_early_walkover_says_why_it_did_not_count(process):
    code, (ann, bob) = await seated(process, "Ann", "Bob")
    await ask(ann, code, "start")
    await ask(bob, code, "leave")
    assert (await text(ann, code, ".ranking")).endswith("or by others leaving early.")
    assert await record(ann) == {"Unranked": [1, 1, (await process.table(code)).result.points]}


@pytest.mark.parametrize("when", ["in the round", "after leaving it", "after it"])
async def test_a_guest_who_signs_in_to_an_account_at_the_same_table_has_one_result(process, when):
    code, (ann, guest, _) = await seated(process, "Ann", "guest", "other")
    await ask(ann, code, "start")
    await process.arrange(code, ["red-1", "blue-9", "blue-9"])
    assert "unless the account already has one" in (await guest.get(f"/login?next=/t/{code}")).words
    if when == "after leaving it":
        await ask(guest, code, "leave")
    if when != "after it":
        await sign_in(guest, "Ann")
    await ann.act(code, action="play", card="red-1")
    await sign_in(guest, "Ann")
    assert (await record(ann))["Unranked"][:2] == [1, 1]
    assert "Lost" not in (await ann.get("/profile")).words


async def test_another_page_says_that_play_goes_on_and_when_it_is_my_turn(process):
    code, ann, bo = await gather(process, hands=[REDS, REDS])
    page = await bo.get(f"/signup?next=/t/{code}")
    line = page.soup.select_one("#meanwhile")
    assert "Play goes on" in line.text
    await ann.act(code, action="play", card="red-1")
    assert "It is your turn" in (await bo.get(line["hx-get"], HTMX)).words
    framed = await bo.get(page.soup.select_one("noscript iframe")["src"])
    assert "It is your turn" in framed.words
    assert "frame-ancestors 'self'" in framed.headers["Content-Security-Policy"]
    assert not (await process.browser().get(f"/signup?next=/t/{code}")).soup.select("#meanwhile")


async def test_a_deleted_accounts_name_stays_at_none_of_its_tables(start):
    process = await start(rate_limits=False)
    alice, bo = await account(process), process.browser()
    codes = [await alice.host(private=1) for _ in range(151)]
    for code in codes:
        await bo.join(code, "Bo")
    await ask(alice, codes[0], "chat", text="hello")
    await first_wins(process, codes[0], alice)
    await ask(alice, codes[1], "start")
    assert (await alice.post("/account/delete", password=PASSWORD)).status == 303
    assert [code for code in codes if "Alice" in repr(await process.table(code))] == []


async def test_the_public_list_has_every_waiting_table_however_many_are_playing(start):
    process = await start(rate_limits=False, bot_delay_seconds=3600)
    host, waiting = process.browser(), set()
    for number in range(330):
        code = await host.host()
        if number % 33:
            await ask(host, code, "bots")
            await ask(host, code, "start")
        else:
            waiting.add(f"/t/{code}")
    links = [it["href"] for it in (await host.get("/lobby")).soup.select("a")]
    assert (len(links), set(links[:10])) == (30, waiting)
