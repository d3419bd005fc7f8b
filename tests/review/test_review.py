"""Working out a review: the chances, the turning points and the doubtful choices."""

from dataclasses import replace
from itertools import chain, pairwise
from random import Random

import pytest

from tests.support.logged_rounds import finish, logged
from uno.bots.advice import advise
from uno.bots.win_chances import win_chances
from uno.engine import events as ev
from uno.engine.actions import TurnAction
from uno.engine.position import Standing, fold
from uno.engine.rules import rules_for
from uno.engine.state import Penalty
from uno.engine.view import view
from uno.review import choices, course
from uno.review.model import CERTAIN, Exit
from uno.review.rerun import rerun
from uno.review.reviewing import work_out
from uno.storage.people import reviews as stored


def reviewed(played):
    return finish(work_out(*played))


def rules_of(played):
    return rules_for(played.summary.mode, played.summary.house_rules)


def states(played):
    """The engine's own state at each step after the deal."""
    decisions = list(rerun(rules_of(played), list(chain(*played.moves))))
    by_start = {it.start: it.before for it in decisions}
    done, found = 0, []
    for move in played.moves[:-1]:
        done += len(move)
        found.append(by_start[done])
    return found


@pytest.mark.parametrize(
    ("mode", "seats", "rules"),
    [
        ("normal", 2, []),
        ("normal", 3, ["stacking", "challenge", "seven_zero"]),
        ("no_mercy", 4, []),
        ("flip", 4, ["stacking", "challenge", "partners"]),
    ],
)
def test_each_step_has_the_models_chances_and_the_last_has_the_winner(mode, seats, rules):
    played = logged(mode, seats, rules, seed=1)
    review = reviewed(played)
    *chances, last = review.course.chances
    assert len(last) == (seats // 2 if "partners" in rules else seats)
    assert last[played.moves[-1][-1].seat % len(last)] == sum(last) == CERTAIN
    for state, found in zip(states(played), chances, strict=True):
        pending = state.phase.total if isinstance(state.phase, Penalty) else 0
        wanted = win_chances(state.rules, state.position, pending)[: len(last)]
        assert found == pytest.approx([CERTAIN * it for it in wanted], abs=1)
    assert stored.decode(stored.encode(review)) == review


@pytest.mark.parametrize(
    "text", [None, "", "{", "null", "1", "[]", "{}", '{"course": {"steps": 1}}']
)
def test_anything_but_a_review_is_read_as_none(text):
    assert stored.decode(text) is None


@pytest.mark.parametrize("team", range(3))
def test_a_teams_turning_points_are_its_biggest_swings_before_the_winning_move(team):
    found = reviewed(logged("normal", 3, seed=2)).course
    swings = {
        step: abs(then[team] - now[team])
        for step, (then, now) in enumerate(pairwise(found.chances[:-1]), 1)
    }
    steps = [it.step for it in found.turning_points[team]]
    assert steps == sorted(steps)
    assert max(swings, key=swings.get) in steps
    passed_over = [it for it in swings if all(abs(it - step) > 1 for step in steps)]
    assert min(map(swings.get, steps)) >= max(map(swings.get, passed_over))
    for point in found.turning_points[team]:
        assert (point.before, point.after) == found.chances[point.step - 1 : point.step + 1]


def test_someone_who_leaves_has_no_chance_from_then_on():
    found = reviewed(logged(seats=3, leaves_at=5)).course
    assert found.exits == (Exit(2, 5, Standing.LEFT),)
    assert found.chances[4][2] > 0
    assert found.turning_points[2][-1].step == 5
    assert {it[2] for it in found.chances[5:]} == {0}


def test_a_long_round_is_thinned_and_only_its_start_is_judged(monkeypatch):
    monkeypatch.setattr(course, "MOST_STEPS", 20)
    monkeypatch.setattr(choices, "MOST_STEPS", 50)
    played = logged(seats=3, lasts=600)
    review = reviewed(played)
    found = review.course
    assert len(found.steps) < len(played.moves) / 3
    assert (found.steps[0], found.steps[-1]) == (0, len(played.moves) - 1)
    assert found.turning_points[0]
    assert all(it.step - 1 in found.steps for it in chain(*found.turning_points))
    assert review.verdict.stopped_at == 50
    assert all(it.step < 50 for it in review.verdict.choices)


def test_choices_are_a_persons_own_and_show_what_they_could_see():
    played = logged("no_mercy", 4, seed=5, people=2)
    verdict, before = reviewed(played).verdict, states(played)
    assert sorted(it.seat for it in verdict.choices) == [0, 0, 0, 1, 1, 1]
    assert verdict.stopped_at is None
    for choice in verdict.choices:
        seen = view(before[choice.step - 1], choice.seat)
        assert (choice.hand, choice.top, seen.turn) == (seen.hand, seen.top, choice.seat)
        assert len([it for it in seen.legal if isinstance(it, TurnAction)]) > 1
        assert advise(seen).action == choice.advice.action != choice.made
        assert choice.advice.instead_of == choice.made
        assert choice.advice.margin >= choices.CLEAR_MARGIN


@pytest.mark.parametrize("mode", ["normal", "no_mercy", "flip"])
def test_the_hard_bot_has_no_quarrel_with_itself(mode):
    assert reviewed(logged(mode, 2, people=2, level="hard")).verdict.choices == ()


def test_a_turn_that_timed_out_is_not_held_against_its_player():
    played = logged("no_mercy", 4, seed=5)
    first, *later = reviewed(played).verdict.choices
    played.moves[first.step].insert(0, ev.TimedOut(0))
    verdict = reviewed(played).verdict
    assert verdict.stopped_at is None
    assert first.step not in [it.step for it in verdict.choices]
    assert {it.step for it in later} <= {it.step for it in verdict.choices}


def test_nothing_is_judged_once_a_stand_in_has_taken_over():
    played = logged(seats=2, seed=1, level="random")
    assert reviewed(played).verdict.choices
    turns = [n + 1 for n, move in enumerate(played.moves) if move[-1] == ev.TurnBegan(0)]
    for step in turns[:2]:
        played.moves[step].insert(0, ev.TimedOut(0))
    verdict = reviewed(played).verdict
    assert (verdict.choices, verdict.stopped_at) == ((), None)


@pytest.mark.parametrize("mode", ["normal", "no_mercy", "flip"])
def test_a_log_that_breaks_the_rules_still_has_a_graph(mode):
    played = logged(mode, 3, seed=2)
    dealt = played.moves[0][0]
    hands = tuple(tuple(Random(0).sample(it, 2)) for it in dealt.hands)
    played.moves[0][0] = replace(dealt, hands=hands)
    assert min(map(len, fold(played.moves[0]).hands)) == 2
    review = reviewed(played)
    assert len(review.course.chances) == len(played.moves)
    assert review.verdict.stopped_at is not None
