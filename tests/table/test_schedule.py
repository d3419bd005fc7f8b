"""A table with no host, which plays one round against the clock for a tournament."""

import pytest

from tests.support.night import MINUTE, REDS, SPARE, Night
from tests.support.process import arranged
from uno.engine.rules import Mode
from uno.table import commands as cmd
from uno.table.apply import open_scheduled
from uno.table.model import Options, Outage, Parent, Person, Schedule, Status, Table


def heat(*hands, here="ABC", final=False, minutes=8):
    night = Night()
    schedule = Schedule(1, final, minutes * MINUTE, night.now)
    options, parent = Options(Mode.NORMAL, turn_seconds=0), Parent("/e/CODE", tournament="id")
    blank = Table("id", "CODE", options, parent=parent, schedule=schedule)
    night.table = open_scheduled(blank, [Person(it, it) for it in "ABC"], night.step())
    if hands:
        night.table = arranged(night.table, hands, night.step())
    return night.do(*map(cmd.Appear, here))


def places(night):
    return [it.place for it in night.table.result.placings]


def orders(number, paused=False, dropped=(), stop=False):
    return cmd.Obey(number, paused, dropped, stop)


def test_stand_ins_wait_for_the_players_and_then_finish_the_round_without_them():
    night = heat(here="", minutes=60)
    assert (night.seated, night.sizes) == ("ABC", [7, 7, 7])
    dealt = night.table.round
    assert night.wait(19).table.round == dealt
    assert not night.wait(30 * MINUTE).table.result.out_of_time
    assert night.status is Status.CLOSED


def test_nobody_has_a_hosts_powers_before_or_after_the_end():
    night = heat(REDS, SPARE, SPARE).join("W")
    tried = [cmd.Start, cmd.Pause, cmd.Resume, cmd.AddBot, cmd.Configure, cmd.ShuffleSeats]
    for _ in range(2):
        for player in "ABCW":
            commands = [it(player) for it in tried]
            commands += [cmd.Remove(player, 2), cmd.HandOver(player, 2), cmd.Help(player, 1, True)]
            commands += [cmd.Lock(player, True), cmd.SitOut(player, player != "W")]
            assert all("tournament runs" in night.refusal(it) for it in commands)
            assert not night.view(player).powers
        assert (night.seated, night.table.host) == ("ABC", 0)
        night.wait(8 * MINUTE)


def test_when_time_runs_out_places_go_by_the_points_in_hand():
    night = heat("wild", "red-1 red-2 red-3", "blue-9").wait(8 * MINUTE - 1)
    assert night.status is Status.PLAYING
    assert places(night.wait(1)) == [3, 1, 2]
    assert (night.table.result.winners, night.table.result.out_of_time) == ([1], True)


@pytest.mark.parametrize(("final", "expected"), [(False, [3, 1, 1]), (True, [3, 1, 2])])
def test_a_tie_on_time_is_shared_except_in_the_final(final, expected):
    assert places(heat("wild", "red-3", "red-1 red-2", final=final).wait(8 * MINUTE)) == expected


def test_no_place_in_a_final_is_shared():
    assert places(heat("red-1", "blue-2", "green-2", final=True).play("A red-1")) == [1, 2, 3]


def test_going_out_beats_a_hand_that_is_worth_nothing():
    assert places(heat("red-1", "blue-0", "blue-2").play("A red-1")) == [1, 2, 3]


def test_neither_a_pause_nor_an_outage_uses_up_the_rounds_time():
    night = heat(REDS, SPARE, SPARE).wait(MINUTE).do(orders(1, paused=True)).wait(10 * MINUTE)
    assert "tournament runs" in night.refusal(cmd.Resume("A"))
    assert night.view("A").time_left.seconds == 7 * MINUTE
    night.do(orders(2))
    night.now += 20 * MINUTE
    night.do(cmd.Tick(), outages=[Outage(night.now - 20 * MINUTE, night.now)])
    assert night.wait(7 * MINUTE - 1).status is Status.PLAYING
    assert night.wait(1).status is Status.OVER


def test_orders_that_arrive_late_do_nothing():
    assert heat().do(orders(2), orders(1, paused=True)).status is Status.PLAYING


def test_those_who_are_dropped_come_last_even_during_a_pause():
    night = heat(REDS, SPARE, SPARE).do(orders(1, paused=True, dropped=(0, 1, 2)))
    assert (night.status, places(night)) == (Status.OVER, [2, 2, 1])
