"""Choosing house rules, and playing by them through the pages."""

import pytest

from tests.support.browser import HTMX


async def rules_of(process, code):
    return [rule.value for rule in (await process.table(code)).options.house_rules]


async def test_everyone_sees_what_is_on(process):
    host = process.browser()
    code = await host.host(rule=["Jump-In ", "stacking", "stacking"], target_score="1,000")
    stranger = process.browser()
    pages = [await host.page(code), await host.get(f"/t/{code}/rules")]
    pages += [await stranger.get("/"), await stranger.get("/lobby"), await stranger.page(code)]
    for page in pages:
        assert all(it in page.words for it in ("Stacking", "Jump in", "First to 1,000"))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"mode": "flip", "rule": "seven_zero"}, "“Sevens and zeros” is not offered in Flip"),
        ({"rule": ["draw_until_fit", "draw_ends_turn"]}, "“Drawing ends the turn” exclude"),
        ({"mode": "no_mercy", "rule": "challenge"}, "“Challenge” is not offered in No Mercy"),
        ({"rule": "anarchy"}, "not one of the house rules"),
        ({"target_score": "100001"}, "up to 100,000"),
        ({"target_score": "1.5"}, "whole number"),
    ],
)
async def test_a_bad_choice_is_refused_with_the_reason_and_kept(process, fields, reason):
    host = process.browser()
    code = await host.host()
    for path in ("/tables", f"/t/{code}/settings"):
        reply = await host.post(path, title="Friday", **fields)
        assert (reply.status, reason in reply.words) == (400, True)
        assert reply.soup.select_one('[name="title"]')["value"] == "Friday"
    assert await rules_of(process, code) == []


async def test_a_preset_is_one_tap_and_brings_only_what_the_mode_offers(process):
    host = process.browser()
    code = await host.host(mode="flip")
    buttons = (await host.get(f"/t/{code}/settings")).buttons("/settings")
    assert "party" in {it.get("preset") for it in buttons}
    await host.post(f"/t/{code}/settings", preset="party", rule="challenge")
    assert await rules_of(process, code) == ["stacking", "jump_in"]
    await host.post(f"/t/{code}/settings", mode="no_mercy")
    assert await rules_of(process, code) == ["jump_in"]
    await host.post(f"/t/{code}/settings", rule="")
    assert await rules_of(process, code) == []


async def test_each_bot_has_its_own_level(process):
    host = process.browser()
    code = await host.host()
    await host.post(f"/t/{code}/bots", level="easy"), await host.post(f"/t/{code}/bots")
    await host.post(f"/t/{code}/level", target=3, level="HARD")
    assert [it.level for it in (await process.table(code)).members] == [None, "easy", "hard"]
    assert (await host.post(f"/t/{code}/bots", level="random")).status == 400


async def three(process, rule, hands):
    people = [process.browser() for _ in hands]
    code = await people[0].host(rule=rule, turn_seconds=15)
    for number, person in enumerate(people[1:]):
        await person.join(code, f"Guest {number}")
    await people[0].post(f"/t/{code}/start")
    await process.arrange(code, hands, rules=[rule])
    return code, people


async def test_only_the_challenger_is_shown_the_hand(process):
    hands = ["wild-draw4 red-9 yellow-8", "green-1 green-2", "green-3"]
    code, (ann, bob, cat) = await three(process, "challenge", hands)
    await ann.act(code, action="play", card="wild-draw4", color="green")
    assert {it["action"] for it in (await bob.page(code)).buttons()} == {"draw", "challenge"}
    assert (await bob.act(code, action="challenge")).status == 204
    assert "yellow-8" in (await bob.page(code)).text
    assert "yellow-8" not in (await cat.page(code)).text
    await bob.act(code, action="play", card="green-1")
    assert "yellow-8" not in (await bob.page(code)).text


async def test_a_timeout_accepts_a_wild_draw_card(process, clock):
    code, (ann, *_) = await three(
        process, "challenge", ["wild-draw4 red-9 red-8", "green-1", "green-3"]
    )
    await ann.act(code, action="play", card="wild-draw4", color="green")
    await clock.advance(15)
    assert "Guest 0 ran out of time" in (await ann.page(code)).words
    assert [len(it) for it in (await process.table(code)).round.position.hands] == [2, 5, 1]


async def test_the_slower_of_two_jumpers_is_refused_though_the_card_still_matches(process):
    code, (_, bob, cat) = await three(process, "jump_in", ["red-1", "red-5 red-2", "red-5 red-3"])
    (first,), (second,) = (await cat.page(code)).buttons(), (await bob.page(code)).buttons()
    assert (await cat.post(f"/t/{code}/actions", HTMX, **first)).status == 204
    late = await bob.post(f"/t/{code}/actions", HTMX, **second)
    assert (late.status, "moved on" in late.words) == (409, True)
