"""The house rules about ending a turn by drawing, and about a round's last card."""

import pytest

from tests.support.positions import A, B, act, hand, many, offered, position, refusal, sizes
from uno.engine.refusal import InvalidError
from uno.engine.rules import EXCLUSIVE, Mode, rules_for


@pytest.mark.parametrize("pair", EXCLUSIVE)
def test_a_pair_that_exclude_each_other_is_refused(pair):
    with pytest.raises(InvalidError, match="exclude each other"):
        rules_for(Mode.NORMAL, pair)


@pytest.mark.parametrize("mode", ["normal", "flip"])
def test_with_draw_ends_turn_a_card_that_fits_is_kept(mode):
    state = act(position(mode=mode, rules=["draw_ends_turn"], deck="red-9"), "A draw")
    assert (hand(state, A), state.position.turn) == ("red-7 wild red-9", B)


def biting(hands, **details):
    return position(hands, rules=["last_card_bites", *details.pop("rules", [])], **details)


def test_a_biting_last_card_is_drawn_and_scored():
    state = act(biting(["red-draw2", "blue-2", "blue-3"], deck="green-4 green-9"), "A red-draw2")
    assert (sizes(state), state.phase.points) == ([0, 3, 1], 2 + 3 + 4 + 9)


def test_the_stack_under_a_biting_card_is_drawn_with_no_answer_or_challenge():
    hands = ["red-draw2 red-1 red-2", "wild-draw4", "wild-draw4 blue-3"]
    state = act(biting(hands, rules=["stacking", "challenge"]), "A red-draw2", "B wild-draw4 red")
    assert (sizes(state), state.phase.winner) == ([2, 0, 8], B)


def test_a_biting_reverse_draw_four_turns_first_and_can_knock_out():
    hands = ["wild-reverse-draw4", "blue-2", many("blue-1", 23)]
    state = act(biting(hands, mode="no_mercy"), "A wild-reverse-draw4 red")
    assert (sizes(state), state.phase.points) == ([0, 1, 0], 252)


def test_wild_draw_color_bites_and_the_roulette_does_not():
    dark = biting(["wild-draw-color", "teal-2"], mode="flip", top="pink-5", deck="teal-1 pink-1")
    assert sizes(act(dark, "A wild-draw-color pink")) == [0, 3]
    spin = biting(["wild-color-roulette", "blue-2"], mode="no_mercy")
    assert sizes(act(spin, "A wild-color-roulette red")) == [0, 1]


@pytest.mark.parametrize("card", ["red-skip", "red-draw2", "wild"])
def test_with_no_action_finish_only_a_number_empties_a_hand(card):
    state = position([card, "blue-2"], rules=["no_action_finish"])
    assert offered(state, A) == {"draw"}
    assert "only a number" in refusal(state, f"A {card}")
    assert (
        act(position(["red-1", "blue-2"], rules=["no_action_finish"]), "A red-1").phase.winner == A
    )


def test_discard_all_may_not_empty_a_hand_even_when_it_is_drawn():
    details = {"mode": "no_mercy", "rules": ["no_action_finish"]}
    state = position(["red-discard-all red-1 red-2", "blue-2"], **details)
    assert offered(state, A) == {"red-1", "red-2", "draw"}
    state = act(position(["red-skip", "blue-2"], deck="red-discard-all red-3", **details), "A draw")
    assert offered(state, A) == {"red-3"}


def test_a_barred_last_card_with_nothing_to_draw_passes():
    assert offered(position(["wild", "red-2"], rules=["no_action_finish"], deck=""), A) == {"pass"}
