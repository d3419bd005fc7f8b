"""Drawing for a turn or a penalty, and what happens as the piles run out."""

from random import Random

import pytest

from tests.support.positions import (
    A,
    B,
    C,
    act,
    hand,
    many,
    names,
    offered,
    position,
    refusal,
    sizes,
    step,
)
from uno.bots.policy import POLICIES, STAND_IN
from uno.engine.actions import Pass
from uno.engine.state import Turn
from uno.engine.view import view

SPARE = "blue-1 blue-2 blue-3"
one_card_modes = pytest.mark.parametrize("mode", ["normal", "flip"])
every_mode = pytest.mark.parametrize("mode", ["normal", "no_mercy", "flip"])


@every_mode
def test_a_player_may_draw_while_holding_a_card_that_fits(mode):
    state = position([f"red-1 {SPARE}", SPARE], mode=mode, deck="red-9")
    assert hand(act(state, "A draw"), A) == f"red-1 {SPARE} red-9"


@one_card_modes
def test_a_drawn_card_that_does_not_fit_ends_the_turn(mode):
    state = position(["red-1", SPARE], mode=mode, deck="yellow-1 green-8 red-4")
    state = act(state, "A draw")
    assert hand(state, A) == "red-1 yellow-1"
    assert (state.position.turn, state.phase) == (B, Turn())


@one_card_modes
@pytest.mark.parametrize("drawn", ["red-9", "green-5"])
def test_a_drawn_card_that_fits_is_the_only_one_that_may_be_played(mode, drawn):
    state = position(["red-1 wild", SPARE], mode=mode, deck=f"{drawn} red-2")
    state = act(state, "A draw")
    assert offered(state, A) == {drawn, "pass"}
    assert hand(act(state, f"A {drawn}"), A) == "red-1 wild"


def test_passing_keeps_the_drawn_card():
    state = act(position([SPARE, SPARE], deck="red-9"), "A draw", "A pass")
    assert (hand(state, A), state.position.turn) == (f"{SPARE} red-9", B)


@pytest.mark.parametrize("color", ["red", "yellow", "green", "blue"])
@pytest.mark.parametrize(
    ("mode", "wild"), [("normal", "wild"), ("flip", "wild-draw2"), ("no_mercy", "wild-draw6")]
)
def test_a_drawn_wild_sets_the_colour_named(mode, wild, color):
    state = position([SPARE, SPARE], mode=mode, deck=f"{wild} red-1 red-2")
    assert act(state, "A draw", f"A {wild} {color}").position.color == color


def test_a_drawn_action_card_has_its_effect():
    state = position([SPARE, SPARE, SPARE], deck="red-draw2 red-1 red-2 red-3")
    state = act(state, "A draw", "A red-draw2")
    assert (sizes(state), state.position.turn) == ([3, 5, 3], C)


@one_card_modes
def test_there_is_no_second_draw_and_no_pass_without_a_draw(mode):
    state = position([SPARE, SPARE], mode=mode, deck="red-9 red-8")
    assert offered(state, A) == {"draw"}
    assert "already drawn" in refusal(act(state, "A draw"), "A draw")


@pytest.mark.parametrize(
    ("mode", "color", "play", "count"),
    [
        ("normal", "red", "red-draw2", 2),
        ("normal", "red", "wild-draw4 red", 4),
        ("flip", "red", "red-draw1", 1),
        ("flip", "red", "wild-draw2 red", 2),
        ("flip", "pink", "pink-draw5", 5),
    ],
)
def test_a_draw_card_costs_cards_and_the_turn_with_no_chance_to_stack(mode, color, play, count):
    state = position([many(play.split()[0], 3)] * 3, f"{color}-5", mode=mode)
    state = act(state, f"A {play}")
    assert sizes(state) == [2, 3 + count, 3]
    assert (state.position.turn, state.phase) == (C, Turn())
    assert sizes(act(state, f"C {play}")) == [2 + count, 3 + count, 2]


def test_a_penalty_is_paid_once():
    state = position([f"wild-draw4 {SPARE}", many("red-9", 7)], deck=many("green-8", 9))
    state = act(state, "A wild-draw4 blue")
    assert (sizes(state)[B], state.position.turn) == (11, A)
    assert sizes(act(state, "A blue-1", "B draw"))[B] == 12


def test_an_empty_pile_is_refilled_from_beneath_the_top_card():
    state = position(["blue-9", SPARE], deck="", under="green-1 green-2 green-3")
    at = act(state, "A draw").position
    assert (names(at.discards), at.color) == ("red-5", "red")
    refilled = names(at.hands[A][1:] + at.draw_pile)
    assert sorted(refilled.split()) == ["green-1", "green-2", "green-3"]


def test_the_refill_is_shuffled():
    state = position(["blue-9", SPARE], deck="", under="green-1 green-2 green-3")
    assert len({step(state, "A draw", seed)[0].position.hands[A] for seed in range(20)}) == 3


def test_taking_the_last_card_does_not_yet_refill_the_pile():
    state = act(position([SPARE, SPARE], deck="green-1", under="green-2"), "A draw")
    assert names(state.position.discards) == "green-2 red-5"


def test_a_penalty_carries_on_across_a_reshuffle_and_the_colour_stays():
    hands = [f"wild-draw4 {SPARE}", "blue-9", "green-3 red-3 blue-9"]
    state = position(hands, deck="yellow-1 yellow-2", under="red-1 red-2 red-4")
    state = act(state, "A wild-draw4 green")
    assert sizes(state)[B] == 5
    assert hand(state, B).startswith("blue-9 yellow-1 yellow-2 red-")
    assert names(state.position.discards) == "wild-draw4"
    assert offered(state, C) == {"green-3", "draw"}


def test_a_reshuffled_wild_forgets_its_colour():
    state = position([f"wild {SPARE}", f"green-1 {SPARE}"], "wild", color="red", deck="")
    state = act(state, "A wild green", "B green-1", "A draw")
    assert offered(state, A) == {"wild red", "wild yellow", "wild green", "wild blue", "pass"}


@pytest.mark.parametrize(
    ("mode", "color", "moves"),
    [
        ("normal", "red", ["A wild-draw4 red"]),
        ("no_mercy", "red", ["A wild-draw10 red", "B draw"]),
        ("no_mercy", "red", ["A wild-color-roulette red", "B spin green"]),
        ("flip", "pink", ["A wild-draw-color teal"]),
    ],
)
def test_a_draw_stops_with_what_came_and_the_rest_is_forgiven(mode, color, moves):
    spare = many(f"{color}-1", 3)
    hands = [f"{moves[0].split()[1]} {spare}", spare, spare]
    state = act(position(hands, f"{color}-5", mode=mode, deck=f"{color}-9"), *moves)
    assert hand(state, B) == f"{spare} {color}-9 {color}-5"
    assert (state.position.turn, state.phase) == (C, Turn())


def test_drawing_for_a_fit_ends_the_turn_when_the_cards_run_out():
    state = position(["red-1", SPARE], mode="no_mercy", deck="green-1", under="green-2")
    state = act(state, "A draw")
    assert (hand(state, A), state.position.turn) == ("red-1 green-1 green-2", B)


@every_mode
def test_with_nothing_to_draw_a_card_that_fits_must_be_played(mode):
    assert offered(position([f"red-1 {SPARE}", SPARE], mode=mode, deck=""), A) == {"red-1"}


@every_mode
def test_with_nothing_to_draw_or_play_the_turn_is_passed(mode):
    state = position([SPARE, SPARE], mode=mode, deck="")
    assert offered(state, A) == {"pass"}
    assert act(state, "A pass").position == state.position._replace(turn=B)


@every_mode
def test_bots_and_stand_ins_pass_too_when_there_is_nothing_to_draw(mode):
    seen = view(position([SPARE, SPARE], mode=mode, deck=""), A)
    for policy in (*POLICIES.values(), STAND_IN):
        assert policy.decide(seen, Random(0)) == [Pass()]
