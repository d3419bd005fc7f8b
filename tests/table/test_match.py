"""Scores across rounds, and bots under house rules."""

import pytest

from tests.support.night import SPARE, Night
from uno.engine.history import Kind
from uno.table import commands as cmd
from uno.table.model import Person


def scores(night):
    return {it.player: it.score for it in night.table.members}


def test_with_no_target_the_tally_runs_all_evening():
    night = Night().deal().finish(0).deal().finish(1).deal().finish(0)
    assert (scores(night), night.table.champion) == ({"A": 8, "B": 4, "C": 0}, None)


def test_reaching_the_target_wins_the_match_and_the_next_deal_starts_a_new_one():
    night = Night(target_score=8).deal().finish(1)
    assert night.table.champion is None
    night.deal().finish(1)
    assert (night.table.champion, scores(night)["B"]) == (night["B"].id, 8)
    night.deal()
    assert (night.table.champion, set(scores(night).values())) == (None, {0})


def test_a_newcomer_starts_at_nought_and_a_returning_player_keeps_their_score():
    night = Night(target_score=500).deal().finish(1).do(cmd.Leave("B")).join("DB")
    assert scores(night) == {"A": 0, "C": 0, "D": 0, "B": 4}


def test_a_score_left_behind_does_not_outlast_its_match():
    night = Night(target_score=5).deal().finish(1).do(cmd.Leave("B"))
    night.deal().finish(0).deal().finish(0).deal().finish(0).deal().join("B")
    assert scores(night)["B"] == 0


@pytest.mark.parametrize(
    ("old", "new", "kept"), [(0, 500, 0), (500, 4, 0), (500, 300, 4), (500, 0, 4)]
)
def test_a_new_target_keeps_the_scores_only_within_a_match_that_is_still_open(old, new, kept):
    night = Night(target_score=old).deal().finish(0).do(cmd.Configure("A", target_score=new))
    assert night.view("A").new_match == (not kept)
    assert scores(night.deal())["A"] == kept


def test_a_mistyped_target_can_be_put_right_before_the_deal():
    night = Night(target_score=500).deal().finish(0).do(cmd.Configure("A", target_score=3))
    assert scores(night.do(cmd.Configure("A", target_score=300)).deal())["A"] == 4


def test_a_guest_who_leaves_and_comes_back_signed_in_has_their_score():
    night = Night().deal().finish(1).do(cmd.Leave("B"))
    assert night.do(cmd.Join(Person("Z", "Z", account=True), formerly=("B",)))["Z"].score == 4


@pytest.mark.parametrize(("target", "kept"), [(500, 4), (0, 4), (4, 0), (3, 0)])
def test_raising_the_target_after_a_match_lets_it_go_on(target, kept):
    night = Night(target_score=4).deal().finish(0).do(cmd.Configure("A", target_score=target))
    assert night.table.result.won_match
    assert scores(night.deal())["A"] == kept


def test_places_go_to_the_winner_then_by_points_then_to_late_knockouts_then_to_leavers():
    doomed = " ".join(["blue-1"] * 24)
    night = Night("ABCDEFG", mode="no_mercy")
    night.deal(doomed, doomed, "red-1", "blue-2", "blue-9", "green-2", "blue-1")
    night.do(cmd.Leave("G")).play("A draw", "B draw", "C red-1")
    assert [it.place for it in night.table.result.placings] == [6, 5, 1, 2, 4, 2, 7]


def test_a_bot_sometimes_jumps_in_but_only_after_a_pause():
    jumped = []
    for seed in range(20):
        night = Night("A", bots=1, seed=seed).deal(SPARE, f"red-5 {SPARE}", rules=["jump_in"])
        assert night.wait(1).sizes == [5, 6]
        jumped.append(Kind.JUMPED_IN in {it.kind for it in night.wait(1).table.round.recent})
    assert 5 < sum(jumped) < 20


@pytest.mark.parametrize(("rest", "ever"), [(SPARE, True), ("blue-1 blue-2", False)])
def test_a_bot_challenges_a_big_hand_now_and_then_and_a_small_one_never(rest, ever):
    challenged = []
    for seed in range(20):
        night = Night("A", bots=1, seed=seed).deal(f"wild-draw4 {rest}", SPARE, rules=["challenge"])
        challenged.append(night.play("A wild-draw4 red").wait(2).sizes[1] == 11)
    assert (any(challenged), all(challenged)) == (ever, False)
