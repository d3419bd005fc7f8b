"""What holds for every level: legal moves, no use of hidden cards, and their order of strength."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.positions import position, random_mix, random_walk, reshuffle_hidden
from uno.bots.arena import play_round, play_rounds, summarise
from uno.bots.policy import POLICIES, Level
from uno.engine.actions import TurnAction
from uno.engine.decks import TWO_SIDED
from uno.engine.play import apply
from uno.engine.rules import Mode, rules_for
from uno.engine.state import Over
from uno.engine.view import view

LEVELS = [Level.EASY, Level.NORMAL, Level.HARD]


def decisions(mode, seed):
    """Each moment of a random round under random house rules at which a seat may move."""
    rng = Random(seed)
    rules = rules_for(mode, random_mix(mode, rng))
    for state, _ in random_walk(rules, rng.choice([2, 2, 3, 4, 10]), seed):
        for seat in state.position.playing if rules.jump_in else [state.position.turn]:
            seen = view(state, seat)
            if any(isinstance(action, TurnAction) for action in seen.legal):
                yield state, seen


@pytest.mark.parametrize("mode", Mode)
def test_every_level_moves_legally_under_any_house_rules(mode):
    rng = Random(0)
    for seed in range(10):
        for _, seen in decisions(mode, seed):
            for policy in POLICIES.values():
                action = policy.choose(seen, rng)
                assert isinstance(action, TurnAction)
                assert action in seen.legal


@pytest.mark.parametrize("mode", Mode)
def test_hard_chooses_the_same_however_the_hidden_cards_lie(mode):
    rng, decide = Random(0), POLICIES[Level.HARD].decide
    for seed in range(21, 24):
        for state, seen in decisions(mode, seed):
            other = view(reshuffle_hidden(state, seen.seat, rng), seen.seat)
            assert decide(other, Random(seed)) == decide(seen, Random(seed))


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_one_level_finishes_its_rounds_under_any_house_rules(mode, level):
    rng, policy = Random(1), POLICIES[level]
    moves = iter(range(10_000))

    def choose(seen, rng):
        assert next(moves, None) is not None, "the bots are going round in circles"
        return policy.choose(seen, rng)

    for seats in (2, 2, 3, 6):
        rules = rules_for(mode, random_mix(mode, rng))
        play_round(rules, [replace(policy, choose=choose)] * seats, 0, rng)


@pytest.mark.parametrize("level", LEVELS)
def test_two_bots_that_hold_the_whole_deck_still_finish(level):
    rng = Random(0)
    top, *cards = (f"{it.back.name}/{it.face.name}" for it in TWO_SIDED.shuffled(rng))
    hands = [" ".join(cards[:55]), " ".join(cards[55:])]
    state = position(hands, top, mode="flip", deck="", color="pink", rules=["draw_until_fit"])
    for _ in range(1500):
        seat = state.position.turn
        state, _ = apply(state, seat, POLICIES[level].choose(view(state, seat), rng), rng)
        if isinstance(state.phase, Over):
            return
    pytest.fail("the bots are trading draw cards for ever")


def test_each_level_is_more_alert_than_the_last_and_none_always_catches():
    easy, normal, hard = (POLICIES[level] for level in LEVELS)
    assert easy.forgets > normal.forgets > hard.forgets
    assert 0 < easy.catches < normal.catches < hard.catches < 1


@pytest.mark.parametrize("mode", Mode)
def test_hard_beats_easy_on_the_cards_alone(mode):
    # Closer contests need thousands of rounds, which bench/bots.py plays.
    policies = [replace(POLICIES[level], forgets=0) for level in (Level.HARD, Level.EASY)]
    summary = summarise(play_rounds(rules_for(mode), policies, 150, Random(1)), 2)
    assert summary.wins[0] > 0.55 * 150
