"""Every refusal gives its true reason, and gives away no hidden card in doing so."""

from random import Random

import pytest

from tests.support.positions import LETTERS, act, many, position, reshuffle_hidden, step
from uno.engine.refusal import InvalidError, NotNowError

SPARE = "blue-1 blue-2 blue-3"
TURN = position(["red-1 green-9 wild", "red-2 red-3", SPARE], deck="red-9 green-1 green-2")
DRAWN = act(TURN, "A draw")
SPENT = position([f"red-1 {SPARE}", SPARE], deck="")
LAST_TWO = position(["red-1 red-2", "red-3", SPARE])
WINDOW = act(LAST_TWO, "A red-1")
OVER = act(WINDOW, "B red-3")
MERCILESS = position(
    ["red-7 red-draw4 wild-color-roulette", "red-draw2 red-1 wild-draw6", SPARE, SPARE],
    mode="no_mercy",
)
PENALTY = act(MERCILESS, "A red-draw4")
ROULETTE = act(MERCILESS, "A wild-color-roulette red")
FORCED = act(MERCILESS, "A draw")
KNOCKED_OUT = act(position([many("green-9", 24), SPARE, SPARE], mode="no_mercy"), "A draw")
FLIP = position([f"red-flip wild {SPARE}", SPARE], "red-5/teal-1", mode="flip")
WILD_RISING = position([f"red-flip {SPARE}", SPARE], "red-5/wild", mode="flip")

NOT_NOW = [
    (TURN, "B red-2", "not your turn"),
    (TURN, "B draw", "not your turn"),
    (TURN, "B pass", "not your turn"),
    (TURN, "A red-2", "do not hold that card"),
    (TURN, "A red-9", "do not hold that card"),
    (TURN, "A pink-1", "do not hold that card"),
    (TURN, "A green-9", "matches neither"),
    (TURN, "A pass", "cannot just pass"),
    (TURN, "A spin red", "not facing a Color Roulette"),
    (TURN, "A uno", "second-to-last card"),
    (TURN, "B uno", "second-to-last card"),
    (DRAWN, "A red-1", "only play the card you just drew"),
    (DRAWN, "A wild red", "only play the card you just drew"),
    (DRAWN, "A draw", "already drawn"),
    (DRAWN, "B red-2", "not your turn"),
    (SPENT, "A draw", "no cards left to draw"),
    (SPENT, "A pass", "must play a card that fits"),
    (LAST_TWO, "C catch A", "nobody to catch"),
    (LAST_TWO, "C catch B", "nobody to catch"),
    (act(LAST_TWO, "A uno"), "A uno", "already called"),
    (act(WINDOW, "A uno"), "A uno", "already called"),
    (act(WINDOW, "A uno"), "C catch A", "nobody to catch"),
    (act(WINDOW, "B catch A"), "C catch A", "nobody to catch"),
    (act(WINDOW, "B catch A"), "A uno", "second-to-last card"),
    (act(WINDOW, "B draw"), "A uno", "second-to-last card"),
    (WINDOW, "A catch A", "to catch"),
    (WINDOW, "C catch B", "to catch"),
    (WINDOW, "C catch J", "to catch"),
    (OVER, "A red-2", "round is over"),
    (OVER, "C catch A", "round is over"),
    (act(TURN, "A leave"), "A draw", "out of this round"),
    (KNOCKED_OUT, "A uno", "out of this round"),
    (PENALTY, "B red-draw2", r"Stack a \+4 or higher, or take 4\."),
    (PENALTY, "B red-1", r"Stack a \+4 or higher, or take 4\."),
    (act(PENALTY, "B wild-draw6 blue"), "C blue-1", r"Stack a \+6 or higher, or take 10\."),
    (PENALTY, "B pass", "take the penalty"),
    (ROULETTE, "B draw", "Name a colour"),
    (ROULETTE, "B wild-draw6 red", "Name a colour"),
    (ROULETTE, "C spin red", "not your turn"),
    (FORCED, "A pass", "must play the card you drew"),
    (FORCED, "A draw", "must play the card you drew"),
]

INVALID = [
    (TURN, "A wild", "Choose a colour"),
    (TURN, "A wild pink", "colour cannot be chosen"),
    (TURN, "A red-1 blue", "does not take a colour"),
    (TURN, "A red-1 red", "does not take a colour"),
    (TURN, "A red-1 B", "does not swap hands"),
    (TURN, "A wild red B", "does not swap hands"),
    (MERCILESS, "A red-7", "Choose another player"),
    (MERCILESS, "A red-7 A", "Choose another player"),
    (MERCILESS, "A red-7 J", "Choose another player"),
    (act(MERCILESS, "D leave"), "A red-7 D", "Choose another player"),
    (MERCILESS, "A wild-color-roulette", "Choose a colour"),
    (PENALTY, "B wild-draw6", "Choose a colour"),
    (ROULETTE, "B spin teal", "not in this game"),
    (FLIP, "A wild teal", "colour cannot be chosen"),
    (FLIP, "A red-flip teal", "does not take a colour"),
    (WILD_RISING, "A red-flip", "Choose a colour"),
    (WILD_RISING, "A red-flip red", "colour cannot be chosen"),
]

CASES = [
    pytest.param(state, move, kind, reason, id=f"{move}: {reason}")
    for kind, cases in ((NotNowError, NOT_NOW), (InvalidError, INVALID))
    for state, move, reason in cases
]


@pytest.mark.parametrize(("state", "move", "kind", "reason"), CASES)
def test_a_refusal_gives_its_reason_whatever_the_hidden_cards(state, move, kind, reason):
    with pytest.raises(kind, match=reason) as refused:
        step(state, move)
    for seed in range(5):
        with pytest.raises(kind) as again:
            step(reshuffle_hidden(state, LETTERS.index(move[0]), Random(seed)), move)
        assert str(again.value) == str(refused.value)


def test_a_reason_keeps_its_values_apart_for_translation():
    with pytest.raises(NotNowError) as refused:
        step(PENALTY, "B red-1")
    assert refused.value.values == {"at_least": 4, "total": 4}
    assert "%(total)d" in refused.value.message
