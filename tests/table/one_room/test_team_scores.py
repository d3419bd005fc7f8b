"""Partners at a table: their scores, places and seats. At four, A is with C."""

import pytest

from tests.support.night import REDS, SPARE, Night
from tests.support.positions import many
from tests.support.screens import screen, texts
from uno.engine.rules import HouseRule
from uno.table import commands as cmd
from uno.table.model import Person, Ranking

PARTNERS = (HouseRule.PARTNERS,)


def paired(people="ABCD", **options):
    return Night(people, house_rules=PARTNERS, **options)


def scores(night):
    return [it.score for it in night.table.seated]


def places(night):
    return [it.place for it in night.table.result.placings]


@pytest.mark.parametrize(("people", "bots"), [("A", 3), ("AB", 2), ("ABC", 1), ("ABCDEFGHI", 1)])
def test_an_odd_table_is_refused_with_the_reason_and_offered_a_bot(people, bots):
    night = paired(people)
    for seats in range(len(people), len(people) + bots):
        reason = f"Partners takes 4, 6, 8 or 10 players, not {seats}. Add a bot."
        assert night.refusal(cmd.Start("A")) == reason
        assert texts(screen(night, "A"), '#next [action$="/bots"] button') == ["Add a bot"]
        night.do(cmd.AddBot("A"))
    assert night.deal().table.running


def test_both_partners_win_score_and_take_the_match():
    night = paired(target_score=8).deal().finish(0)
    assert (scores(night), places(night), night.table.result.won_match) == (
        [4, 0, 4, 0],
        [1, 2, 1, 2],
        False,
    )
    night.deal().finish(2)
    assert [texts(screen(night, it), "#status strong") for it in "ACB"] == [
        ["You and C win the match!"],
        ["You and A win the match!"],
        ["C and A win the match"],
    ]
    assert [texts(it, "b") for it in screen(night, "B").select(".podium li")] == [
        ["A", "C"],
        ["B", "D"],
    ]
    assert scores(night.deal()) == [0] * 4


def test_teams_are_placed_by_both_hands_together():
    hands = ["red-1", "blue-1", "blue-4", "wild", "blue-9", "blue-4"]
    night = paired("ABCDEF").deal(*hands, rules=PARTNERS).play("A red-1")
    assert places(night) == [1, 3, 2, 1, 3, 2]


def test_a_partner_who_was_knocked_out_wins_and_one_who_left_does_not():
    hands = ["red-1", "blue-2", many("blue-1", 24), "red-3 red-4 red-6"]
    night = paired(mode="no_mercy").deal(*hands, turn=2, rules=PARTNERS).play("C draw")
    assert "A can still win it for you both." in texts(screen(night, "C"), "#notice")[0]
    assert scores(night.play("D red-3", "A red-1")) == [12, 0, 12, 0]
    night = paired().deal("red-1", SPARE, SPARE, SPARE, rules=PARTNERS)
    night.do(cmd.Leave("C")).play("A red-1")
    assert (night.table.result.winners, places(night)) == ([0], [1, 2, 3, 2])


def test_a_bot_never_catches_its_partner():
    for seed in range(20):
        night = paired("AB", bots=1, seed=seed).join("D")
        night.deal("red-1 red-2", SPARE, REDS, SPARE, rules=PARTNERS).play("A red-1")
        assert night.table.clock.catch is None


def test_a_round_of_partners_is_not_ranked():
    night = paired()
    night.do(*(cmd.SignIn(it, Person(it, it, account=True)) for it in "ABCD"))
    result = night.deal().finish().table.result
    assert (result.ranking, any(it.ranked for it in result.placings)) == (Ranking.PARTNERS, False)


def test_a_new_partner_takes_the_empty_seat_and_the_teams_score():
    night = paired(target_score=500).deal().finish(1).do(cmd.Leave("B"), cmd.AddBot("A"))
    assert not night.view("A").new_match
    assert (night.deal().seated, scores(night)) == ("A*CD", [0, 4, 0, 4])


@pytest.mark.parametrize(
    ("people", "go", "come", "order"),
    [
        ("ABCD", "", "EF", "ABECDF"),
        ("ABCD", "BD", "EF", "AECF"),
        ("ABCDEF", "BE", "", "ACDF"),
        ("ABCDEF", "BC", "", "AFDE"),
        ("ABCDEF", "C", "G", "ABGDEF"),
    ],
)
def test_pairs_stay_opposite_as_others_come_and_go(people, go, come, order):
    night = paired(people).deal().finish().do(*map(cmd.Leave, go)).join(come)
    assert night.seated == order


def test_players_who_sit_out_and_think_better_of_it_have_their_partners_back():
    night = paired("ABCDEF").deal().finish()
    night.do(*(cmd.SitOut(it, on) for on in (True, False) for it in "BC"))
    assert night.seated == "ABCDEF"


def test_the_host_is_offered_to_remove_the_bot_that_stood_in_for_a_sitter():
    night = paired().deal().finish().do(cmd.SitOut("B", True), cmd.AddBot("A")).deal().finish()
    (offer,) = screen(night.do(cmd.SitOut("B", False)), "A").select(
        '#next [action$="/kick"] button'
    )
    assert night.do(cmd.Remove("A", int(offer["value"]))).seated == "ABCD"


def test_an_order_that_the_host_chose_is_not_undone_by_a_newcomer():
    night = paired().deal().finish()
    assert night.do(cmd.Reseat("A", night["C"].id, 2)).join("EF").seated == "ACBDEF"


def test_a_seat_that_is_emptied_in_a_round_goes_to_whoever_was_watching():
    night = paired().deal("red-1", SPARE, SPARE, SPARE, rules=PARTNERS).join("W")
    assert night.do(cmd.Leave("B")).play("A red-1").seated == "AWCD"


def test_splitting_a_pair_starts_a_new_match_but_leaves_an_evenings_tally():
    for target, kept in ((500, [0, 0, 0, 0]), (0, [4, 4, 0, 0])):
        night = paired(target_score=target).deal().finish()
        night.do(cmd.Reseat("A", night["C"].id, 2))
        warning = ["New teams: the match starts again at 0"] if target else []
        assert texts(screen(night, "D"), "#since li") == [*warning, "A A + B", "B C + D"]
        assert texts(screen(night, "A"), "#seat-order .problem") == warning
        assert (night.view("A").new_match, scores(night.deal())) == (bool(target), kept)


def test_turning_the_whole_table_round_keeps_the_match():
    night = paired(target_score=500).deal().finish()
    assert scores(night.do(cmd.Reseat("A", night["A"].id, 4)).deal()) == [0, 4, 0, 4]


def test_teams_are_lettered_at_the_seats_and_share_a_row_of_the_scores():
    soup = screen(paired(target_score=500).deal().finish().deal(), "B")
    assert texts(soup, ".seat .team, #my-seat .team") == ["A", "B", "A", "B"]
    assert texts(soup, ".seat.partner b") == ["D"]
    assert [len(it.select("[data-avatar]")) for it in soup.select("#scores .two")] == [2, 2]
