"""A tournament's course: breaks, pauses, comings and goings, and its tie-breaks."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tests.support.field import Field
from uno.engine.refusal import InvalidError, RefusedError
from uno.engine.rules import HouseRule
from uno.storage import codec
from uno.storage.formats import FORMAT
from uno.table.model import Outage, Person
from uno.tournaments import commands as cmd
from uno.tournaments.heats import orders
from uno.tournaments.model import Bout, Finish, Heat, Terms
from uno.tournaments.terms import checked, longest_minutes


def test_it_takes_from_4_to_200():
    assert "at least 4" in Field(3).refusal(cmd.Begin("boss"))
    assert "full, with 200" in Field(200).refusal(cmd.Enter(Person("late", "Late")))


@pytest.mark.parametrize(
    "wrong",
    [{"heats": 0}, {"heats": 11}, {"minutes": 0}, {"minutes": 61}, {"turn_seconds": 7},
     {"house_rules": (HouseRule.PARTNERS,)}, {"house_rules": (HouseRule.OPEN_PARTNERS,)}],
)  # fmt: skip
def test_terms_that_it_cannot_be_played_on(wrong):
    with pytest.raises(InvalidError):
        checked(Terms(**wrong))


def test_the_longest_that_it_can_take():
    assert [longest_minutes(it) for it in (Terms(), Terms(heats=1, minutes=5))] == [33, 11]


@pytest.mark.parametrize(
    "command",
    [cmd.Begin("p1"), cmd.EndBreak("p1"), cmd.Hold("p1", True), cmd.Disqualify("p1", 2),
     cmd.End("p1"), cmd.SetTerms("p1", Terms())],
)  # fmt: skip
def test_no_entrant_has_the_organisers_powers(command):
    assert Field(4).refusal(command) == "Only the organiser can do that."


def test_the_next_heat_starts_twenty_seconds_after_the_last_table_ends():
    field = Field(8).start()
    first, second = field.tournament.in_play
    field.finish(first, [1, 2, 3, 4]).wait(100)
    assert "no break" in field.refusal(cmd.EndBreak("boss"))
    assert field.finish(second, [1, 2, 3, 4]).wait(19).tournament.in_a_break
    assert len(field.wait(1).tournament.heats) == 2


def test_a_result_that_comes_twice_counts_once():
    field = Field(8).start()
    bout = field.tournament.in_play[0]
    once = field.finish(bout, [1, 2, 3, 4]).tournament
    assert field.finish(bout, [4, 3, 2, 1]).tournament is once


def test_neither_a_pause_nor_an_outage_uses_up_the_break():
    field = Field(4).start().play_heat().wait(5).do(cmd.Hold("boss", True))
    field.wait(300).do(cmd.Hold("boss", False)).wait(5)
    field.now += 500
    field.do(cmd.Advance(), outages=[Outage(field.now - 500, field.now)])
    assert field.wait(9).tournament.in_a_break
    assert not field.wait(1).tournament.in_a_break


def test_a_pause_ends_by_itself_after_fifteen_minutes():
    field = Field(4).start().do(cmd.Hold("boss", True)).wait(15 * 60 - 1)
    assert [it.paused for it in orders(field.tournament).values()] == [True]
    assert [it.paused for it in orders(field.wait(1).tournament).values()] == [False]


def test_a_latecomer_joins_the_next_heat_until_the_last_has_begun():
    field = Field(4, heats=2).start().enter("late")
    assert field.seated == [1, 2, 3, 4]
    assert field.play_heat().wait(20).seated == [1, 2, 3, 4, 5]
    assert "too late" in field.refusal(cmd.Enter(Person("later", "Later")))


def test_a_leaver_is_dropped_but_keeps_their_points_and_can_come_back():
    field = Field(5).start().play_heat()
    best = field.ranks[0]
    field.do(cmd.Withdraw(best.entry.player)).wait(20)
    assert best.entry.number not in field.seated
    assert field.ranks[0].points == best.points
    assert best.entry.number in field.enter(best.entry.player).play_heat().wait(20).seated


def test_someone_who_is_removed_leaves_their_table_and_the_standings_for_good():
    field = Field(5).start().do(cmd.Disqualify("boss", 3))
    (bout,), (told,) = field.tournament.in_play, orders(field.tournament).values()
    assert told.dropped == (bout.entries.index(3),)
    assert 3 not in [it.entry.number for it in field.play_heat().ranks]
    field.do(cmd.Become("p3", Person("account", "Back", account=True)))
    assert "removed you" in field.refusal(cmd.Enter(Person("account", "Back", account=True)))


@pytest.mark.parametrize(("staying", "finalists"), [(2, 2), (1, 0), (0, 0)])
def test_with_too_few_left_it_goes_straight_to_its_end(staying, finalists):
    field = Field(4).start().play_heat()
    field.do(*(cmd.Withdraw(f"p{it}") for it in range(staying + 1, 5))).wait(20)
    assert len(field.seated) == finalists
    assert field.play_heat().tournament.over
    assert (field.champion is not None) == bool(staying)


def test_ending_it_stops_its_tables_and_crowns_nobody():
    field = Field(4).start().play_heat().wait(20).do(cmd.End("boss"))
    before = field.ranks
    assert [it.stop for it in orders(field.tournament).values()] == [True]
    assert (field.play_heat().ranks, field.champion) == (before, None)


def test_a_table_that_closed_without_a_result_is_a_tie():
    field = Field(4).start()
    field.do(cmd.Advance(frozenset([field.tournament.in_play[0].table_id])))
    assert [(it.points, it.wins) for it in field.ranks] == [(12, 0)] * 4


def test_each_tie_break_decides_in_its_turn():
    def bout(*entries, held=(0, 5, 9)):
        finishes = (Finish(place, place == 1, it) for place, it in enumerate(held, start=1))
        return Bout("", "", entries, tuple(finishes))

    field = Field(6)
    first = Heat((bout(1, 2, 3), bout(4, 5, 6, held=(0, 4, 9))))
    field.tournament = replace(field.tournament, heats=(first,))
    assert [it.entry.number for it in field.ranks][2:4] == [5, 2]
    field.tournament = replace(
        field.tournament, heats=(first, Heat((bout(3, 2, 4), bout(1, 6, 5))))
    )
    figures = [(it.entry.number, it.points, it.wins, it.opposition) for it in field.ranks]
    assert figures[1:4] == [(3, 24, 1, 36), (4, 24, 1, 12), (2, 24, 0, 36)]


def test_namesakes_are_told_apart_and_an_entry_follows_a_sign_in():
    field = Field(0).enter("a", "Sam").enter("b", " sam").enter("c", "Sam")
    field.do(cmd.Become("b", Person("account", "Samira", account=True)))
    field.do(cmd.Become("c", Person("account", "Samira", account=True)))
    assert [(it.player, it.name) for it in field.tournament.field] == [
        ("a", "Sam"),
        ("account", "Samira"),
    ]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_anyone_does_it_ends_by_itself_and_can_be_stored(seed):
    rng = Random(seed)
    field = Field(rng.randint(4, 14), seed).start()
    for _ in range(40):
        someone = rng.randint(1, 16)
        command = rng.choice(
            [cmd.Enter(Person(f"p{someone}", "Sam")), cmd.Withdraw(f"p{someone}", someone == 1),
             cmd.Disqualify("boss", someone * 2), cmd.Hold("boss", rng.random() < 0.5),
             cmd.EndBreak("boss")]
        )  # fmt: skip
        with suppress(RefusedError):
            field.do(command).wait(rng.choice([0, 5]))
        if rng.random() < 0.08:
            field.play_heat()
        assert len(set(field.seated)) == len(field.seated)
        assert codec.decode_tournament(codec.dumps(field.tournament), FORMAT) == field.tournament
    for _ in range(5):
        field.play_heat().wait(16 * 60)
    assert field.tournament.over
