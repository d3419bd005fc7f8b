"""Whole rounds between bots: who wins them, and how long they last."""

from dataclasses import replace
from random import Random

import pytest

from uno.bots.arena import Result, Summary, play_rounds, summarise
from uno.bots.policy import POLICIES, Level
from uno.engine.rules import Mode, rules_for

RANDOM, NORMAL = POLICIES[Level.RANDOM], POLICIES[Level.NORMAL]


def contest(mode, policies, rounds, seed=1):
    return summarise(play_rounds(rules_for(mode), policies, rounds, Random(seed)), len(policies))


@pytest.mark.parametrize("mode", Mode)
def test_normal_beats_random(mode):
    # An even match wins more than 56% of 300 rounds about one time in fifty.
    assert contest(mode, [NORMAL, RANDOM], 300).wins[0] > 0.56 * 300


def test_random_rounds_last_as_long_as_in_an_independent_engine():
    """The figure was measured on the npm package uno-engine 2.0.3."""
    summary = contest(Mode.NORMAL, [RANDOM, RANDOM], 3000)
    assert summary.mean_turns == pytest.approx(48.9, abs=1.5)


@pytest.mark.parametrize("mode", Mode)
def test_a_full_table_plays_out_the_same_from_the_same_seed(mode):
    first, again, other = (contest(mode, [NORMAL, RANDOM] * 5, 2, seed) for seed in (1, 1, 2))
    assert first == again != other
    assert (first.mean_knockouts > 0) == (mode is Mode.NO_MERCY)


def test_the_first_player_rotates():
    openers = []

    def choose(view, rng):
        if len(view.recent) == 1:
            openers.append(view.seat)
        return RANDOM.choose(view, rng)

    contest(Mode.NORMAL, [replace(RANDOM, choose=choose)] * 3, 4)
    assert openers == [0, 1, 2, 0]


def test_missed_calls_are_caught_in_the_arena():
    forgetful, watchful = replace(RANDOM, forgets=1), replace(RANDOM, catches=1)
    assert contest(Mode.NORMAL, [forgetful, watchful], 10).wins == [0, 10]


def test_a_summary_averages_its_rounds():
    results = [Result(winner=2, points=10, turns=30, knockouts=1), Result(2, 40, 41, 0)]
    assert summarise(iter(results), 3) == Summary(
        rounds=2, mean_turns=35.5, mean_points=25, mean_knockouts=0.5, wins=[0, 0, 2]
    )
