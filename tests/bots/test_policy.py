"""How alert each kind of bot is about UNO, and how the `random` one chooses."""

from collections import Counter
from random import Random

import pytest

from tests.support.positions import A, act, position, spell
from uno.bots.policy import POLICIES, STAND_IN, Level, pick_catcher
from uno.engine.view import view

RANDOM, NORMAL = POLICIES[Level.RANDOM], POLICIES[Level.NORMAL]
SPARE = "blue-1 blue-2 blue-3"
LAST_TWO = position(["red-1 blue-9", SPARE])
TRIALS = 1000


def shares(policy, state):
    """How often the policy makes each decision here."""
    seen, rng = view(state, state.position.turn), Random(0)
    made = Counter(", ".join(map(spell, policy.decide(seen, rng))) for _ in range(TRIALS))
    return {decision: count / TRIALS for decision, count in made.items()}


def catchers(policy, rivals):
    rng = Random(0)
    seats = dict.fromkeys(range(1, rivals + 1), policy)
    return Counter(pick_catcher(seats, rng) for _ in range(TRIALS))


def test_a_normal_bot_usually_calls_and_sometimes_forgets():
    made = shares(NORMAL, LAST_TWO)
    assert made.keys() == {"uno, red-1", "red-1"}
    assert 0.03 < made["red-1"] < 0.3


@pytest.mark.parametrize("policy", [RANDOM, STAND_IN], ids=["random", "stand-in"])
@pytest.mark.parametrize("cards", ["red-1 blue-9", "red-discard-all blue-9"])
def test_the_random_bot_and_the_stand_in_always_call(policy, cards):
    state = position([cards, SPARE], mode="no_mercy")
    assert shares(policy, state) == {f"uno, {cards.split()[0]}": 1}


def test_a_bot_calls_only_with_the_play_that_leaves_one_card():
    state = position(["red-discard-all red-1 blue-9", SPARE], mode="no_mercy")
    assert shares(RANDOM, state).keys() == {"uno, red-discard-all", "red-1"}


def test_a_stand_in_does_not_repeat_a_call_that_its_player_made():
    assert shares(STAND_IN, act(LAST_TWO, "A uno")) == {"red-1": 1}


def test_a_stand_in_plays_a_wild_whole_with_a_real_colour():
    state = position([f"wild-draw4 {SPARE}", SPARE])
    (play,) = STAND_IN.decide(view(state, A), Random(0))
    assert act(state, f"A {spell(play)}").position.color == "blue"


@pytest.mark.parametrize("rivals", [1, 9])
def test_normal_bots_catch_some_missed_calls_but_never_all_however_many_watch(rivals):
    caught_by = catchers(NORMAL, rivals)
    assert 0.2 < caught_by[None] / TRIALS < 0.8
    assert caught_by.keys() == {None, *range(1, rivals + 1)}


@pytest.mark.parametrize(("policy", "rivals"), [(RANDOM, 3), (STAND_IN, 3), (NORMAL, 0)])
def test_nobody_catches_among_random_bots_stand_ins_or_no_bots(policy, rivals):
    assert catchers(policy, rivals).keys() == {None}


def test_the_random_bot_picks_evenly_among_cards_and_then_among_colours():
    made = shares(RANDOM, position(["red-1 red-1 green-5 wild blue-9", SPARE]))
    wilds = {f"wild {color}": 1 / 16 for color in ("red", "yellow", "green", "blue")}
    assert made == pytest.approx({"red-1": 1 / 2, "green-5": 1 / 4} | wilds, abs=0.04)


def test_the_random_bot_picks_evenly_among_targets():
    made = shares(RANDOM, position([f"red-7 {SPARE}", SPARE, SPARE], mode="no_mercy"))
    assert made == pytest.approx({"red-7 B": 0.5, "red-7 C": 0.5}, abs=0.04)


def test_the_random_bot_draws_only_when_it_must_and_plays_what_fits():
    state = position([SPARE, SPARE], deck="red-9")
    assert shares(RANDOM, state) == {"draw": 1}
    assert shares(RANDOM, act(state, "A draw")) == {"red-9": 1}


def test_the_random_bot_answers_a_stack_when_it_can():
    state = position([f"red-draw2 {SPARE}", f"green-draw4 {SPARE}"], mode="no_mercy")
    assert shares(RANDOM, act(state, "A red-draw2")) == {"green-draw4": 1}
