"""A shared screen is at the table without being anybody."""

from tests.support.night import DAY, MINUTE, Night
from uno.table import commands as cmd
from uno.table.model import Person, Role, Status
from uno.table.seating import MAX_WATCHERS
from uno.table.view import listing


def only_a_screen(**options):
    return Night("A", **options).switch_on(instead_of="A")


def test_the_first_person_to_come_to_a_screens_table_is_its_host():
    night = only_a_screen()
    assert (night.table.members, listing(night.table)) == ((), None)
    night.join("BC").deal()
    assert (night.host, night.seated, len(night.table.lineup)) == ("B", "BC", 2)


def test_a_table_that_nobody_comes_to_closes_after_a_day():
    night = only_a_screen().wait(DAY - MINUTE).switch_on("another")
    assert night.status is Status.WAITING
    assert night.wait(MINUTE).status is Status.CLOSED


def test_a_screen_keeps_no_table_awake_or_open():
    night = Night("A", bots=2).switch_on().deal().vanish("A")
    asleep = night.table.round
    assert night.wait(DAY - MINUTE).table.round == asleep
    assert night.wait(MINUTE).status is Status.CLOSED
    assert Night("A").switch_on().do(cmd.Leave("A")).status is Status.CLOSED


def test_a_screen_never_inherits_the_table():
    assert Night("A").switch_on().join("B").do(cmd.Leave("A")).host == "B"


def test_screens_and_watchers_have_limits_of_their_own():
    night = Night().switch_on("1").switch_on("2").watch(map(str, range(100, 100 + MAX_WATCHERS)))
    night.switch_on("3").switch_on("4").switch_on("4")
    assert len(night.table.screens) == 4
    fifth = cmd.Join(Person("5", "", role=Role.SCREEN))
    assert night.refusal(fifth).startswith("This table already has 4 shared screens")


def test_the_host_removes_a_screen_for_good_and_can_do_nothing_else_to_it():
    night = Night().switch_on()
    screen = night["tv"].id
    for command in (
        cmd.HandOver("A", screen),
        cmd.Reseat("A", screen, 1),
        cmd.Help("A", screen, True),
    ):
        assert night.refusal(command) == "That is a shared screen, not a player."
    assert night.refusal(cmd.Remove("B", screen)) == "Only the host can do that."
    assert night.do(cmd.Remove("A", screen)).table.screens == ()
    assert "removed you" in night.refusal(cmd.Join(Person("tv", "", role=Role.SCREEN)))


def test_a_host_who_becomes_the_screen_passes_the_role_on_and_bars_nobody():
    assert Night().switch_on(instead_of="A").host == "B"
    assert Night("A").do(cmd.Lock("A", True)).switch_on(instead_of="A").join("B").host == "B"


def test_someone_with_cards_cannot_become_the_screen():
    night = Night().deal()
    becoming = cmd.Join(Person("tv", "", role=Role.SCREEN), instead_of="B")
    assert night.refusal(becoming) == "That has to wait until this round is over."


def test_a_screen_can_take_a_seat_instead_or_leave():
    night = only_a_screen().do(cmd.Join(Person("B", "B"), instead_of="tv"))
    assert (night.host, night.table.screens) == ("B", ())
    assert Night().switch_on().do(cmd.SwitchOff("tv")).status is Status.WAITING
    assert only_a_screen().do(cmd.SwitchOff("tv")).status is Status.CLOSED
