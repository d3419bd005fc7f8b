"""The habits of the `normal` bot."""

from random import Random

import pytest

from tests.support.positions import act, many, position, spell
from uno.bots import normal
from uno.engine.view import view

FAR = many("yellow-9", 7)
CLOSE = "yellow-9"


def choices(state):
    """Everything that the bot on turn does here, over many rolls of its dice."""
    seen = view(state, state.position.turn)
    return {spell(normal.choose(seen, Random(seed))) for seed in range(20)}


@pytest.mark.parametrize(
    ("mode", "wild"),
    [
        ("normal", "wild"),
        ("normal", "wild-draw4"),
        ("flip", "wild-draw2"),
        ("no_mercy", "wild-draw10"),
        ("no_mercy", "wild-color-roulette"),
    ],
)
@pytest.mark.parametrize("rivals", [1, 2])
def test_it_keeps_a_wild_back_while_another_card_fits(mode, wild, rivals):
    state = position([f"{wild} red-1 {many('blue-2', 5)}", *[FAR] * rivals], mode=mode)
    assert choices(state) == {"red-1"}


@pytest.mark.parametrize("color", ["yellow", "green", "blue"])
def test_it_spends_a_wild_rather_than_draw_and_names_its_strongest_colour(color):
    state = position([f"wild yellow-1 green-1 blue-1 {color}-2", FAR])
    assert choices(state) == {f"wild {color}"}


def test_it_steers_to_its_strongest_colour():
    assert choices(position(["red-1 blue-5 blue-2 blue-3", FAR])) == {"blue-5"}
    assert choices(position(["red-1 blue-5 red-2 green-3", FAR])) == {"red-1", "red-2"}


def test_between_equal_colours_it_names_the_one_that_the_next_player_drew_on():
    state = position(["wild green-1 blue-1", FAR, FAR])
    assert choices(state) == {"wild green", "wild blue"}
    hands = ["wild green-1 blue-1", FAR, f"red-5 {FAR}"]
    state = act(position(hands, "green-5", deck="red-2", turn=1), "B draw", "C red-5")
    assert choices(state) == {"wild green"}


def test_it_draws_with_nothing_to_play_and_plays_a_drawn_card_that_fits():
    state = position(["blue-1 blue-2", FAR], deck="red-9")
    assert choices(state) == {"draw"}
    assert choices(act(state, "A draw")) == {"red-9"}


@pytest.mark.parametrize(
    ("mode", "weapon"),
    [
        ("normal", "red-draw2"),
        ("normal", "red-skip"),
        ("normal", "red-reverse"),
        ("normal", "wild-draw4 blue"),
        ("flip", "red-draw1"),
        ("no_mercy", "wild-draw6 blue"),
        ("no_mercy", "wild-color-roulette blue"),
    ],
)
def test_it_hits_the_next_player_when_they_are_close_to_winning(mode, weapon):
    cards = f"{weapon.split()[0]} blue-5 blue-1 blue-2"
    assert choices(position([cards, CLOSE, FAR], mode=mode)) == {weapon}
    assert choices(position([cards, FAR, FAR], mode=mode)) == {"blue-5"}


def test_it_does_not_reverse_the_turn_to_a_player_close_to_winning():
    cards = "red-reverse red-reverse red-reverse blue-5"
    assert choices(position([cards, FAR, CLOSE])) == {"blue-5"}
    assert choices(position([cards, FAR, FAR])) == {"red-reverse"}


def test_it_aims_wild_reverse_draw_four_at_the_player_behind():
    cards = "wild-reverse-draw4 wild-draw6 blue-5 blue-1"
    assert choices(position([cards, FAR, CLOSE], mode="no_mercy")) == {"wild-reverse-draw4 blue"}
    assert choices(position([cards, CLOSE, FAR], mode="no_mercy")) == {"wild-draw6 blue"}


@pytest.mark.parametrize(
    ("cards", "answer"),
    [
        ("blue-draw2 blue-draw4 wild-draw10", "blue-draw2"),
        ("wild-draw10 wild-draw6 blue-1", "wild-draw6 blue"),
        ("red-1 red-2 wild-color-roulette", "draw"),
    ],
)
def test_it_stacks_the_lowest_draw_card_that_will_do(cards, answer):
    state = position([f"red-draw2 {FAR}", cards, FAR], mode="no_mercy")
    assert choices(act(state, "A red-draw2")) == {answer}


@pytest.mark.parametrize(("rivals", "target"), [([CLOSE, FAR], "B"), ([FAR, CLOSE], "C")])
def test_it_swaps_with_the_smallest_hand(rivals, target):
    state = position(["red-7 red-1 blue-2 blue-3 blue-4", *rivals], mode="no_mercy")
    assert choices(state) == {f"red-7 {target}"}


@pytest.mark.parametrize("card", ["red-7", "red-0"])
def test_it_does_not_trade_its_hand_for_a_larger_one(card):
    assert choices(position([f"{card} red-1 blue-2", FAR, FAR], mode="no_mercy")) == {"red-1"}


def test_it_plays_a_zero_when_the_hand_behind_is_smaller():
    cards = "red-0 red-1 blue-2 blue-3 blue-4"
    assert choices(position([cards, FAR, CLOSE], mode="no_mercy")) == {"red-0"}
    assert choices(position([cards, CLOSE, FAR], mode="no_mercy")) == {"red-1"}


def test_it_sheds_as_many_cards_as_it_can():
    state = position(["red-discard-all red-1 red-2 blue-3 blue-4", FAR], mode="no_mercy")
    assert choices(state) == {"red-discard-all"}


def test_it_takes_a_win_over_any_attack():
    state = position(["red-discard-all red-draw4", CLOSE], mode="no_mercy")
    assert choices(state) == {"red-discard-all"}


def test_in_a_roulette_it_names_the_colour_least_accounted_for():
    state = position([f"wild-color-roulette {FAR}", "yellow-1 blue-1"], mode="no_mercy")
    assert choices(act(state, "A wild-color-roulette red")) == {"spin green"}


@pytest.mark.parametrize(
    ("back", "choice"),
    [("pink-2", "red-flip"), ("teal-2", "red-1"), ("pink-6", "red-1"), ("wild", "red-1")],
)
def test_it_flips_only_if_the_leaders_back_could_not_follow(back, choice):
    hands = ["red-flip red-1 blue-2", FAR, f"yellow-9/{back}"]
    assert choices(position(hands, "red-5/teal-6", mode="flip")) == {choice}


def test_for_a_rising_wild_it_names_a_colour_missing_from_the_next_players_backs():
    hands = ["red-flip blue-2", "red-1/pink-1 red-2/teal-1 red-3/purple-1"]
    assert choices(position(hands, "red-5/wild", mode="flip")) == {"red-flip orange"}
