"""Arriving, watching, leaving and moving a seat to another browser."""

import pytest

from tests.support.night import MINUTE, REDS, SPARE, Night
from tests.support.positions import hand
from uno.engine import events as ev
from uno.engine.state import Turn
from uno.table import commands as cmd
from uno.table.deadlines import due_at
from uno.table.model import Person
from uno.table.view import listing

TEN = "ABCDEFGHIJ"


def test_ten_sit_down_in_order_and_the_eleventh_watches():
    night = Night(TEN + "K")
    assert night.seated == TEN
    assert not night["K"].seated
    assert night.do(cmd.Leave("C")).seated == "ABDEFGHIJK"


def test_joining_twice_changes_nothing():
    night = Night()
    before = night.table
    assert night.join("B").table is before


def test_a_late_arrival_watches_and_is_dealt_in_next_round():
    night = Night("AB").deal().join("C")
    assert night.view("C").round.hand == ()
    assert night.refusal(night.move("C draw")) == "You are watching this round."
    assert night.finish().deal().sizes == [7, 7, 7]


def test_a_watcher_sees_no_backs_in_flip():
    night = Night("AB", mode="flip").deal().join("C")
    assert [len(seat.backs) for seat in night.view("A").round.seats] == [0, 7]
    assert [len(seat.backs) for seat in night.view("C").round.seats] == [0, 0]


def test_late_arrivals_take_the_seats_of_bots_only_when_the_table_is_full():
    night = Night("A", bots=8).deal().join("BCD")
    assert night.finish().deal().seated == "A******BCD"


def test_a_late_arrival_keeps_watching_a_table_full_of_people():
    night = Night(TEN).deal().join("K").finish().deal()
    assert night.seated == TEN
    assert night.view("K").round.seat is None


def test_a_watcher_who_has_gone_is_not_dealt_in_and_loses_their_place():
    night = Night("AB").deal().join("C").vanish("C").finish().deal()
    assert night.seated == "AB"
    assert night.wait(10 * MINUTE)["C"] is None


def test_only_so_many_may_watch():
    night = Night("AB").deal().join(f"w{number}" for number in range(30))
    assert "30 people watching" in night.refusal(cmd.Join(Person("late", "Late")))
    assert night.do(cmd.Leave("w0")).join(["late"])["late"]


def test_leaving_and_coming_back_gives_no_fresh_hand():
    night = Night().deal().do(cmd.Leave("B")).join("B")
    assert night.sizes == [7, 0, 7]
    assert night.view("B").round.seat is None
    assert night.refusal(night.move("B draw")) == "You are watching this round."


@pytest.mark.parametrize("going", [lambda _: cmd.Leave("B"), lambda it: cmd.Remove("A", it.id)])
def test_the_cards_of_one_who_goes_lie_under_the_pile_and_score_nothing(going):
    night = Night().deal("red-1", "wild-draw4 wild", "blue-2")
    night.do(going(night["B"]))
    bottom = night.table.round.position.draw_pile[:2]
    assert {card.face.name for card in bottom} == {"wild", "wild-draw4"}
    assert night.play("A red-1")["A"].score == 2


def test_removing_the_player_who_faces_a_roulette_cancels_it():
    night = Night(mode="no_mercy").deal(f"wild-color-roulette {SPARE}", SPARE, SPARE)
    night.play("A wild-color-roulette green").do(cmd.Remove("A", night["B"].id))
    state = night.table.round
    assert (night.turn, state.phase, state.position.color) == ("C", Turn(), "green")


def test_a_penalty_goes_with_its_victim_but_not_with_its_player():
    def after_leaving(player):
        night = Night(mode="no_mercy").deal(f"red-draw4 {SPARE}", SPARE, SPARE)
        return night.play("A red-draw4").do(cmd.Leave(player))

    assert after_leaving("B").play("C draw").sizes[2] == 5 + 4  # Drawn until red 1 fits.
    assert after_leaving("B").table.round.phase == Turn()
    assert after_leaving("A").table.round.phase.total == 4


def test_another_player_leaving_spoils_neither_the_form_nor_the_clock_of_the_one_on_turn():
    night = Night(turn_seconds=30).deal(REDS, REDS, REDS)
    form, due = night.move("A red-1"), due_at(night.table)
    night.wait(10).do(cmd.Leave("C"))
    assert due_at(night.table) == due
    assert night.do(form).turn == "B"


@pytest.mark.parametrize("ending", ["leaving", "removal", "knockout", "leaving in a pause"])
def test_an_odd_ending_is_scored_once_and_stops_the_timer(ending):
    night = Night("AB", mode="no_mercy", turn_seconds=15)
    night.deal(f"red-draw2 {SPARE}", " ".join(["blue-1"] * 24))
    match ending:
        case "leaving":
            night.do(cmd.Leave("B"))
        case "removal":
            night.do(cmd.Remove("A", night["B"].id))
        case "knockout":
            night.play("A red-draw2", "B draw")
        case _:
            night.do(cmd.Pause("A"), cmd.Leave("B"))
    assert (night.status, due_at(night.table), night.view("A").timer) == ("over", None, None)
    night.join("C").do(cmd.Leave("C")).wait(MINUTE)
    assert (night["A"].wins, night["A"].score) == (1, 250 if ending == "knockout" else 0)
    assert sum(isinstance(it, ev.Won) for it in night.log) == 1
    assert night.join("D").deal().status == "playing"


def test_the_table_closes_when_its_last_person_leaves_whatever_bots_remain():
    night = Night("A", bots=3).deal().do(cmd.Leave("A"))
    assert (night.status, due_at(night.table), listing(night.table)) == ("closed", None, None)
    assert night.refusal(cmd.Join(Person("B", "B"))) == "This table has closed."


def test_a_target_never_comes_to_mean_another_player():
    night = Night()
    stale = cmd.Remove("A", night["C"].id)
    night.do(cmd.Leave("C")).join("DC")
    assert night.refusal(stale) == "That player is no longer at this table."


def test_a_swap_finds_its_target_after_seats_have_shifted():
    night = Night("ABCD", mode="no_mercy").do(cmd.Leave("B"))
    night.deal("red-7 blue-1 blue-2", "green-1", "yellow-1 yellow-2").play("A red-7 C")
    assert hand(night.table.round, 0) == "yellow-1 yellow-2"


def test_a_seat_moves_with_its_hand_and_role_and_its_link_works_once():
    night = Night().deal(REDS, SPARE, SPARE)
    key, held = night["A"].key, night.view("A").round.hand
    night.vanish("A").do(cmd.MoveSeat(Person("Z", "Guest"), key))
    assert (night.host, night["A"], night["Z"].name, night["Z"].away) == ("Z", None, "A", False)
    assert night.view("Z").round.hand == held
    assert night.refusal(night.move("A red-1")) == "You are not at this table."
    assert "has been used" in night.refusal(cmd.MoveSeat(Person("Y", "Guest"), key))


def test_a_seat_moves_onto_a_watching_browser_but_not_onto_a_seated_or_removed_one():
    night = Night("ABCD").deal().join("W").do(cmd.Lock("A", True))
    key = night["B"].key
    night.do(cmd.Remove("A", night["D"].id))
    assert "already has a seat" in night.refusal(cmd.MoveSeat(Person("C", "Guest"), key))
    assert "removed you" in night.refusal(cmd.MoveSeat(Person("D", "Guest"), key))
    night.do(cmd.MoveSeat(Person("W", "Guest"), key))
    assert [it.player for it in night.table.members] == ["A", "W", "C"]


def test_a_view_holds_no_identity_key_or_password():
    night = Night("A", password_hash="secret-hash").do(cmd.Join(Person("secret-id", "Bo"))).deal()
    shown = repr(night.view("A"))
    assert "secret" not in shown
    assert night["secret-id"].key not in shown


@pytest.mark.parametrize("name", ["Ali\ufffc", "Al\u0131\u0307", "You", "VOCÊ"])
def test_a_name_that_could_be_taken_for_a_neighbour_or_the_reader_is_numbered(name):
    night = Night(["Ali"]).do(cmd.Join(Person("new", name)))
    assert night["new"].name == f"{name} 2"
