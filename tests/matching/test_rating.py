"""The rules of ratings."""

import pytest

from uno.matching.rating import (
    HALF_LIFE_SECONDS,
    PROVISIONAL_ROUNDS,
    WORTH_OF_NEWCOMERS,
    WORTH_OF_ONE_OPPONENT,
    Finisher,
    Meetings,
    Rating,
    rate,
)

NEW = Rating()
SETTLED = Rating(25, 1.5, 100)


def wins_against(tables, theirs=SETTLED):
    """A new account's outcome at each of these tables of opponents."""
    rating, met, outcomes = NEW, {}, []
    for names in tables:
        others = [Finisher(it, theirs, 2) for it in names]
        outcomes.append(rate([Finisher("me", rating, 1, met=met), *others], 0)["me"])
        rating, met = outcomes[-1].rating, met | outcomes[-1].met
    return outcomes


def test_a_newcomer_is_on_the_scale_that_matching_reads_and_is_shown_1000():
    assert (NEW.mu, NEW.shown, NEW.provisional) == (25, 1000, True)


def test_one_account_alone_is_not_rated():
    assert rate([Finisher("a", NEW, 1)], 0) == {}


def test_each_place_earns_less_than_the_one_above_and_a_tie_earns_the_same():
    finishers = [Finisher(it, NEW, place) for it, place in zip("abcd", (1, 2, 2, 4), strict=True)]
    a, b, c, d = (it.rating.mu for it in rate(finishers, 0).values())
    assert a > b == pytest.approx(25) == c > d


@pytest.mark.parametrize("mine", [NEW, SETTLED, Rating(10, 8), Rating(40, 2)])
@pytest.mark.parametrize("theirs", [NEW, SETTLED, Rating(45, 1.5, 100)])
def test_a_win_never_lowers_the_number_shown_and_a_loss_never_raises_it(mine, theirs):
    won, lost = (
        rate([Finisher("me", mine, place), Finisher("them", theirs, 2)], 0)["me"].rating
        for place in (1, 3)
    )
    assert won.shown >= mine.shown >= lost.shown


def test_two_who_leave_both_lose():
    outcomes = rate([Finisher(it, NEW, 3, left=True) for it in "ab"], 0)
    assert [it.rating.shown < NEW.shown for it in outcomes.values()] == [True, True]


def test_one_opponent_counts_for_less_each_time_and_never_brings_a_place_on_the_board():
    outcomes = wins_against(["b"] * 200)
    assert [it.weight for it in outcomes[:3]] == [1, 0.75, 0.5625]
    assert sum(it.weight for it in outcomes) == pytest.approx(WORTH_OF_ONE_OPPONENT)
    assert outcomes[-1].rating.rounds == 3


def test_a_new_opponent_counts_in_full_beside_one_who_is_worn_out():
    *_, before, mixed = wins_against([*["b"] * 100, "bc"])
    alone = rate([Finisher("me", before.rating, 1), Finisher("c", SETTLED, 2)], 0)["me"]
    assert mixed.rating.mu == pytest.approx(alone.rating.mu)


@pytest.mark.parametrize("at_once", [1, 3])
def test_any_number_of_fresh_accounts_are_worth_a_few_rounds(at_once):
    tables = [[f"{number} {seat}" for seat in range(at_once)] for number in range(200)]
    outcomes = wins_against(tables, NEW)
    assert sum(it.weight for it in outcomes) * at_once == pytest.approx(WORTH_OF_NEWCOMERS)
    assert outcomes[-1].rating.shown < SETTLED.shown


def test_newcomers_who_meet_only_each_other_do_reach_the_board():
    outcomes = wins_against([[str(it)] for it in range(PROVISIONAL_ROUNDS)], NEW)
    assert [it.rating.rounds_to_go for it in outcomes[-2:]] == [1, 0]


def test_meetings_fade():
    me = Finisher("me", SETTLED, 1, met={"b": Meetings(WORTH_OF_ONE_OPPONENT, 0)})
    weights = [
        rate([me, Finisher("b", SETTLED, 2)], now)["me"].weight for now in (0, HALF_LIFE_SECONDS)
    ]
    assert weights == [0, 0.5]
