"""What the host may do, and who has the role."""

from dataclasses import replace

import pytest

from tests.support.night import MINUTE, REDS, Night
from uno.bots.policy import Level
from uno.engine.rules import Mode
from uno.table import commands as cmd
from uno.table.deadlines import due_at
from uno.table.model import Person
from uno.table.powers import Power
from uno.table.view import listing

HOST_ONLY = "Only the host can do that."
NOT_NOW = "That has to wait until this round is over."


@pytest.mark.parametrize(
    "command",
    [
        cmd.Start("B"),
        cmd.AddBot("B"),
        cmd.Configure("B", title="Mine"),
        cmd.Remove("B", 3),
        cmd.HandOver("B", 2),
        cmd.Lock("B", True),
        cmd.AllowFreeText("B", False),
        cmd.Pause("B"),
    ],
    ids=lambda it: type(it).__name__,
)
def test_a_guest_has_none_of_the_hosts_powers_in_any_phase(command):
    night = Night()
    assert night.refusal(command) == HOST_ONLY
    assert night.deal().refusal(command) == HOST_ONLY
    assert night.finish().refusal(command) == HOST_ONLY


@pytest.mark.parametrize(
    "command", [cmd.Start("A"), cmd.AddBot("A"), cmd.Configure("A"), cmd.Rename("B", "Bo")]
)
def test_some_things_wait_for_the_end_of_the_round(command):
    night = Night().deal()
    assert night.refusal(command) == NOT_NOW
    assert night.do(cmd.Pause("A")).refusal(command) == NOT_NOW
    before = night.do(cmd.Resume("A")).finish().table.version
    assert night.do(command).table.version == before + 1


def test_a_round_needs_two_seats_and_a_table_has_ten():
    night = Night("A")
    assert "needs two players" in night.refusal(cmd.Start("A"))
    night.do(*[cmd.AddBot("A")] * 9)
    assert night.refusal(cmd.AddBot("A")) == "All 10 seats are taken."
    assert len({it.name for it in night.table.members}) == 10
    assert night.do(cmd.Remove("A", night.table.members[-1].id)).seated == "A" + "*" * 8


def test_a_removed_player_cannot_walk_back_in_but_one_who_left_can():
    night = Night()
    night.do(cmd.Remove("A", night["B"].id), cmd.Leave("C"))
    assert night.refusal(cmd.Join(Person("B", "Other"))) == "The host removed you from this table."
    assert night.join("C").seated == "AC"


def test_a_lock_keeps_out_newcomers_only():
    night = Night().do(cmd.Lock("A", True))
    assert "locked" in night.refusal(cmd.Join(Person("D", "D")))
    assert listing(night.table) is None
    assert night.join("B").do(cmd.Lock("A", False)).join("D").seated == "ABCD"


def test_the_role_is_handed_to_another_person():
    night = Night("AB", bots=1)
    assert night.refusal(cmd.HandOver("A", 3)) == "A bot cannot be the host."
    assert "other than yourself" in night.refusal(cmd.HandOver("A", night["A"].id))
    assert "other than yourself" in night.refusal(cmd.Remove("A", night["A"].id))
    assert night.do(cmd.HandOver("A", night["B"].id)).host == "B"
    assert night.refusal(cmd.Start("A")) == HOST_ONLY


def test_the_person_seated_longest_takes_over_from_a_host_who_leaves():
    night = Night("A", bots=1).join("BC").do(cmd.Leave("B")).join("B")
    assert night.do(cmd.Leave("A")).host == "C"
    assert night.join("A").host == "C"


def test_a_watcher_becomes_host_when_nobody_else_is_left():
    night = Night("A", bots=2).deal().join("W").do(cmd.Leave("A"))
    assert night.host == "W"
    assert night.wait(30 * MINUTE).deal().seated == "**W"


def test_while_the_host_is_away_one_other_person_can_do_all_that_they_can():
    night = Night("ABCD").do(cmd.Lock("A", True)).vanish("A")
    assert night.refusal(cmd.Start("C")) == HOST_ONLY
    night.do(cmd.Lock("B", False), cmd.Remove("B", night["D"].id), cmd.Configure("B", title="Ours"))
    night.do(cmd.Start("B"), cmd.Pause("B"), cmd.Resume("B"))
    assert night.finish(winner=1).do(cmd.Start("B")).table.round_number == 2


def test_an_absent_host_can_be_removed_only_after_ten_minutes_and_may_come_back():
    night = Night().deal().finish().vanish("A").wait(10 * MINUTE - 1)
    removal = cmd.Remove("B", night["A"].id)
    assert "gone ten minutes" in night.refusal(removal)
    assert night.wait(1).do(removal).host == "B"
    assert night.join("A").seated == "BCA"


def test_a_host_who_leaves_is_followed_by_someone_who_is_there():
    night = Night().vanish("B").do(cmd.Lock("A", True), cmd.Leave("A"))
    assert night.host == night.do(cmd.Appear("B")).host == "C"


def test_the_host_has_the_role_back_on_return():
    night = Night().vanish("AB")
    assert Power.START in night.view("C").powers
    night.do(cmd.Appear("A"))
    assert night.refusal(cmd.Start("C")) == HOST_ONLY
    assert night.do(cmd.Remove("A", night["C"].id)).seated == "AB"


def test_a_host_who_keeps_timing_out_does_not_hold_up_the_rematch():
    night = Night("AB", turn_seconds=15).deal(REDS, REDS)
    night.wait(15).play("B red-1").wait(15).finish(winner=1)
    assert night.do(cmd.Start("B")).status == "playing"


def test_anyone_may_resume_after_five_minutes_and_their_pages_are_told():
    night = Night().deal().do(cmd.Pause("A"))
    version = night.wait(5 * MINUTE - 1).table.version
    assert "first five minutes" in night.refusal(cmd.Resume("C"))
    assert night.wait(1).table.version == version + 1
    assert due_at(night.table) is None
    assert night.do(cmd.Resume("C")).status == "playing"


def test_only_a_round_in_play_can_be_paused_and_only_a_pause_resumed():
    night = Night()
    assert "no round in play" in night.refusal(cmd.Pause("A"))
    for player in "AB":
        assert night.refusal(cmd.Resume(player)) == "The game is not paused."


def test_a_rematch_keeps_the_seats_and_the_scores_and_takes_the_new_mode():
    night = Night("AB", bots=1).deal().finish(winner=1)
    night.do(cmd.Configure("A", mode=Mode.FLIP)).deal()
    assert (night.seated, night["B"].score, night.sizes) == ("AB*", 4, [7, 7, 7])
    assert night.view("A").round.underside is not None


def test_the_first_player_is_random_and_then_moves_one_seat_along():
    assert {Night(seed=seed).deal().turn for seed in range(20)} == set("ABC")
    night, openers = Night(), ""
    for _ in range(5):
        openers += night.deal().turn
        night.finish()
    assert openers in "ABCABCABC"


@pytest.mark.parametrize(("leaver", "opener"), [("A", "C"), ("B", "C"), ("C", "D"), ("D", "C")])
def test_the_opening_moves_along_from_b_whoever_has_left(leaver, opener):
    night = Night("ABCD")
    while night.deal().turn != "B":
        night.finish()
    assert night.finish().do(cmd.Leave(leaver)).deal().turn == opener


def test_a_setting_that_is_not_named_is_kept():
    night = Night(title="Friday", turn_seconds=60, password_hash="hash")
    before = night.table.options
    assert night.do(cmd.Configure("A", turn_seconds=0)).table.options == replace(
        before, turn_seconds=0
    )
    assert "15, 30 or 60" in night.refusal(cmd.Configure("A", turn_seconds=1))


def test_a_password_makes_a_table_private_and_a_chosen_code_must_keep_one():
    night = Night().do(cmd.Configure("A", password_hash="hash", private=False))
    assert listing(night.table) is None
    assert "remove the password" in night.refusal(cmd.Configure("A", private=False))
    night.table = replace(night.table, chosen_code=True)
    assert "needs a password" in night.refusal(cmd.Configure("A", password_hash=""))


def test_a_bot_that_is_removed_in_mid_round_keeps_its_level_in_the_lineup():
    night = Night("AB").do(cmd.AddBot("A", Level.HARD)).deal()
    night.do(cmd.Remove("A", night.table.at_seat(2).id))
    assert [it.level for it in night.view("A").lineup] == [None, None, Level.HARD]
