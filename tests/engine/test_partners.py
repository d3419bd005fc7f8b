"""Partners: A with C and B with D at four seats, and A with D at six."""

from random import Random

import pytest

from tests.support.positions import A, B, C, D, act, hand, many, names, offered, position, refusal
from uno.engine.deal import deal
from uno.engine.refusal import RefusedError
from uno.engine.rules import HouseRule, Mode, rules_for
from uno.engine.state import Over
from uno.engine.view import view

FOUR = ["red-1 red-2", "blue-2 wild", "green-9 green-skip", "yellow-3"]
FULL = many("blue-1", 24)


def paired(hands=FOUR, *more, **details):
    return position(hands, rules=["partners", *more], **details)


@pytest.mark.parametrize("seats", [4, 6, 8, 10])
def test_partners_sit_opposite(seats):
    state = paired(["red-1"] * seats)
    assert {abs(state.partner_of(it) - it) for it in range(seats)} == {seats // 2}


@pytest.mark.parametrize("rule", [HouseRule.PARTNERS, HouseRule.OPEN_PARTNERS])
@pytest.mark.parametrize("seats", [2, 3, 5, 7, 9])
def test_a_table_that_makes_no_two_pairs_is_refused(seats, rule):
    with pytest.raises(RefusedError, match=f"4, 6, 8 or 10 players, not {seats}. Add a bot"):
        deal(rules_for(Mode.NORMAL, [rule]), seats, 0, Random(0))


def test_going_out_scores_the_other_teams_hands_and_not_the_partners():
    state = paired(["red-1", "blue-2", "wild", "blue-3", "blue-4", "blue-skip"])
    assert act(state, "A red-1").phase == Over(A, 2 + 50 + 4 + 20)


def test_only_the_other_teams_can_catch():
    state = act(paired(), "A red-1")
    assert ["catch A" in offered(state, it) for it in (B, C, D)] == [True, False, True]
    assert refusal(state, "C catch A") == "You cannot catch your partner."
    assert refusal(state, "C catch B") == "There is nobody to catch now."


def test_a_seven_may_swap_with_the_partner():
    state = act(paired(["red-7 red-1 red-2", *FOUR[1:]], "seven_zero"), "A red-7 C")
    assert (hand(state, A), hand(state, C)) == (FOUR[C], "red-1 red-2")


def test_a_team_plays_on_until_both_have_gone():
    state = act(paired(), "B leave", "C leave")
    assert state.position.playing == [A, D]
    assert act(paired(), "B leave", "D leave").phase == Over(A, 0)


def test_a_team_is_out_when_one_is_knocked_out_and_the_other_has_left():
    state = act(paired(["red-1", FULL, "red-2", "red-3"], mode="no_mercy", turn=B), "B draw")
    assert state.position.turn == C
    assert act(state, "D leave").phase == Over(A, 250)


def test_the_winners_own_knockout_is_worth_nothing():
    state = paired(["red-1", "blue-2", FULL, "red-3 red-4 red-6"], mode="no_mercy", turn=C)
    assert act(state, "C draw", "D red-3", "A red-1").phase == Over(A, 2 + 4 + 6)


@pytest.mark.parametrize(("rule", "seen"), [("partners", ""), ("open_partners", FOUR[C])])
def test_only_an_open_partners_hand_is_shown(rule, seen):
    state = position(FOUR, rules=[rule])
    assert view(state, A).partner == C
    assert [names(it.shown) for it in view(state, A).seats] == ["", "", seen, ""]
    for outsider in (view(state, None), view(act(state, "A leave"), A)):
        assert not any(it.shown for it in outsider.seats)
