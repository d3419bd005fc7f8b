"""A round's log, played through the rules again."""

from collections import Counter
from dataclasses import replace
from typing import get_args

import pytest

from tests.support.night import Night
from tests.support.whole_rounds import played_out
from uno.engine import events as ev
from uno.engine.actions import Action, Draw
from uno.engine.cards import FACES, Card
from uno.engine.rules import HouseRule
from uno.engine.shuffling import SeededShuffler
from uno.review.rerun import MismatchError, rerun


def shuffler(night):
    return SeededShuffler(bytes.fromhex(night.table.seed))


def problem(night, log):
    with pytest.raises(MismatchError) as mismatch:
        list(rerun(night.table.round.rules, log, shuffler(night)))
    return str(mismatch.value)


@pytest.fixture
def one_draw():
    night = Night("AB").deal()
    return night.play(f"{night.turn} draw")


def test_any_round_at_a_table_reruns_to_the_same_end_with_its_seed_or_without():
    seen = Counter()
    for seed in range(36):
        night = played_out(seed)
        log, end = night.log, night.table.round
        decisions = list(rerun(end.rules, log, shuffler(night)))
        assert decisions == list(rerun(end.rules, log))
        assert decisions[-1].after == end
        assert [it.before for it in decisions[1:]] == [it.after for it in decisions[:-1]]
        seen.update([*map(type, log), *night.table.options.house_rules])
        seen.update(
            type(it.action) if it.action else ("no action", type(log[it.start])) for it in decisions
        )
    unchosen = [("no action", it) for it in (ev.Left, ev.TimedOut, ev.Won)]
    everything = [*get_args(ev.Event), *get_args(Action), *HouseRule, *unchosen]
    assert [it for it in everything if not seen[it]] == []


def test_a_decision_says_who_did_what_and_where_in_the_log(one_draw):
    (decision,) = rerun(one_draw.table.round.rules, one_draw.log)
    assert (decision.seat, decision.action) == (one_draw.table.first_seat, Draw())
    assert decision.start == 2
    assert decision.after == one_draw.table.round


def test_a_fault_is_not_met_until_its_decision_is_asked_for(one_draw):
    decisions = rerun(one_draw.table.round.rules, [*one_draw.log, ev.Reversed()])
    assert next(decisions).action == Draw()
    with pytest.raises(MismatchError, match=r"\(Reversed\) follows from no move") as mismatch:
        next(decisions)
    assert mismatch.value.index == len(one_draw.log)


def test_a_mismatch_names_the_event_and_the_card(one_draw):
    dealt, began, drew, *rest = one_draw.log
    other = Card(FACES["pink-1"])
    assert problem(one_draw, [dealt, began, replace(drew, cards=(other,)), *rest]) == (
        f"Event 3 (Drew) has pink-1 for cards[0], but should have {drew.cards[0].face.name}."
    )
    short = replace(dealt, hands=(dealt.hands[0], dealt.hands[1][:6]))
    assert "Event 1 (Dealt) has nothing for hands[1][6]" in problem(one_draw, [short, began])


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (ev.Called(0), "Event 3 (Called) is against the rules at that point."),
        (ev.Caught(0, 99), "Event 3 (Caught) is against the rules at that point."),
        (ev.Left(2, ()), "Event 3 names a seat that is not at the table."),
        (ev.Passed(-1), "Event 3 names a seat that is not at the table."),
        (ev.Reshuffled(()), "Event 3 is Reshuffled, but should be Drew."),
    ],
)
def test_what_the_rules_do_not_allow_is_a_mismatch(one_draw, event, words):
    assert problem(one_draw, [*one_draw.log[:2], event]) == words


def test_a_log_starts_with_a_deal_and_a_turn_and_stops_at_the_win():
    night = played_out(1, most_moves=5)
    dealt = night.log[0]
    assert problem(night, []) == "Event 1 should be the deal."
    assert problem(night, [dealt]) == "Event 2 should begin the first turn."
    assert "not at the table" in problem(night, [dealt, ev.TurnBegan(10)])
    assert "deals 16 hands" in problem(night, [replace(dealt, hands=dealt.hands[:1] * 16)])
    assert "after the end" in problem(night, [*night.log, ev.TimedOut(0)])


def test_with_no_seed_a_shuffle_may_have_any_order_but_only_its_own_cards():
    night = Night("ABC").deal()
    hand = night.table.round.position.hands[seat := (night.table.first_seat + 1) % 3]
    rules = night.table.round.rules
    (left,) = rerun(rules, [*night.log, ev.Left(seat, hand[::-1])])
    assert left.after.position.draw_pile[:7] == hand[::-1]
    with pytest.raises(MismatchError, match="has pink-1 for cards"):
        list(rerun(rules, [*night.log, ev.Left(seat, (Card(FACES["pink-1"]), *hand[1:]))]))
