"""Stand-ins, kept seats, and tables that sleep."""

import pytest

from tests.support.night import DAY, MINUTE, REDS, Night
from tests.support.screens import screen
from uno.table import commands as cmd
from uno.table.deadlines import due_at
from uno.table.view import listing

TEN = "ABCDEFGHIJ"


@pytest.mark.parametrize("seconds", [0, 60])
def test_a_stand_in_plays_at_a_bots_pace_until_its_player_returns(seconds):
    night = Night("AB", turn_seconds=seconds).deal(REDS, REDS).vanish("B").play("A red-1")
    assert night.view("A").lineup[1].away
    assert (night.wait(0.5).turn, night.wait(1).turn) == ("B", "A")
    night.do(cmd.Appear("B")).play("A red-2").wait(50)
    assert (night.turn, night.sizes, night["B"].away) == ("B", [5, 6], False)


def test_two_timeouts_in_a_row_bring_the_stand_in_until_im_back():
    night = Night("AB", turn_seconds=15).deal(REDS, REDS).wait(15).play("B red-1")
    assert not night["A"].away
    night.wait(15).do(cmd.Appear("A")).play("B red-2")
    assert night.view("A").idle
    assert night.wait(2).turn == "B"
    night.do(cmd.ComeBack("A")).play("B red-3")
    assert night.wait(14).turn == "A"
    assert not night.wait(1)["A"].away


def test_a_move_between_two_timeouts_keeps_a_player_present():
    night = Night("AB", turn_seconds=15).deal(REDS, REDS).wait(15).play("B red-1")
    night.play(f"A {night.view('A').round.hand[0].name}", "B red-2").wait(15)
    assert (night.turn, night["A"].away) == ("B", False)


def test_anyone_seated_may_call_the_stand_in_after_a_minute():
    night = Night().deal(REDS, REDS, REDS).join("W").wait(MINUTE - 1)
    version = night.table.version
    assert "has taken a minute" in night.refusal(cmd.CallStandIn("C"))
    assert night.wait(1).table.version == version + 1
    assert night.refusal(cmd.CallStandIn("W")) == "You are watching this round."
    assert night.refusal(cmd.CallStandIn("A")) == "It is your own turn."
    assert night.do(cmd.CallStandIn("C")).sizes == [6, 7, 7]
    assert "has taken a minute" in night.refusal(cmd.CallStandIn("C"))


def test_a_pause_does_not_count_towards_the_minute():
    night = Night().deal(REDS, REDS, REDS).wait(30).do(cmd.Pause("A")).wait(2 * MINUTE)
    assert "has taken a minute" in night.refusal(cmd.CallStandIn("C"))
    assert "has taken a minute" in night.do(cmd.Resume("A")).refusal(cmd.CallStandIn("C"))
    assert night.wait(30).do(cmd.CallStandIn("C")).turn == "B"


def test_a_ghost_in_the_waiting_room_shows_as_away_and_does_not_block_the_start():
    night = Night("AB").vanish("B")
    assert [it.away for it in night.view("A").members] == [False, True]
    assert night.deal().sizes == [7, 7]
    assert night.wait(20 * MINUTE).seated == "AB"


def test_the_waiting_room_keeps_a_seat_for_ten_minutes():
    night = Night().vanish("AB").wait(10 * MINUTE - 1).do(cmd.Appear("B"))
    assert night.seated == "ABC"
    assert (night.wait(1).seated, night.host) == ("BC", "B")


def test_a_newcomer_to_a_full_waiting_room_takes_the_seat_of_whoever_is_absent_longest():
    night = Night(TEN).vanish("E").wait(5).vanish("C").join("K")
    assert night.seated == "ABCDFGHIJK"
    assert not night.do(cmd.Appear("C"), cmd.Appear("E"))["E"].seated


def test_a_bot_gives_way_to_a_newcomer_before_an_absent_person_does():
    assert Night("AB", bots=8).vanish("B").join("C").deal().seated == "AB*******C"
    assert Night(TEN[:9], bots=1).vanish("B").join("KL").deal().seated == "ACDEFGHIKL"


def test_an_invitation_lasts_the_day():
    night = Night("AB", bots=2).vanish("AB")
    assert (night.wait(DAY - 1).status, night.seated) == ("lobby", "A**")
    assert night.wait(1).status == "closed"


def test_a_friend_who_follows_an_old_invitation_can_host_until_its_sender_is_back():
    night = Night("A").vanish("A").wait(14 * MINUTE).join("B").do(cmd.AddBot("B"))
    assert (night.wait(10 * MINUTE - 1).seated, night.host) == ("AB*", "A")
    assert (night.wait(1).seated, night.host) == ("B*", "B")


def test_a_table_sleeps_when_everyone_is_away_and_wakes_with_a_whole_turn():
    night = Night("AB", bots=1, turn_seconds=30).deal(REDS, REDS, REDS).wait(29).vanish("BA")
    state = night.table.round
    assert listing(night.table) is None
    assert night.wait(DAY - 1).table.round is state
    night.do(cmd.Appear("A"))
    assert due_at(night.table) == night.now + 30
    assert listing(night.table).playing


@pytest.mark.parametrize("status", ["playing", "paused", "over"])
def test_a_game_closes_a_day_after_its_last_person_went(status):
    night = Night("AB").deal(REDS, REDS)
    if status == "paused":
        night.do(cmd.Pause("A"))
    elif status == "over":
        night.finish()
    night.vanish("B").wait(60 * MINUTE).vanish("A")
    assert night.wait(DAY - 1).status == status
    assert night.wait(1).status == "closed"


def test_a_newcomer_wakes_a_sleeping_table_and_stand_ins_finish_its_round():
    night = Night("AB").deal().vanish("AB").wait(MINUTE).join("W").wait(60 * MINUTE)
    assert night.status == "over"
    assert night.do(cmd.Start("W")).sizes == [7, 7, 7]


def test_whoever_stands_in_for_the_host_cannot_give_the_role_away_for_ten_minutes():
    night = Night().deal().vanish("A")
    hand_over = cmd.HandOver("B", night["C"].id)
    assert "ten minutes" in night.refusal(hand_over)
    assert not screen(night, "B").select('[action$="/host"], #m1 [action$="/kick"]')
    night.now += 10 * MINUTE
    assert screen(night, "B").select('#m1 [action$="/kick"]')[0].text.strip() == "Remove"
    assert night.do(hand_over).host == "C"
