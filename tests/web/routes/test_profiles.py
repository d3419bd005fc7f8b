"""What a profile shows: totals, streaks, levels, form, the graph, and who may be named."""

import pytest
from sqlalchemy import delete, update

from tests.support.accounts import PASSWORD, account, sign_in
from tests.support.tables import ask
from uno.storage import schema
from uno.storage.people import records
from uno.storage.people.records import Record


async def play(process, browser, won, mode="normal", bots=1, **fields):
    """One round against bots: won with the last card, or lost by walking out."""
    process.clock.time += 60
    code = await browser.quick(mode=mode, bots=bots, **fields)
    if won:
        rules = [fields["rule"]] if "rule" in fields else []
        await process.arrange(code, ["red-1", *["blue-9"] * bots], rules=rules)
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


async def test_rounds_alone_with_bots_count_by_level_and_leaving_is_a_loss(process):
    sam = process.browser()
    for won, level in ((True, "hard"), (True, "easy"), (True, "easy"), (False, "easy")):
        await play(process, sam, won, level=level)
    await play(process, sam, True, bots=3, rule="partners")
    assert await texts(sam, ".levels li") == ["Easy 2 of 3 won 67%", "Hard 1 of 1 won 100%"]
    assert await texts(sam, "#streaks div") == ["Wins in a row 1 Best: 3", "Daily streak 0 Best: 0"]


@pytest.mark.parametrize(("removed", "shown"), [(False, ["Medium 1 of 1 won 100%"]), (True, [])])
async def test_a_mixed_table_counts_as_its_weakest_bot_unless_one_was_removed(
    process, removed, shown
):
    sam = process.browser()
    code = await sam.host()
    for level in ("hard", "normal", "hard"):
        await ask(sam, code, "bots", level=level)
    await ask(sam, code, "start")
    table = await process.arrange(code, ["red-1", *["blue-9"] * 3])
    if removed:
        await ask(sam, code, "kick", target=table.members[1].id)
    await sam.act(code, action="play", card="red-1")
    assert await texts(sam, ".form li, .levels li") == ["Win", *shown]


async def test_a_round_with_other_people_has_no_level_but_is_part_of_a_run(process):
    ann, *_ = await mixed_round(process)
    assert await texts(ann, "#streaks div:first-child, #levels") == ["Wins in a row 1 Best: 1"]


async def test_levels_and_runs_follow_a_guest_into_an_account_in_the_order_played(process):
    alice, guest = await account(process), process.browser()
    for browser, won in ((guest, True), (alice, False), (alice, True), (guest, True)):
        await play(process, browser, won)
    await sign_in(guest)
    await play(process, alice, True)
    assert await texts(alice, "#streaks div:first-child, .levels li") == [
        "Wins in a row 3 Best: 3",
        "Medium 4 of 5 won 80%",
    ]


async def test_rounds_from_before_these_records_are_part_of_a_run_but_have_no_level(process):
    sam = process.browser()
    for _ in range(2):
        await play(process, sam, True)
    await process.database.execute(delete(schema.win_streaks), delete(schema.level_records))
    assert await texts(sam, "#streaks div:first-child, #levels") == ["Wins in a row 2 Best: 2"]
    await play(process, sam, True)
    await process.database.execute(delete(schema.results))
    assert await texts(sam, "#streaks div:first-child, .levels li") == [
        "Wins in a row 3 Best: 3",
        "Medium 1 of 1 won 100%",
    ]
