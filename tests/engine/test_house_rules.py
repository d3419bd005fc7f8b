"""House rules: where each is offered, and what it changes."""

import pytest

from tests.support.positions import A, B, C, act, hand, many, offered, position, sizes
from uno.engine.refusal import InvalidError
from uno.engine.rules import HouseRule, Mode, rules_for
from uno.engine.state import Penalty, Turn

SPARE = "blue-1 blue-2 blue-3"
DARK_SPARE = "teal-1 teal-2 teal-3"


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(
    ("rule", "modes"),
    [("stacking", "normal flip"), ("draw_until_fit", "normal flip"), ("seven_zero", "normal")],
)
def test_a_house_rule_is_offered_only_in_its_modes(rule, modes, mode):
    if mode in modes.split():
        assert rules_for(mode, [HouseRule(rule)]) != rules_for(mode)
    else:
        with pytest.raises(InvalidError, match=f"“{rule}” is not offered in {mode}"):
            rules_for(mode, [HouseRule(rule)])


@pytest.mark.parametrize(
    ("mode", "low", "high", "total"),
    [("normal", "draw2", "wild-draw4", 8), ("flip", "draw1", "wild-draw2", 4)],
)
def test_stacking_lets_an_equal_or_higher_draw_card_answer(mode, low, high, total):
    hands = [f"red-{low} red-{low} {SPARE}", f"green-{low} {SPARE}", f"{high} {SPARE}"]
    state = position(hands, mode=mode, rules=["stacking"])
    state = act(state, f"A red-{low}", f"B green-{low}", f"C {high} red")
    assert offered(state, A) == {"draw"}
    state = act(state, "A draw")
    assert (sizes(state), state.position.turn, state.phase) == ([4 + total, 3, 3], B, Turn())


def test_wild_draw_color_does_not_answer_a_stack():
    hands = [f"pink-draw5 {DARK_SPARE}", "wild-draw-color teal-draw5 wild"]
    state = act(position(hands, "pink-5", mode="flip", rules=["stacking"]), "A pink-draw5")
    assert (state.phase, offered(state, B)) == (Penalty(5, 5), {"teal-draw5", "draw"})


def test_wild_draw_color_cannot_be_answered():
    hands = [f"wild-draw-color {DARK_SPARE}", "wild-draw-color teal-draw5", DARK_SPARE]
    state = position(hands, "pink-5", mode="flip", rules=["stacking"], deck="pink-1 teal-1")
    state = act(state, "A wild-draw-color teal")
    assert (sizes(state), state.position.turn, state.phase) == ([3, 4, 3], C, Turn())


def test_a_draw_card_that_a_flip_brings_up_starts_no_stack():
    state = position([f"red-flip {SPARE}"] * 2, "red-5/teal-draw5", mode="flip", rules=["stacking"])
    assert act(state, "A red-flip").phase == Turn()


@pytest.mark.parametrize("mode", ["normal", "flip"])
def test_draw_until_fit_forces_the_card_that_fits_and_knocks_nobody_out(mode):
    deck = f"{many('green-8', 30)} red-4 red-9"
    state = position(["red-1", SPARE], mode=mode, deck=deck, rules=["draw_until_fit"])
    state = act(state, "A draw")
    assert (sizes(state), offered(state, A)) == ([32, 3], {"red-4"})


def test_draw_until_fit_leaves_penalties_as_they_are():
    state = position([f"red-draw2 {SPARE}", SPARE], rules=["draw_until_fit"])
    assert sizes(act(state, "A red-draw2")) == [3, 5]


def test_seven_zero_makes_a_seven_swap_and_a_zero_pass_hands():
    state = position(["red-7 red-0 blue-1", "blue-2", "blue-3"], rules=["seven_zero"])
    assert offered(state, A) == {"red-7 B", "red-7 C", "red-0", "draw"}
    swapped, passed = act(state, "A red-7 C"), act(state, "A red-0")
    assert [hand(swapped, seat) for seat in (A, B, C)] == ["blue-3", "blue-2", "red-0 blue-1"]
    assert [hand(passed, seat) for seat in (A, B, C)] == ["blue-3", "red-7 blue-1", "blue-2"]


@pytest.mark.parametrize(
    ("mode", "card"), [("normal", "red-7"), ("normal", "red-0"), ("flip", "red-7")]
)
def test_without_seven_zero_they_are_plain_numbers(mode, card):
    state = act(position([f"{card} {SPARE}", "green-1"], mode=mode), f"A {card}")
    assert (hand(state, A), hand(state, B)) == (SPARE, "green-1")


def test_house_rules_combine():
    rules = ["stacking", "draw_until_fit", "seven_zero"]
    deck = "green-8 red-draw2 green-1 green-2 red-7"
    state = position([SPARE, SPARE], deck=deck, rules=rules)
    state = act(state, "A draw", "A red-draw2", "B draw", "A draw", "A red-7 B")
    assert (hand(state, A), hand(state, B)) == (f"{SPARE} green-1 green-2", f"{SPARE} green-8")
