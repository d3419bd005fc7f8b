"""What the `hard` bot notices, and moves that any good set of weights must get right."""

from random import Random

import pytest

from tests.support.positions import A, B, act, action, many, position, spell
from uno.bots import hard
from uno.bots.features import Reading
from uno.bots.odds import Odds
from uno.engine.cards import Color
from uno.engine.decks import DECKS
from uno.engine.view import view

FAR = many("yellow-9", 7)


def choices(state, seat=A):
    return {spell(hard.choose(view(state, seat), Random(seed))) for seed in range(10)}


def noticed(state, move):
    return Reading(view(state, state.position.turn)).describe(action(move))


def test_every_deck_has_weights_for_a_duel_and_for_a_table():
    wanted = {hard.setting(deck, players) for deck in DECKS.values() for players in range(2, 11)}
    assert hard.WEIGHTS.keys() == wanted


def test_it_counts_its_own_cards_and_those_played():
    state = act(position(["red-1 red-2 blue-1", "red-3 green-1"]), "A red-1", "B red-3")
    assert Odds(view(state, A)).share(Color.RED) == (25 - 4) / (108 - 5)


def test_it_doubts_a_colour_that_was_drawn_on_until_more_cards_come():
    state = act(position([f"red-draw2 {FAR}", FAR], turn=B), "B draw")
    before, after = (Odds(view(it, A)) for it in (state, act(state, "A red-draw2")))
    assert 0 == before.holds(B, Color.RED) < after.holds(B, Color.RED) < after.holds(B, Color.BLUE)


@pytest.mark.parametrize(("back", "blocks"), [("pink-2", True), ("teal-2", False), ("wild", False)])
def test_it_reads_the_backs_against_the_underside_before_a_flip(back, blocks):
    state = position([f"red-flip {FAR}", f"blue-1/{back}"], "red-5/teal-6", mode="flip")
    assert noticed(state, "red-flip")["flip_blocks"] == blocks


def test_it_sees_a_run_only_where_a_skip_brings_the_turn_back():
    cards = "red-skip blue-skip blue-1"
    assert noticed(position([cards, FAR]), "red-skip")["runs_out"]
    assert "runs_out" not in noticed(position([cards, FAR, FAR]), "red-skip")


@pytest.mark.parametrize("mode", ["normal", "flip", "no_mercy"])
def test_it_goes_out_in_one_run_when_it_can(mode):
    state = position(["red-skip red-reverse blue-reverse blue-1", FAR], mode=mode)
    assert choices(state) == {"red-skip"}


def test_it_sheds_its_whole_hand_to_win():
    state = position(["red-discard-all red-1 red-2", FAR], mode="no_mercy")
    assert choices(state) == {"red-discard-all"}


@pytest.mark.parametrize("rivals", [1, 3])
@pytest.mark.parametrize("mode", ["normal", "flip"])
def test_it_keeps_a_wild_for_its_last_card(mode, rivals):
    assert choices(position(["wild red-1", *[FAR] * rivals], mode=mode)) == {"red-1"}


@pytest.mark.parametrize("rivals", [1, 3])
@pytest.mark.parametrize("mode", ["normal", "flip"])
def test_it_keeps_a_number_for_last_when_nothing_else_may_finish(mode, rivals):
    state = position(["wild red-1", *[FAR] * rivals], mode=mode, rules=["no_action_finish"])
    assert choices(state) == {"wild red"}


@pytest.mark.parametrize("rivals", [1, 3])
def test_it_answers_a_stack_that_would_knock_it_out(rivals):
    hands = [f"wild-draw10 {many('blue-1', 22)}", *[f"red-draw4 {FAR}"] * rivals]
    state = act(position(hands, mode="no_mercy", turn=rivals), f"{'ABCD'[rivals]} red-draw4")
    assert "draw" not in choices(state)


@pytest.mark.parametrize(("mode", "rules"), [("no_mercy", []), ("normal", ["seven_zero"])])
def test_it_swaps_a_big_hand_for_the_smallest(mode, rules):
    state = position([f"red-7 red-1 {FAR}", FAR, "blue-1", FAR], mode=mode, rules=rules)
    assert choices(state) == {"red-7 C"}


def test_it_spins_for_the_colour_with_the_most_cards_unseen():
    state = position([f"wild-color-roulette {FAR}", "red-1 yellow-1 blue-1"], mode="no_mercy")
    assert choices(act(state, "A wild-color-roulette red"), B) == {"spin green"}


def test_it_jumps_in_with_a_whole_play():
    hands = [FAR, f"red-7 {FAR}", "blue-1"]
    assert choices(position(hands, "red-7", mode="no_mercy", rules=["jump_in"]), B) == {"red-7 C"}
