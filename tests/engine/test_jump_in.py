"""The house rule that lets the top card's twin be played out of turn."""

import pytest

from tests.support.positions import A, B, C, D, act, hand, offered, position, refusal, sizes


def table(third="red-5 blue-5 red-6", first="red-1 red-2", rules=(), **details):
    hands = [first, "green-1 green-2", third, "green-3 red-5 green-4"]
    return position(hands, rules=["jump_in", *rules], **details)


def test_only_the_same_face_jumps_in_and_play_goes_on_from_there():
    assert offered(table(), C) == {"red-5"}
    assert refusal(table(), "C blue-5") == "It is not your turn."
    assert act(table(), "C red-5").position.turn == D


def test_without_the_rule_nobody_jumps():
    assert offered(position(["red-1 red-2", "red-5 red-6"]), B) == set()


def test_a_player_can_jump_in_on_their_own_card_and_it_has_its_effect():
    state = act(table(first="red-skip red-skip red-1 red-2"), "A red-skip", "A red-skip")
    assert (hand(state, A), state.position.turn) == ("red-1 red-2", C)


def test_a_wild_is_never_jumped_on():
    state = act(table("wild red-1", first="wild red-1 red-2"), "A wild red")
    assert offered(state, C) == set()


def test_nobody_jumps_while_a_drawn_card_or_a_penalty_is_pending():
    assert offered(act(table(deck="red-9"), "A draw"), C) == set()
    stack = table("red-draw2 red-1", first="red-draw2 red-1 red-2", rules=["stacking"])
    assert offered(act(stack, "A red-draw2"), C) == set()


def test_a_jump_changes_the_prompt_so_that_the_slower_player_is_refused():
    assert act(table(), "C red-5").prompt != table().prompt


def test_jumping_to_one_card_opens_the_window_and_the_last_card_wins():
    assert "uno" not in offered(table("red-5 red-6"), C)
    assert act(table("red-5 red-6"), "C red-5").exposed == C
    assert act(table("red-5"), "C red-5").phase.winner == C


def test_the_call_of_the_player_who_was_jumped_over_lapses():
    assert act(table(), "A uno", "C red-5").called == frozenset()


@pytest.mark.parametrize("target", "ABD")
def test_a_jumped_seven_swaps_with_anyone_else(target):
    state = table("red-7 blue-1", top="red-7", mode="no_mercy")
    assert "Choose another player" in refusal(state, "C red-7")
    assert sizes(act(state, f"C red-7 {target}"))["ABCD".index(target)] == 1
