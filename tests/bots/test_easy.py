"""The `easy` bot is careless, but does nothing that a person would find absurd."""

from random import Random

from tests.support.positions import act, many, position, spell
from uno.bots import easy
from uno.engine.view import view

FAR = many("yellow-9", 7)


def choices(state):
    seen = view(state, state.position.turn)
    return {spell(easy.choose(seen, Random(seed))) for seed in range(50)}


def test_it_wastes_wilds_but_names_the_colour_that_it_holds_most_of():
    assert choices(position(["wild red-1 blue-1 blue-2", FAR])) == {"red-1", "wild blue"}


def test_it_draws_only_when_it_must_and_plays_what_fits():
    state = position(["blue-1 blue-2", FAR], deck="red-9")
    assert choices(state) == {"draw"}
    assert choices(act(state, "A draw")) == {"red-9"}


def test_it_sees_a_win():
    state = position(["red-discard-all red-1 red-2", FAR], mode="no_mercy")
    assert choices(state) == {"red-discard-all"}


def test_it_swaps_for_a_much_smaller_hand():
    state = position([f"red-7 {FAR}", FAR, "yellow-1"], mode="no_mercy")
    assert choices(state) == {"red-7 C"}
