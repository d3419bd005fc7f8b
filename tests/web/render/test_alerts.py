"""The table tells a player what was just done to them, and warns of a knockout."""

from dataclasses import replace

import pytest

from tests.support.browser import Reply
from tests.support.night import Night
from tests.support.positions import act, position
from uno.web.render.frames import FrameDiffer
from uno.web.render.jinja import renderer_for

SPARE = "green-1 green-2 green-3"


def seen(player, hands, *moves, mode="normal", **details):
    table = Night("ABC", mode=mode).deal().table
    table = replace(table, round=act(position(hands, mode=mode, **details), *moves))
    html = FrameDiffer(renderer_for("en"), "").frame(table, table.person(player), 0)
    return Reply(200, {}, html).soup


def told(*args, **details):
    return " ".join(seen(*args, **details).select_one("#alert").get_text().split())


@pytest.mark.parametrize(
    ("card", "move", "sentence"),
    [
        ("red-draw2", "A red-draw2", "You had to take 2 cards"),
        ("red-skip", "A red-skip", "You were skipped"),
        ("red-0", "A red-0", "Every hand moved one seat along"),
        ("red-7", "A red-7 B", "A swapped hands with you"),
        ("red-1", "A red-1", ""),
    ],
)
def test_a_blow_is_told_to_its_victim(card, move, sentence):
    hands = [f"{card} blue-1 blue-2", SPARE, SPARE]
    assert told("B", hands, move, rules=["seven_zero"]) == sentence


def test_it_stays_until_the_victim_moves_and_is_not_told_to_others():
    hands = ["red-skip red-2 blue-2", "red-3 " + SPARE, "red-1 " + SPARE]
    moves = ["A red-skip", "C red-1", "A red-2", "B red-3"]
    assert told("B", hands, *moves[:3]) == "You were skipped"
    assert told("C", hands, moves[0]) == told("B", hands, *moves) == ""


def test_cards_taken_for_a_missed_call_are_told_by_their_cause():
    hands = ["red-1 blue-2", SPARE, SPARE]
    assert told("A", hands, "A red-1", "C catch A") == "C caught you not calling UNO"


@pytest.mark.parametrize(
    ("cards", "warning", "button"),
    [
        (17, "", "Draw"),
        (18, "18 cards: at 25 you are out", "Draw"),
        (24, "24 cards: at 25 you are out", "Draw and be knocked out"),
    ],
)
def test_a_knockout_is_seen_coming(cards, warning, button):
    hands = ["blue-1 " * cards, SPARE, SPARE]
    assert told("A", hands, mode="no_mercy") == warning
    assert seen("A", hands, mode="no_mercy").select_one("#draw")["aria-label"] == button
    assert bool(seen("B", hands, mode="no_mercy").select("#s0.doomed")) == bool(warning)
    assert told("A", hands) == ""


@pytest.mark.parametrize(("cards", "button"), [(22, "Take 2"), (23, "Take 2 and be knocked out")])
def test_a_penalty_says_when_it_is_the_last(cards, button):
    hands = ["red-draw2 " + SPARE, "blue-1 " * cards, SPARE]
    assert seen("B", hands, "A red-draw2", mode="no_mercy").select_one("#draw").text == button


def test_a_challenge_names_the_colour_that_was_in_play_before():
    hands = ["wild-draw4 " + SPARE, SPARE, SPARE]
    page = seen("B", hands, "A wild-draw4 blue", rules=["challenge"])
    assert page.select_one("#challenge b").text == "Was A holding red?"
