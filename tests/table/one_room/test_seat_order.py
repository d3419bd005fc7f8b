"""Sitting out, coming back, and the order of seats."""

import pytest

from tests.support.night import MINUTE, Night
from uno.table import commands as cmd
from uno.table.model import Status
from uno.table.view import listing


def dealt_to(night):
    return "".join(night.table.member(it.member).player or "*" for it in night.table.lineup)


def test_someone_who_came_to_watch_is_dealt_in_only_when_they_ask():
    night = Night("AB").watch("W").deal()
    assert (dealt_to(night), listing(night.table).seated) == ("AB", 2)
    night.do(cmd.SitOut("W", False))
    assert night.seated == "AB"
    assert dealt_to(night.finish().deal()) == "ABW"


def test_sitting_out_starts_at_the_next_deal_and_keeps_the_place_and_the_score():
    night = Night("ABCD").deal().do(cmd.SitOut("B", True))
    assert night.seated == "ABCD"
    assert dealt_to(night.finish(1).deal()) == "ACD"
    night.finish().do(cmd.SitOut("B", False)).deal()
    assert (dealt_to(night), night["B"].score) == ("ABCD", 6)


def test_a_host_who_sits_out_still_runs_the_table():
    night = Night().do(cmd.SitOut("A", True)).deal().do(cmd.Pause("A"))
    assert (night.host, dealt_to(night), night.status) == ("A", "BC", Status.PAUSED)


def test_a_sitter_does_not_count_towards_a_round():
    night = Night("AB").do(cmd.SitOut("B", True))
    assert night.refusal(cmd.Start("A")).startswith("A round needs two players")


def test_a_sitters_seat_goes_to_whoever_was_waiting_for_one():
    night = Night("ABCDEFGHIJK").do(cmd.SitOut("B", True), cmd.SitOut("B", False))
    assert night.seated == "ACDEFGHIJK"


def test_a_player_on_a_break_keeps_their_place_but_a_mere_watcher_does_not():
    night = Night().watch("W").deal().finish().do(cmd.SitOut("B", True)).vanish("BW")
    assert [it.player for it in night.wait(30 * MINUTE).table.people] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("who", "place", "order"),
    [("D", 1, "DABC"), ("A", 4, "BCDA"), ("B", 3, "ACBD"), ("B", 2, "ABCD")],
)
def test_the_host_moves_a_seat_and_the_deal_follows(who, place, order):
    night = Night("ABCD").watch("W")
    night.do(cmd.Reseat("A", night[who].id, place)).deal()
    assert (dealt_to(night), night.host) == (order, "A")


def test_a_shuffle_always_changes_the_order_and_can_give_any_other():
    orders = {Night(seed=seed).do(cmd.ShuffleSeats("A")).seated for seed in range(40)}
    assert orders == {"ACB", "BAC", "BCA", "CAB", "CBA"}
    assert Night("A").do(cmd.ShuffleSeats("A")).seated == "A"


def test_a_move_that_cannot_be_made_is_refused():
    night = Night().watch("W")
    b, w = night["B"].id, night["W"].id
    for place in (0, 4):
        assert night.refusal(cmd.Reseat("A", b, place)) == "Choose a place from 1 to 3."
    assert night.refusal(cmd.Reseat("A", w, 1)).startswith("That player is watching")
    for command in (cmd.Reseat("B", b, 1), cmd.ShuffleSeats("B")):
        assert night.refusal(command) == "Only the host can do that."
    assert night.deal().refusal(cmd.ShuffleSeats("A")).startswith("That has to wait")


def test_the_table_passes_to_whoever_came_first_wherever_they_now_sit():
    night = Night()
    assert night.do(cmd.Reseat("A", night["C"].id, 1), cmd.Leave("A")).host == "B"
