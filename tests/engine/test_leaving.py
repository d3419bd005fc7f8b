"""What becomes of a round when a player leaves it."""

import pytest

from tests.support.positions import (
    A,
    B,
    C,
    D,
    act,
    hand,
    many,
    names,
    offered,
    position,
    sizes,
    step,
)
from uno.engine import events as ev
from uno.engine.state import Over, Penalty, Roulette, Turn

SPARE = "blue-1 blue-2 blue-3"


def test_a_leavers_cards_go_under_the_draw_pile_shuffled():
    state = position([SPARE, "green-1 green-2 green-3", SPARE], deck="red-1 red-2")
    piles = {names(step(state, "B leave", seed)[0].position.draw_pile) for seed in range(40)}
    assert len(piles) == 6
    for pile in piles:
        assert pile.endswith("red-2 red-1")
        assert sorted(pile.split()[:3]) == ["green-1", "green-2", "green-3"]


def test_a_leavers_cards_score_nothing():
    state = position(["red-1", "wild wild", SPARE], mode="no_mercy")
    assert act(state, "B leave", "A red-1").phase == Over(A, 6)


def test_leaving_out_of_turn_does_not_disturb_the_player_on_turn():
    state = act(position([SPARE, SPARE, SPARE], deck="red-9"), "A draw", "B leave")
    assert offered(state, A) == {"red-9", "pass"}
    assert act(state, "A red-9").position.turn == C


@pytest.mark.parametrize(
    ("moves", "following"),
    [(["A leave"], B), (["A draw", "A leave"], B), (["A red-reverse", "D leave"], C)],
)
def test_leaving_on_turn_gives_the_next_seat_an_ordinary_turn(moves, following):
    state = act(position([f"red-reverse {SPARE}"] * 4, deck="red-9"), *moves)
    assert (state.position.turn, state.phase) == (following, Turn())


@pytest.mark.parametrize("card", ["wild-draw10", "wild-color-roulette"])
def test_a_penalty_or_roulette_facing_a_leaver_is_cancelled_but_its_colour_stays(card):
    state = position([f"{card} {SPARE}", SPARE, f"green-1 red-1 {SPARE}"], mode="no_mercy")
    state = act(state, f"A {card} green", "B leave")
    assert offered(state, C) == {"green-1", "draw"}
    assert (state.phase, sizes(state)) == (Turn(), [3, 0, 5])


@pytest.mark.parametrize(
    ("card", "phase"), [("wild-draw10", Penalty(10, 10)), ("wild-color-roulette", Roulette())]
)
def test_a_penalty_or_roulette_played_by_a_leaver_stands(card, phase):
    state = position([f"{card} {SPARE}", SPARE, SPARE], mode="no_mercy")
    state = act(state, f"A {card} green", "A leave")
    assert (state.position.turn, state.phase) == (B, phase)


@pytest.mark.parametrize(("card", "held"), [("red-skip", 3), ("red-draw2", 5)])
def test_effects_pass_over_an_empty_seat(card, held):
    state = act(position([f"{card} {SPARE}", SPARE, SPARE, SPARE]), "B leave", f"A {card}")
    assert (sizes(state), state.position.turn) == ([3, 0, held, 3], D)


def test_a_leavers_call_goes_with_them():
    state = position(["red-1 red-2", SPARE, SPARE])
    assert act(state, "A uno", "A red-1", "A leave").called == set()


@pytest.mark.parametrize(("leaver", "winner"), [("A", B), ("B", A)])
def test_the_last_player_left_wins_once(leaver, winner):
    state = act(position([f"red-draw2 {SPARE}", SPARE], mode="no_mercy"), "A red-draw2")
    state, events = step(state, f"{leaver} leave")
    assert state.phase == Over(winner, 0)
    assert [it for it in events if isinstance(it, ev.Won)] == [ev.Won(winner, 0)]
    assert hand(state, winner) == SPARE


@pytest.mark.parametrize("ending", ["B leave", "B red-1"])
def test_leaving_a_finished_round_changes_nothing(ending):
    state = act(position([SPARE, "red-1"], turn=B), ending)
    assert step(state, "A leave") == step(state, "B leave") == (state, ())


def test_leaving_twice_changes_nothing():
    state = act(position([SPARE, SPARE, SPARE]), "A leave")
    assert step(state, "A leave") == (state, ())


def test_a_knockout_still_scores_after_its_player_leaves():
    state = position([many("green-9", 24), SPARE, SPARE], mode="no_mercy")
    assert act(state, "A draw", "A leave", "B leave").phase == Over(C, 250)


def test_a_leaver_gets_no_more_cards_or_turns():
    state = position([f"red-0 {SPARE}", f"red-1 {SPARE}", SPARE], mode="no_mercy")
    state = act(state, "C leave", "A red-0", "B draw", "B red-1")
    assert (hand(state, C), offered(state, C), state.position.turn) == ("", set(), A)


def test_a_round_that_ends_by_leaving_closes_an_open_window():
    assert act(position(["red-1 red-2", SPARE]), "A red-1", "B leave").exposed is None
