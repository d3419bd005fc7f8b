"""Tables and points, for every number of entrants."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from tests.support.field import Field
from uno.tournaments.pairing import meetings, split, table_sizes
from uno.tournaments.points import points_for

EVERY_SIZE = range(4, 201)


def repeats(tables, met):
    return sum(met[pair] for table in tables for pair in combinations(table, 2))


@pytest.mark.parametrize("entrants", EVERY_SIZE)
def test_a_whole_tournament_seats_and_scores_everyone_fairly(entrants):
    field, seen = Field(entrants, seed=entrants).start(), []
    for heat in range(1, 4):
        tables = [it.entries for it in field.tournament.in_play]
        sizes = {len(it) for it in tables}
        assert sorted(it for table in tables for it in table) == list(range(1, entrants + 1))
        assert sizes <= {3, 4, 5}
        assert max(sizes) - min(sizes) <= 1
        if entrants >= 24:
            assert repeats(tables, meetings(seen)) == 0
        seen += tables
        ranks = field.play_heat().ranks
        assert sum(it.points for it in ranks) == 12 * entrants * heat
        keys = [(-it.points, -it.wins, -it.opposition, it.in_hand) for it in ranks]
        assert keys == sorted(keys)
        field.wait(20)
    (final,) = field.tournament.in_play
    assert final.entries == tuple(it.entry.number for it in ranks[:4])
    field.finish(final, [2, 4, 1, 3])
    assert field.champion == ranks[2].entry
    assert [it.entry for it in field.ranks] == [
        ranks[it].entry for it in (2, 0, 3, 1, *range(4, entrants))
    ]


@pytest.mark.parametrize("entrants", range(4, 41))
def test_no_swap_of_two_players_would_save_a_repeat(entrants):
    rng, seen = Random(entrants), []
    for _ in range(5):
        met = meetings(seen)
        tables = split(rng.sample(range(entrants), entrants), met)
        for one, other in combinations(tables, 2):
            for a, b in product(one, other):
                swapped = [[{a: b, b: a}.get(it, it) for it in table] for table in (one, other)]
                assert repeats(swapped, met) >= repeats([one, other], met)
        seen += tables


def test_players_sit_by_standing_and_only_move_next_door_to_avoid_a_repeat():
    order = list(range(12))
    assert split(order, Counter()) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]
    assert split(order, meetings([[0, 3]])) == [[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 10, 11]]


def test_the_first_heat_is_drawn_at_random():
    draws = {
        frozenset(frozenset(it.entries) for it in Field(12, seed).start().tournament.in_play)
        for seed in range(10)
    }
    assert len(draws) == 10


def test_three_who_are_left_still_make_a_table():
    assert [table_sizes(it) for it in (3, 5, 6, 7, 9)] == [[3], [5], [3, 3], [3, 4], [4, 5]]


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_every_way_to_finish_shares_out_twelve_points_a_seat(seats):
    for hands in product(range(seats), repeat=seats):
        places = [1 + sum(other < it for other in hands) for it in hands]
        points = points_for(places)
        assert sum(points) == 12 * seats
        for (place, own), (other, theirs) in combinations(zip(places, points, strict=True), 2):
            assert (place < other, place == other) == (own > theirs, own == theirs)


def test_the_points_of_each_place():
    assert points_for([1, 2, 3]) == [24, 12, 0]
    assert points_for([1, 2, 3, 4]) == [24, 16, 8, 0]
    assert points_for([1, 2, 3, 4, 5]) == [24, 18, 12, 6, 0]
    assert points_for([1, 2, 2, 4, 4]) == [24, 15, 15, 3, 3]
