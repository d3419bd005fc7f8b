"""Ranks, and the race's graph."""

from uno.clubs.model import Clubmate
from uno.clubs.standings import Total, racers, ranked, scale_for


def total(name, *figures):
    return Total(Clubmate(name, name, "fox", False), *figures)


def test_points_come_first_then_wins_and_equals_share_a_rank():
    totals = [total("new"), total("c", 3, 1, 50), total("b", 3, 2, 50), total("a", 1, 1, 90)]
    totals += [total("d", 9, 1, 50), total("e", 2, 0, 0)]
    ranks = [(rank, it.who.name) for rank, it in ranked(totals)]
    assert ranks == [(1, "a"), (2, "b"), (3, "c"), (3, "d"), (5, "e"), (6, "new")]


def test_the_race_has_the_leaders_and_always_the_reader():
    totals = [total(it, 1) for it in "abcdefgh"]
    drawn = ["".join(it.name for it in racers(totals, reader)) for reader in ("b", "h", None)]
    assert drawn == ["abcdef", "abcdeh", "abcdef"]


def test_the_graphs_scale():
    assert [scale_for(it) for it in (0, 7, 85, 272, 999, 12_345)] == [2, 8, 86, 280, 1000, 14_000]
