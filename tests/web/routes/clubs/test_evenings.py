"""A club as its members meet it: the link, the table, who they are, and the standings."""

import asyncio
from dataclasses import replace

import pytest
from sqlalchemy import select

from tests.support.accounts import PASSWORD, account, sign_in, sign_up
from tests.support.browser import HTMX
from tests.support.parents import Group, location, standings, win
from tests.support.tables import ask, problem, status
from uno.storage import schema
from uno.storage.clubs import members
from uno.storage.pruning import DAY, prune

HOUR = 3600


async def gone_for(process, code, seconds, names):
    def change(table):
        since = process.clock.now() - seconds
        members = (
            replace(it, absent_since=since) if it.name in names else it for it in table.members
        )
        return replace(table, members=tuple(members))

    await process.rewrite(code, change)


async def test_the_link_always_leads_to_one_table_with_the_clubs_rules(start):
    one, two = await start(), await start()
    group = await Group.found(one, mode="flip", rule="stacking", target_score=300, pace="fast")
    assert "Open the table" in (await one.browser().get(group.path)).words
    browsers = [it.browser() for it in (one, two) * 3]
    replies = await asyncio.gather(*(it.post(f"{group.path}/play", name="Sam") for it in browsers))
    (code,) = {it.code for it in replies}
    options = (await one.table(code)).options
    chosen = options.mode, options.house_rules, options.target_score, options.pace, options.private
    assert chosen == ("flip", ("stacking",), 300, "fast", True)
    page = await two.browser().get("/c/ Thurs day")
    assert ("Join them" in page.words, len(page.soup.select("#present li"))) == (True, 6)
    assert (await browsers[0].page(code)).soup.select_one("#invite .link").text.endswith(group.path)

    for browser in browsers:
        assert location(await browser.post(f"/t/{code}/leave")) == group.path
    assert location(await browsers[0].page(code)) == group.path
    assert location(await browsers[0].post("/join", code=code)) == group.path
    assert await group.sit("Bo") != code
    assert location(await one.browser().post("/join", code="Thursday")) == group.path


async def test_an_account_that_looks_in_is_not_shown_as_if_at_the_table(process):
    group = await Group.found(process)
    panel = (await (await account(process, "Eve")).get(group.path)).soup.select_one("#play")
    assert " ".join(panel.text.split()) == "Nobody is at the table Open the table"


async def test_an_evenings_host_cannot_shut_the_club_out_or_open_it_up(process):
    group = await Group.found(process)
    code = await group.sit("Bo")
    for path, fields in (
        ("lock", {}),
        ("settings", {"private": 0}),
        ("settings", {"password": "x"}),
    ):
        assert (await group["Bo"].post(f"/t/{code}/{path}", HTMX, **fields)).status == 400
    await group.sit("Ann")
    await ask(group["Bo"], code, "kick", target=2)
    assert await group.sit("Ann") == code
    await ask(group["Bo"], code, "settings", mode="flip")
    await group.go_home()
    assert (await process.table(await group.sit("Bo"))).options.mode == "normal"


async def test_last_nights_table_is_replaced_but_not_for_someone_with_a_round_to_finish(process):
    group = await Group.found(process)
    code = await group.sit("Ann", "Bo")
    await ask(group["Ann"], code, "start")
    await gone_for(process, code, 7 * HOUR, ["Ann", "Bo"])
    assert await group.sit("Bo") == code
    await gone_for(process, code, 7 * HOUR, ["Ann", "Bo"])
    assert await group.sit("Cy") != code
    assert await status(group["Cy"], group.code) == "lobby"


async def test_standings_for_the_evening_the_season_and_all_time(process, clock):
    group = await Group.found(process)
    await group.sit("Ann", "Bo", "Cy")
    await group.round("Bo")
    await group.round("Bo")
    await group.go_home()
    clock.time += 7 * DAY
    await group.sit("Ann", "Cy")
    await group.round("Cy")
    assert await group.standings("?period=evening") == [("Cy", 2, 1), ("Ann", 0, 0)]
    first = [("Bo", 10, 2), ("Cy", 2, 1), ("Ann", 0, 0)]
    assert await group.standings() == first

    page = await group["Ann"].get(group.path)
    rivals = [" ".join(it.text.split()) for it in page.soup.select("#rivalries li")]
    assert rivals == ["Cy 2 \u2013 1", "Bo 0 \u2013 2"]
    lines = [it["points"].split() for it in page.soup.select(".race polyline")]
    assert lines[-1] == ["0,10", "1,5", "2,0", "3,0"]
    replays = [it["href"] for it in page.soup.select('.rounds a[href^="/r/"]')]
    assert [(await group["Ann"].get(it)).status for it in replays] == [200] * 3
    assert not (await process.browser().get(group.path)).soup.select('a[href^="/r/"]')

    await group["Ann"].post(f"{group.path}/season")
    assert (await group["Ann"].post(f"{group.path}/season")).status == 409
    await group.round("Ann")
    assert (await group.standings())[0] == ("Ann", 2, 1)
    assert await group.standings("?season=1") == first
    assert sorted(await group.standings("?period=evening")) == [("Ann", 2, 1), ("Cy", 2, 1)]
    assert sorted(await group.standings("?period=all")) == [("Ann", 2, 1), *first[:2]]
    assert (await group["Ann"].get(f"{group.path}?season=3")).status == 400


async def test_a_round_against_only_bots_and_those_who_have_gone_home_does_not_count(process):
    group = await Group.found(process)
    code = await group.sit("Ann", "Bo")
    await ask(group["Ann"], code, "bots")
    await gone_for(process, code, 60, ["Bo"])
    await group.round("Ann")
    assert await group.standings("?period=evening") == []
    await group.sit("Cy")
    await group.round("Ann")
    assert [name for name, *_ in await group.standings("?period=evening")] == ["Ann", "Cy"]


async def test_a_tv_is_given_the_clubs_address(process):
    group, tv = await Group.found(process, password="pizza"), process.browser()
    gate = await tv.get(location(await tv.post("/join", code="thursday", role="screen")))
    (button,) = gate.buttons("/play")
    assert (await tv.post(f"{group.path}/play", **button)).status == 403
    code = (await tv.post(f"{group.path}/play", **button, password="pizza")).code
    assert await group.sit("Bo") == code
    assert "Bo" in (await tv.page(code)).soup.select_one(".shared-screen #roster").text
    assert len(await group.standings()) == 2


async def test_leaving_the_club_leaves_its_table(process):
    group = await Group.found(process)
    code = await group.sit("Ann", "Bo")
    await group["Bo"].post(f"{group.path}/leave")
    assert [it.name for it in (await process.table(code)).members] == ["Ann"]
    assert await group.standings() == [("Ann", 0, 0)]


async def test_standings_outlive_tables_results_and_guests_and_then_the_address_is_freed(
    process, clock
):
    group = await Group.found(process)
    await group["Ann"].post("/clubs", title="Never played")
    await group.sit("Bo", "Cy")
    await group.round("Cy")
    await group.go_home()
    before, stranger = await group.standings("?period=all"), process.browser()
    for days, unplayed in ((89, 200), (91, 404), (729, 404)):
        await prune(process.database, clock.now() + days * DAY)
        assert (await stranger.get("/c/never-played")).status == unplayed
    assert await process.database.rows(select(schema.results)) == []
    assert len(await process.database.rows(select(schema.players))) == 1
    page = await stranger.get(f"{group.path}?period=all")
    assert (standings(page), len(page.soup.select(".rounds > li"))) == (before, 1)

    await prune(process.database, clock.now() + 731 * DAY)
    for table in (schema.clubs, schema.clubmates, schema.club_players, schema.club_results):
        assert await process.database.rows(select(table)) == []


@pytest.mark.parametrize("name", ["Bo", " bo ", "Ann"])
async def test_typing_a_members_name_claims_neither_seat_nor_history(process, name):
    group = await Group.found(process)
    code = await group.sit("Ann", "Bo")
    await group.round("Bo")
    await ask(group["Ann"], code, "start")
    impostor = process.browser()
    assert (await impostor.post(f"{group.path}/play", name=name)).code == code
    assert (await impostor.page(code)).hand() == []
    page = await impostor.get(group.path)
    mine = page.soup.select_one("#standings .mine")
    assert "Another member has your name" in page.words
    assert (mine["data-name"], mine["data-points"]) == (f"{name.strip()} 2", "0")


async def test_a_guest_keeps_their_history_on_signing_up_signing_in_or_changing_device(process):
    group, phone = await Group.found(process, password="pizza"), process.browser()
    code = await group.sit("Ann", "Bo", "Cy", "Di", "Ed")
    for winner in ("Bo", "Cy", "Di", "Ed", "Ann"):
        await group.round(winner)
    await account(process, "Cyril")
    await sign_up(group["Bo"], "Boris")
    await sign_in(group["Cy"], "Cyril")
    link = (await group["Di"].get(f"/t/{code}/seat")).soup.select_one('a[href*="/seat/"]')["href"]
    await phone.post(link.removeprefix("http://localhost"))
    await ask(phone, code, "name", name="Diana")
    await sign_in(group["Ed"], "Ann")
    expected = [("Ann", 28, 2), ("Boris", 14, 1), ("Cyril", 14, 1), ("Diana", 14, 1)]
    assert sorted(await group.standings()) == expected
    elsewhere = process.browser()
    await sign_in(elsewhere, "Cyril")
    for browser, name in ((elsewhere, "Cyril"), (phone, "Diana")):
        assert (await browser.get(group.path)).soup.select_one(".mine")["data-name"] == name


async def test_the_password_guards_the_table_and_the_standings_and_is_asked_once(process):
    group, sam = await Group.found(process, password="pizza"), process.browser()
    code = await group.sit("Ann", "Bo")
    await group.round("Bo")
    assert location(await sam.page(code)) == group.path
    refused = [await sam.post(f"{group.path}/{it}", name="Sam") for it in ("play", "join")]
    for role in ("play", "watch", "screen"):
        refused.append(await sam.post("/join", code=code, role=role, password="Pizza"))
    assert {it.status for it in refused} == {403}
    for reply in (*refused, await sam.get(group.path), await sam.get(f"{group.path}/now")):
        assert not {"Ann", "Bo"} & set(reply.words.split())

    assert (
        location(await sam.post(f"{group.path}/join", name="Sam", password=" pizza ")) == group.path
    )
    await group["Ann"].post(f"{group.path}/settings", password="new one")
    assert standings(await sam.get(group.path))[0] == ("Bo", 2, 1)
    assert (await sam.post(f"{group.path}/play")).code == code
    await sam.post(f"{group.path}/leave")
    assert standings(await sam.get(group.path)) == []


async def test_coming_by_the_tables_code_makes_a_member_too(process):
    group, bo = await Group.found(process), process.browser()
    code = await bo.join(await group.sit("Ann"), "Bo")
    await ask(group["Ann"], code, "start")
    await win(process, code, bo, "Bo")
    assert (await group.standings())[0] == ("Bo", 2, 1)


async def test_a_full_club_says_so(process, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    group = await Group.found(process)
    await group.sit("Bo")
    assert "full, with 2" in problem(await process.browser().post(f"{group.path}/play"))


async def test_a_deleted_account_is_erased_and_its_club_passes_on(process):
    group = await Group.found(process)
    await group.sit("Ann", "Bo", "Cy")
    await group.round("Ann")
    await sign_up(group["Cy"], "Cyril")
    await group["Ann"].post("/account/delete", password=PASSWORD)
    assert "Ann" not in (await group["Bo"].get(group.path)).words.split()
    assert (await group["Cy"].get(f"{group.path}/settings")).status == 200

    await group["Cy"].post("/account/delete", password=PASSWORD)
    group.people["Stranger"] = await account(process, "Stranger")
    await group.sit("Stranger")
    for name in ("Stranger", "Bo"):
        assert (await group[name].get(f"{group.path}/settings")).status == 403
    await account(process, "Boris")
    await sign_in(group["Bo"], "Boris")
    assert (await group["Bo"].get(f"{group.path}/settings")).status == 200
