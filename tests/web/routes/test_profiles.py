"""What a profile shows: totals, form, the graph, and who may be named as an opponent."""

from sqlalchemy import delete, update

from tests.support.accounts import PASSWORD, account
from uno.storage import schema
from uno.storage.people import records
from uno.storage.people.records import Record


async def play(process, browser, won, mode="normal"):
    """One round against a bot: won with the last card, or lost by walking out."""
    process.clock.time += 60
    code = await browser.quick(mode=mode)
    if won:
        await process.arrange(code, ["red-1", "blue-9"])
        assert (await browser.act(code, action="play", card="red-1")).status == 204
    await browser.post(f"/t/{code}/leave")


async def mixed_round(process):
    """Ann beats Bob, who has an account, a guest and a bot."""
    ann, bob = await account(process, "Ann"), await account(process, "Bob")
    guest, code = process.browser(), await ann.host(turn_seconds=0)
    await bob.join(code), await guest.join(code, "<i>Cy</i>")
    await ann.post(f"/t/{code}/bots"), await ann.post(f"/t/{code}/start")
    table = await process.arrange(code, ["red-1", *["blue-9"] * 3])
    await ann.act(code, action="play", card="red-1")
    return ann, bob, guest, f"/players/{table.members[0].player}", table.members[-1].name


async def texts(browser, selector, path="/profile"):
    found = (await browser.get(path)).soup.select(selector)
    return [" ".join(it.get_text(" ").split()) for it in found]


async def test_a_profile_has_a_face_a_win_rate_and_form_with_the_latest_last(process):
    sam = process.browser()
    await sam.post("/avatar", avatar="ghost")
    for won in (True, False, False, False):
        await play(process, sam, won)
    assert (await sam.get("/profile")).soup.select_one(".whose a i")["data-avatar"] == "ghost"
    assert await texts(sam, ".totals div") == ["Win rate 25%", "Wins 1", "Rounds 4"]
    assert await texts(sam, ".form li") == ["Win", "Loss", "Loss", "Loss"]


async def test_the_graph_starts_at_three_rounds_and_forgets_all_but_the_last_ten(process):
    sam = process.browser()
    for won in (True, False):
        await play(process, sam, won)
    assert await texts(sam, ".graph") == []
    for _ in range(9):
        await play(process, sam, False)
    graph = (await sam.get("/profile")).soup.select_one(".graph")
    points = graph.polyline["points"].split()
    assert (points[:2], points[-2:]) == (["0,0", "1,50"], ["9,90", "10,100"])
    assert "the last 11 rounds: from 100% to 0%" in graph["aria-label"]
    assert await texts(sam, ".form li") == ["Loss"] * 10


async def test_overall_is_shown_only_when_it_says_more_than_one_game_does(process):
    sam = process.browser()
    await play(process, sam, True)
    assert await texts(sam, "tbody th") == ["Normal 100% won"]
    await play(process, sam, False, "flip")
    assert await texts(sam, "tbody th") == ["Overall 50% won", "Normal 100% won", "Flip 0% won"]


async def test_an_imported_total_stands_alone_even_with_more_wins_than_rounds(process):
    ann = await account(process, "Ann")
    player = (await process.table(await ann.host())).members[0].player
    gains = [records.line(player, True, "all", Record(rounds=0, wins=4))]
    await process.database.write(lambda it: records.add(process.database, it, gains))
    assert await texts(ann, "tbody th") == ["Overall 100% won"]
    assert await texts(ann, ".form, .graph, .rounds") == []


async def test_only_the_player_sees_guests_names_and_only_as_they_were_at_the_table(process):
    ann, _, guest, path, bot = await mixed_round(process)
    await guest.quick(name="Someone else")
    assert await texts(ann, ".opponents li") == ["Bob", "<i>Cy</i>", bot]
    assert await texts(process.browser(), ".opponents li", path) == ["Bob", bot, "and 1 other"]
    link = (await ann.get("/profile")).soup.select_one(".opponents a")
    assert await texts(ann, "h1", link["href"]) == ["Bob"]


async def test_a_deleted_account_is_named_on_nobodys_profile(process):
    ann, bob, _, _, bot = await mixed_round(process)
    await bob.post("/account/delete", password=PASSWORD)
    assert await texts(ann, ".opponents li") == ["<i>Cy</i>", bot, "and 1 other"]


async def test_accounts_are_still_named_once_the_replay_is_unreadable_or_gone(process):
    ann, *_ = await mixed_round(process)
    for change in (update(schema.rounds).values(summary="{}"), delete(schema.rounds)):
        await process.database.execute(change)
        assert await texts(ann, ".opponents li") == ["Bob", "and 2 others"]
