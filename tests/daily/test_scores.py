"""The order of daily results, and streaks of days."""

from collections import Counter

import pytest

from uno.daily.scores import Score, ScoreBand, compare
from uno.daily.streaks import RunOfDays, Streak, streak
from uno.engine.position import Standing

PAR = Score(1, turns=9, points=40)
BEST_FIRST = [
    Score(1, turns=8, points=1),
    PAR,
    Score(1, turns=200_000, points=900),
    Score(2, turns=30, points=0),
    Score(2, turns=3, points=400),
    Score(3, turns=3, points=5),
    Score(3, turns=3, points=250, standing=Standing.KNOCKED_OUT),
    Score(2, turns=3, points=0, standing=Standing.LEFT),
]


def among(own, others):
    return compare(own, PAR, Counter(it.sort_key for it in [own, *others]), seats=3)


def test_place_comes_first_then_a_winners_turns_or_a_losers_points_and_leaving_is_last():
    keys = [it.sort_key for it in BEST_FIRST]
    assert keys == sorted(set(keys))


def test_a_result_is_compared_with_the_others_and_not_with_itself():
    found = among(PAR, BEST_FIRST)
    assert (found.better, found.level, found.worse, found.share_beaten) == (1, 1, 6, 0.75)
    assert list(found.groups.values()) == [3, 1, 2, 2, 1]
    assert found.own == ScoreBand(1, made_par=True)
    assert (among(PAR, []).others, among(PAR, []).share_beaten) == (0, 0)


def test_the_share_beaten_is_never_rounded_to_all_or_none():
    best, *_, worst = BEST_FIRST
    assert among(PAR, [best] + [worst] * 999).share_beaten == 0.99
    assert among(PAR, [best] * 999 + [worst]).share_beaten == 0.01


@pytest.mark.parametrize(
    ("spans", "expected"),
    [
        ([], Streak(0, 0)),
        ([(10, 10)], Streak(1, 1)),
        ([(1, 5), (8, 9)], Streak(2, 5)),
        ([(6, 8)], Streak(0, 3)),
        ([(10, 10), (3, 8), (4, 5), (9, 9)], Streak(8, 8)),
    ],
)
def test_a_streak_lasts_until_a_day_is_missed(spans, expected):
    assert streak([RunOfDays(*it) for it in spans], still_playable=10) == expected
