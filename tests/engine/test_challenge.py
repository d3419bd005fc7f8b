"""The house rule that lets a wild draw card be challenged."""

import pytest

from tests.support.positions import A, B, C, act, hand, names, offered, position, refusal, sizes
from uno.engine.view import view


def table(held="red-1 blue-2", rules=(), **details):
    hands = [f"wild-draw4 {held}", "green-1 green-2 wild-draw4", "green-3 green-4"]
    return position(hands, rules=["challenge", *rules], **details)


def played(*args, **details):
    return act(table(*args, **details), "A wild-draw4 green")


def test_the_next_player_may_accept_or_challenge_and_nothing_else():
    assert offered(played(), B) == {"draw", "challenge"}
    assert refusal(played(), "B green-1") == "No card answers this penalty."
    assert refusal(played(), "C challenge") == "It is not your turn."


def test_accepting_takes_the_penalty_and_the_turn():
    state = act(played(), "B draw")
    assert (sizes(state), state.position.turn) == ([2, 7, 2], C)


def test_a_bluffer_takes_the_penalty_and_the_challenger_plays_on():
    state = act(played("red-1 blue-2"), "B challenge")
    assert (sizes(state), state.position.turn, state.position.color) == ([6, 3, 2], B, "green")
    assert {"green-1", "draw"} <= offered(state, B)


@pytest.mark.parametrize("held", ["blue-1 blue-2", "blue-5 blue-2", "wild green-9"])
def test_a_wrong_challenge_costs_two_more_and_the_turn(held):
    state = act(played(held), "B challenge")
    assert (sizes(state), state.position.turn) == ([2, 9, 2], C)


def test_the_hand_is_judged_as_it_was_at_the_play():
    state = act(played("blue-1", deck="red-1 red-2 " * 9), "C catch A", "B challenge")
    assert hand(state, A) == "blue-1 red-1 red-2"
    assert sizes(state)[B] == 9


def test_only_the_challenger_sees_the_hand_and_only_until_their_next_action():
    assert all(view(played(), seat).evidence is None for seat in (A, B, C, None))
    state = act(played("blue-2 blue-1"), "B challenge")
    assert all(view(state, seat).evidence is None for seat in (A, C, None))
    state = act(state, "C green-3", "A draw")
    assert names(view(state, B).evidence.hand) == "blue-1 blue-2"
    state = act(state, "A pass") if "pass" in offered(state, A) else state
    assert view(act(state, "B draw"), B).evidence is None


def test_a_challenge_closes_the_window_for_a_catch():
    assert "catch A" not in offered(act(played("blue-1"), "B challenge"), C)


def test_a_stacks_first_card_can_be_challenged_but_not_its_answer():
    state = played(rules=["stacking"])
    assert {"challenge", "wild-draw4 red"} <= offered(state, B)
    assert offered(act(state, "B wild-draw4 red"), C) == {"draw"}


def test_a_forced_play_cannot_be_challenged():
    state = table(rules=["draw_until_fit"], deck="wild-draw4 " + "blue-1 " * 9)
    state = act(state, "A draw", "A wild-draw4 blue")
    assert (sizes(state), state.position.turn) == ([3, 7, 2], C)


def test_a_drawn_card_that_could_have_been_kept_can_be_challenged():
    state = act(table(deck="wild-draw4 " + "blue-1 " * 9), "A draw", "A wild-draw4 blue")
    assert "challenge" in offered(state, B)


def test_a_player_who_has_left_cannot_be_challenged_but_their_penalty_stands():
    state = act(played(), "A leave")
    assert offered(state, B) == {"draw"}
    assert sizes(act(state, "B draw"))[B] == 7


def test_a_coloured_draw_card_is_never_challenged():
    state = act(table("red-draw2 red-1"), "A red-draw2")
    assert (sizes(state), state.position.turn) == ([2, 5, 2], C)


@pytest.mark.parametrize(("held", "after"), [("pink-1", [5, 2]), ("teal-1", [2, 7])])
def test_wild_draw_color_is_challenged_for_its_run_of_cards(held, after):
    hands = [f"wild-draw-color {held} teal-2", "orange-1 orange-2"]
    deck = "teal-3 teal-4 purple-1 teal-6 teal-7 teal-8"
    state = position(hands, top="pink-5", mode="flip", rules=["challenge"], deck=deck)
    assert sizes(act(state, "A wild-draw-color purple", "B challenge")) == after
