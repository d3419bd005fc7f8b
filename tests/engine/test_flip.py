"""Flip: two-sided cards, and turning the whole table over."""

from functools import partial

import pytest

from tests.support.positions import A, B, C, act, hand, many, names, offered, position, sizes
from uno.engine.state import Over, Turn

flip = partial(position, mode="flip")
SPARE = "blue-1 blue-2 blue-3"
DARK_SPARE = "teal-1 teal-2 teal-3"


def backs(cards):
    return names([card.back for card in cards])


def test_of_two_cards_with_one_face_the_longest_held_is_played():
    state = act(flip(["red-1/pink-2 blue-9/pink-3 red-1/pink-4", SPARE]), "A red-1")
    assert backs(state.position.hands[A]) == "pink-3 pink-4"


def test_of_two_cards_with_one_face_the_one_just_drawn_is_played():
    state = flip(["red-1/pink-2 blue-9/pink-3", SPARE], deck="red-1/pink-4")
    assert backs(act(state, "A draw", "A red-1").position.hands[A]) == "pink-2 pink-3"


def test_a_flip_turns_over_both_piles_as_blocks_and_every_hand():
    state = flip(
        ["red-flip/purple-1 blue-1/pink-2 blue-2/pink-3", "green-1/teal-4"],
        "red-5/orange-5",
        under="red-3/teal-6 red-4/pink-7",
        deck="yellow-1/orange-1 yellow-2/orange-2 yellow-3/orange-3",
    )
    state = act(state, "A red-flip")
    at = state.position
    assert names(at.discards) == "purple-1 orange-5 pink-7 teal-6"
    assert backs(at.discards) == "red-flip red-5 red-4 red-3"
    assert (hand(state, A), hand(state, B)) == ("pink-2 pink-3", "teal-4")
    assert (at.color, at.dark, at.turn) == ("teal", True, B)
    assert hand(act(state, "B draw"), B) == "teal-4 orange-3"


def test_flipping_back_brings_up_the_first_flip_card():
    state = flip([f"red-flip {SPARE}", f"green-1/teal-flip {SPARE}"], "red-5/teal-6")
    state = act(state, "A red-flip", "B teal-flip")
    at = state.position
    assert (names(at.discards), at.color, at.dark) == ("green-1 red-5 red-flip", "red", False)
    assert (hand(state, A), at.turn) == (SPARE, A)


@pytest.mark.parametrize(
    "rising", ["teal-draw5", "teal-skip-everyone", "teal-reverse", "teal-flip"]
)
def test_an_action_that_comes_up_does_nothing(rising):
    state = act(flip([f"red-flip {SPARE}", SPARE, SPARE], f"red-5/{rising}"), "A red-flip")
    assert state.position.top.name == rising
    assert (state.position.turn, state.phase, sizes(state)) == (B, Turn(), [3, 3, 3])


@pytest.mark.parametrize(
    ("color", "rising", "choices"),
    [
        ("red", "wild", "pink teal orange purple"),
        ("red", "wild-draw-color", "pink teal orange purple"),
        ("pink", "wild-draw2", "red yellow green blue"),
    ],
)
def test_the_flipper_names_a_colour_of_the_new_side_for_a_rising_wild(color, rising, choices):
    card = f"{color}-flip"
    state = flip([many(card, 3)] * 3, f"{color}-5", under=f"{color}-4/{rising}")
    assert offered(state, A) == {f"{card} {it}" for it in choices.split()} | {"draw"}
    for choice in choices.split():
        after = act(state, f"A {card} {choice}")
        assert (after.position.color, after.position.turn, sizes(after)) == (choice, B, [2, 3, 3])


def test_a_wild_elsewhere_in_the_pile_asks_for_no_colour():
    state = flip([f"red-flip/wild {SPARE}", SPARE], "red-5/wild", under="red-4/teal-4")
    assert offered(state, A) == {"red-flip", "draw"}


def test_a_wild_that_was_turned_over_forgets_its_colour():
    hands = [f"red-flip red-1/teal-flip {SPARE}", SPARE]
    state = flip(hands, "wild/teal-6", color="red", deck="")
    # B's draw reshuffles the Flip card away, which leaves the wild as the pile's underside.
    state = act(state, "A red-flip", "B draw", "A teal-flip green")
    assert (state.position.top.name, state.position.color) == ("wild", "green")


def test_a_wild_on_the_dark_side_names_a_dark_colour():
    state = flip([f"wild {DARK_SPARE}", DARK_SPARE], "pink-5")
    assert offered(state, A) == {"wild pink", "wild teal", "wild orange", "wild purple", "draw"}


def test_wild_draw_color_deals_until_its_colour_and_wilds_do_not_count():
    hands = [f"wild-draw-color {DARK_SPARE}", "teal-9", DARK_SPARE]
    state = flip(hands, "pink-5", deck="pink-1 wild wild-draw-color orange-2 orange-3")
    state = act(state, "A wild-draw-color orange")
    assert hand(state, B) == "teal-9 pink-1 wild wild-draw-color orange-2"
    assert (state.position.color, state.position.turn) == ("orange", C)


def test_wild_draw_color_has_no_cap_and_carries_on_across_a_reshuffle():
    hands = [f"wild-draw-color {DARK_SPARE}", "teal-9"]
    state = flip(hands, "orange-5", deck=many("pink-1", 40))
    state = act(state, "A wild-draw-color orange")
    assert hand(state, B) == f"teal-9 {many('pink-1', 40)} orange-5"
    assert state.position.turn == A


def test_hands_score_on_the_side_that_is_up():
    rival = "red-draw1/wild-draw-color blue-2/pink-skip-everyone"
    assert act(flip(["red-1", rival]), "A red-1").phase == Over(A, 10 + 2)
    state = flip(["red-flip red-1/teal-1", "red-2/teal-2", rival], "red-5/teal-6")
    assert act(state, "A red-flip", "B teal-2").phase == Over(B, 1 + 60 + 30)
