"""No Mercy: stacks, moving hands, Discard All, the roulette and knockouts."""

from functools import partial
from itertools import product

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
    refusal,
    sizes,
)
from uno.engine.position import Standing
from uno.engine.state import Over, Penalty, Turn

merciless = partial(position, mode="no_mercy")
SPARE = "blue-1 blue-2 blue-3"
DRAW_CARDS = {"draw2": 2, "draw4": 4, "wild-reverse-draw4": 4, "wild-draw6": 6, "wild-draw10": 10}


def in_colour(symbol, color):
    """The name of a draw card, and the play that leaves `color` in play with it."""
    return (symbol, f"{symbol} {color}") if "wild" in symbol else (f"{color}-{symbol}",) * 2


@pytest.mark.parametrize(("first", "second"), list(product(DRAW_CARDS, repeat=2)))
def test_a_draw_card_of_any_colour_answers_one_that_is_no_higher(first, second):
    (card, play), (held, answer) = in_colour(first, "red"), in_colour(second, "green")
    state = act(merciless([f"{card} {SPARE}", f"{held} {SPARE}"]), f"A {play}")
    if DRAW_CARDS[second] < DRAW_CARDS[first]:
        assert offered(state, B) == {"draw"}
    else:
        state = act(state, f"B {answer}", "A draw")
        assert sizes(state) == [3 + DRAW_CARDS[first] + DRAW_CARDS[second], 3]
        assert (state.position.color, state.position.turn) == ("green", B)


def test_an_answer_is_measured_against_the_last_card_and_not_the_total():
    state = merciless([f"red-draw2 {SPARE}"] * 4)
    state = act(state, "A red-draw2", "B red-draw2", "C red-draw2", "D draw")
    assert (sizes(state), state.position.turn, state.phase) == ([3, 3, 3, 10], A, Turn())


def test_a_wild_answer_needs_its_colour_and_raises_the_bar():
    answers = "blue-draw4 wild-reverse-draw4 wild-draw6 wild-draw10"
    state = act(merciless([f"red-draw4 {SPARE}", f"wild-draw6 {SPARE}", answers]), "A red-draw4")
    assert refusal(state, "B wild-draw6") == "Choose a colour for that card."
    state = act(state, "B wild-draw6 blue")
    assert state.phase == Penalty(total=10, at_least=6)
    assert {it.split()[0] for it in offered(state, C)} == {"wild-draw6", "wild-draw10", "draw"}


def test_a_player_without_an_answer_is_still_asked():
    cards = "red-1 red-skip red-reverse red-discard-all wild-color-roulette"
    state = act(merciless([f"red-draw2 {SPARE}", cards]), "A red-draw2")
    assert (sizes(state), offered(state, B)) == ([3, 5], {"draw"})


def test_taking_a_penalty_ends_the_turn_even_if_its_cards_fit():
    state = merciless([f"red-draw2 {SPARE}", SPARE, SPARE], deck="red-1 red-2")
    assert act(state, "A red-draw2", "B draw").position.turn == C


def test_a_penalty_that_was_taken_is_not_stacked_upon():
    state = merciless([f"red-draw4 {SPARE}", SPARE, f"red-draw2 {SPARE}"])
    assert act(state, "A red-draw4", "B draw", "C red-draw2").phase == Penalty(2, 2)


@pytest.mark.parametrize(
    ("top", "fitting"),
    [
        ("red-5", {"red-draw4"}),
        ("red-draw2", {"red-draw4", "green-draw2"}),
        ("wild-reverse-draw4", {"red-draw4"}),
    ],
)
def test_outside_a_stack_a_coloured_draw_card_must_fit(top, fitting):
    state = merciless(["red-draw4 green-draw4 green-draw2 green-reverse", SPARE], top, color="red")
    assert offered(state, A) == fitting | {"draw"}


@pytest.mark.parametrize(("seats", "victim"), [(2, B), (3, C), (4, D)])
def test_wild_reverse_draw_four_turns_the_direction_before_it_hits(seats, victim):
    state = act(merciless([f"wild-reverse-draw4 {SPARE}"] * seats), "A wild-reverse-draw4 red")
    assert (state.position.turn, state.position.direction) == (victim, -1)
    assert state.phase == Penalty(4, 4)


def test_wild_reverse_draw_four_sends_a_stack_back():
    state = merciless([f"red-draw2 {SPARE}", f"wild-reverse-draw4 {SPARE}", SPARE])
    state = act(state, "A red-draw2", "B wild-reverse-draw4 red", "A draw")
    assert (sizes(state), state.position.turn) == ([9, 3, 3], C)


def test_one_draw_brings_cards_until_one_fits_and_that_one_must_be_played():
    state = act(merciless(["red-1", SPARE], deck="yellow-1 green-8 red-4 red-9"), "A draw")
    assert hand(state, A) == "red-1 yellow-1 green-8 red-4"
    assert offered(state, A) == {"red-4"}


def test_a_card_that_must_be_played_still_gets_its_call_and_its_choice():
    state = act(merciless(["blue-9", SPARE, SPARE], deck="wild-draw6"), "A draw")
    assert {"uno", "wild-draw6 green"} < offered(state, A)
    state = act(merciless([SPARE, SPARE, SPARE], deck="red-7"), "A draw")
    assert offered(state, A) == {"red-7 B", "red-7 C"}


def test_a_seven_must_swap_with_another_player_in_the_round():
    state = act(merciless([f"red-7 {SPARE}", "green-1", "green-2", "green-3"]), "B leave")
    assert offered(state, A) == {"red-7 C", "red-7 D", "draw"}
    state = act(state, "A red-7 D")
    assert [hand(state, seat) for seat in range(4)] == ["green-3", "", "green-2", SPARE]
    assert state.position.turn == C


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (["A red-0"], ["red-0 blue-4", "red-reverse blue-1", "blue-2", "blue-3"]),
        (["A red-reverse", "D red-0"], ["blue-2", "blue-3", "blue-4", "red-0 blue-1"]),
        (["B leave", "A red-0"], ["red-0 blue-4", "", "red-reverse blue-1", "blue-3"]),
    ],
)
def test_a_zero_passes_every_hand_in_the_direction_of_play(moves, expected):
    state = merciless(["red-0 red-reverse blue-1", "blue-2", "blue-3", "red-0 blue-4"])
    state = act(state, *moves)
    assert [hand(state, seat) for seat in range(4)] == expected


def test_discard_all_sheds_its_colour_beneath_itself_without_effects():
    cards = "red-draw4 blue-1 red-discard-all red-0 wild-draw6 red-discard-all red-reverse"
    state = act(merciless([cards, SPARE, SPARE]), "A red-discard-all")
    first, *shed, top = names(state.position.discards).split()
    assert (first, top, hand(state, A)) == ("red-5", "red-discard-all", "blue-1 wild-draw6")
    assert sorted(shed) == ["red-0", "red-discard-all", "red-draw4", "red-reverse"]
    assert (state.position.turn, state.phase, sizes(state)) == (B, Turn(), [2, 3, 3])


def test_discard_all_sheds_its_own_colour_and_not_the_one_it_was_played_on():
    state = merciless(["blue-discard-all blue-1 red-1 red-2", SPARE], "red-discard-all")
    assert hand(act(state, "A blue-discard-all"), A) == "red-1 red-2"


def test_discard_all_can_win_the_round():
    state = merciless(["red-discard-all red-1 red-draw4", SPARE])
    assert act(state, "A red-discard-all").phase == Over(A, 6)


def test_discard_all_can_open_the_window():
    state = merciless(["red-discard-all red-1 red-2 blue-9", SPARE])
    assert "catch A" in offered(act(state, "A red-discard-all"), B)
    assert "catch A" not in offered(act(state, "A uno", "A red-discard-all"), B)


def test_a_roulette_can_only_be_answered_by_naming_a_colour():
    state = merciless([f"wild-color-roulette {SPARE}", "wild-color-roulette wild-draw10"])
    state = act(state, "A wild-color-roulette green")
    assert offered(state, B) == {"spin red", "spin yellow", "spin green", "spin blue"}


def test_a_roulette_deals_cards_until_the_victims_colour_and_keeps_its_players():
    hands = [f"wild-color-roulette {SPARE}", "red-1", SPARE]
    state = merciless(hands, deck="green-1 wild-draw6 red-2 yellow-skip yellow-2")
    state = act(state, "A wild-color-roulette green", "B spin yellow")
    assert hand(state, B) == "red-1 green-1 wild-draw6 red-2 yellow-skip"
    assert (state.position.color, state.position.turn, state.phase) == ("green", C, Turn())


@pytest.mark.parametrize(
    "moves",
    [
        ["A wild-draw10 red", "B draw"],
        ["A wild-color-roulette red", "B spin blue"],
        ["A red-1", "B draw"],
    ],
)
def test_the_25th_card_knocks_out_and_the_rest_is_dropped(moves):
    hands = ["wild-draw10 wild-color-roulette red-1", many("green-9", 22), SPARE]
    state = act(merciless(hands, deck=many("yellow-8", 12)), *moves)
    at = state.position
    assert (at.standings[B], hand(state, B)) == (Standing.KNOCKED_OUT, "")
    assert (len(at.set_aside), len(at.draw_pile)) == (25, 9)
    assert (at.turn, state.phase) == (C, Turn())


@pytest.mark.parametrize(("held", "playing"), [(23, [A, B, C]), (24, [B, C])])
def test_a_card_that_fits_saves_only_a_hand_of_24(held, playing):
    state = act(merciless([many("green-9", held), SPARE, SPARE], deck="red-1"), "A draw")
    assert state.position.playing == playing
    assert state.position.turn == playing[0]


def test_a_knocked_out_hand_comes_back_at_the_next_reshuffle():
    state = act(merciless([many("red-9", 24), SPARE, SPARE], deck="red-9"), "A draw")
    assert state.position.draw_pile == ()
    at = act(state, "B draw").position
    assert (at.set_aside, names(at.draw_pile)) == ((), many("red-9", 24))


def test_a_knocked_out_player_is_passed_over():
    hands = [many("green-9", 24), f"red-reverse {SPARE}", f"red-1 {SPARE}"]
    state = act(merciless(hands), "A draw", "B red-reverse", "B draw")
    assert (state.position.turn, offered(state, A)) == (B, set())


def test_a_knockout_scores_250_and_nothing_for_its_cards():
    state = merciless([many("green-9", 24), many("green-9", 24), "red-1", SPARE])
    assert act(state, "A draw", "B draw", "C red-1").phase == Over(C, 250 + 250 + 6)


def test_the_last_player_standing_wins_and_does_not_score_their_own_hand():
    state = merciless([many("green-9", 24), SPARE])
    assert act(state, "A draw").phase == Over(B, 250)
