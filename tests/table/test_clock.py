"""The turn clock, the pace of bots, and pausing both."""

import pytest

from tests.support.night import MINUTE, REDS, SPARE, Night
from tests.support.positions import hand
from uno.engine import events as ev
from uno.engine.state import Turn
from uno.table import commands as cmd
from uno.table.deadlines import due_at
from uno.table.model import Outage


@pytest.mark.parametrize("seconds", [15, 30, 60])
def test_a_turn_lasts_its_seconds_and_the_next_gets_them_all(seconds):
    night = Night(turn_seconds=seconds).deal(REDS, REDS, REDS)
    assert night.wait(seconds - 0.5).turn == "A"
    assert night.view("B").timer.spent(night.now) == seconds - 0.5
    assert (night.wait(0.5).turn, night.sizes) == ("B", [6, 7, 7])
    assert due_at(night.table) == night.now + seconds


def test_an_untimed_turn_never_runs_out():
    night = Night().deal(REDS, REDS, REDS).wait(600 * MINUTE)
    assert (night.turn, night.view("A").timer) == ("A", None)


def test_a_tick_that_comes_early_or_twice_does_nothing():
    night = Night(turn_seconds=15).deal(REDS, REDS, REDS).wait(15)
    before = night.table
    assert night.do(cmd.Tick()).table is before


def test_drawing_calling_and_chatting_do_not_buy_time():
    night = Night(turn_seconds=30).deal("blue-1", SPARE, SPARE, deck="red-9 blue-9")
    due = due_at(night.table)
    night.wait(20).play("A draw", "A uno").do(cmd.Say("A", 0)).join("D")
    assert (night.turn, due_at(night.table)) == ("A", due)


def test_going_again_is_a_new_turn_with_a_new_clock():
    night = Night("AB", turn_seconds=30).deal(f"red-skip {REDS}", SPARE)
    night.wait(20).play("A red-skip")
    assert (night.turn, due_at(night.table)) == ("A", night.now + 30)


def test_a_timeout_with_a_picker_open_makes_one_whole_move():
    night = Night(turn_seconds=15).deal("wild-draw4 blue-1 blue-2", SPARE, SPARE)
    picked_too_late = night.move("A wild-draw4 green")
    state = night.wait(15).table.round
    assert (state.position.color, night.sizes, night.turn) == ("blue", [2, 9, 5], "C")
    assert night.refusal(picked_too_late) == "It is not your turn."


def test_a_timeout_plays_one_turn_even_when_its_player_goes_again():
    night = Night("AB", turn_seconds=15).deal("red-skip red-skip blue-1 blue-2", SPARE)
    stale = night.move("A red-skip")
    assert (night.wait(15).turn, night.sizes) == ("A", [3, 5])
    assert "moved on" in night.refusal(stale)


def test_a_timeout_draws_and_plays_what_it_drew_in_no_mercy():
    night = Night(mode="no_mercy", turn_seconds=15)
    night.deal(SPARE, SPARE, SPARE, deck="yellow-1 green-8 red-4").wait(15)
    assert (night.table.round.position.top.name, night.sizes[0], night.turn) == ("red-4", 7, "B")


@pytest.mark.parametrize("card", ["red-draw4", "wild-color-roulette green"])
def test_a_timeout_settles_a_penalty_or_a_roulette(card):
    night = Night(mode="no_mercy", turn_seconds=15)
    night.deal(f"{card.split()[0]} {SPARE}", SPARE, SPARE).play(f"A {card}").wait(15)
    assert (night.turn, night.table.round.phase) == ("C", Turn())
    assert night.sizes[1] > 5


def test_a_timeout_never_forgets_to_call_uno():
    for seed in range(40):
        night = Night(turn_seconds=15, seed=seed).deal("red-1 blue-2", SPARE, SPARE).wait(15)
        assert (hand(night.table.round, 0), night.table.round.called) == ("blue-2", {0})


@pytest.mark.parametrize("bots", [0, 1])
def test_with_nothing_to_draw_a_timeout_or_a_bot_passes(bots):
    night = Night("A" if bots else "AB", bots, turn_seconds=15)
    night.deal(SPARE, SPARE, deck="", turn=1).wait(15)
    assert (night.turn, night.sizes) == ("A", [5, 5])


def test_a_bot_pauses_like_a_person_and_has_no_countdown():
    pauses = set()
    for seed in range(20):
        night = Night("A", bots=1, turn_seconds=30, seed=seed).deal(REDS, REDS).play("A red-1")
        pauses.add(due_at(night.table) - night.now)
        assert night.view("A").timer is None
    assert len(pauses) == 20
    assert 0.5 < min(pauses) < 1 < max(pauses) < 1.5


@pytest.mark.parametrize("bots", [1, 9])
def test_bots_leave_time_for_a_late_call_and_do_not_always_catch(bots):
    caught = 0
    for seed in range(30):
        night = Night("A", bots, seed=seed).deal("red-1 blue-2", *[REDS] * bots).play("A red-1")
        assert due_at(night.table) >= night.now + 2.5
        caught += night.wait(4).sizes[0] == 3
    assert 0 < caught < 30


def test_a_stand_in_leaves_time_for_a_late_call_too():
    night = Night("AB").deal("red-1 blue-2", REDS).vanish("B").play("A red-1")
    assert due_at(night.table) >= night.now + 2.5


def test_a_late_call_is_safe_from_the_bot_that_had_noticed():
    for seed in range(10):
        night = Night("A", 1, seed=seed).deal("red-1 blue-2", REDS).play("A red-1")
        assert night.wait(2).play("A uno").wait(10).sizes == [1, 6]


def test_a_call_a_catch_and_chat_leave_the_next_players_form_good():
    for interruption in ("A uno", "C catch A"):
        night = Night().deal("red-1 blue-2", REDS, REDS).play("A red-1")
        form = night.move("B red-2")
        assert night.play(interruption).do(cmd.Say("C", 1), form).turn == "C"


def test_a_form_from_the_last_round_is_stale():
    night = Night("AB").deal()
    prompts = {night.table.round.prompt}
    while night.do(cmd.Leave("B")).join("B").deal().table.round_number < 5:
        prompts.add(night.table.round.prompt)
    assert len(prompts) == 4


def test_a_pause_stops_the_clock_where_it_was():
    night = Night(turn_seconds=30).deal(REDS, REDS, REDS).wait(10).do(cmd.Pause("A"))
    night.wait(60 * MINUTE)
    assert night.view("A").timer.spent(night.now) == 10
    assert night.refusal(night.move("A red-1")) == "The game is paused."
    assert night.do(cmd.Resume("A")).wait(19.5).turn == "A"
    assert night.wait(0.5).turn == "B"


def test_a_pause_stops_bots_stand_ins_and_catches():
    for seed in range(6):
        night = Night("AB", bots=1, seed=seed).deal("red-1 blue-2", REDS, REDS).play("A red-1")
        left = due_at(night.vanish("B").table) - night.now
        state = night.do(cmd.Pause("A")).table.round
        assert night.wait(20 * MINUTE).table.round is state
        assert night.refusal(night.move("A uno")) == "The game is paused."
        assert due_at(night.do(cmd.Resume("A")).table) == pytest.approx(night.now + left)


def test_a_turn_that_begins_during_a_pause_gets_its_whole_time():
    night = Night(turn_seconds=30).deal(REDS, REDS, REDS, turn=1).wait(20).do(cmd.Pause("A"))
    night.wait(MINUTE).do(cmd.Leave("B")).wait(MINUTE).do(cmd.Resume("A"))
    assert (night.turn, due_at(night.table)) == ("C", night.now + 30)


def test_time_with_no_server_running_is_given_back_once():
    night = Night(turn_seconds=30).deal(REDS, REDS, REDS).wait(10)
    outages = [Outage(night.now, night.now + 500)]
    night.now += 500
    night.do(cmd.Tick(), cmd.Say("B", 0), outages=outages)
    assert due_at(night.table) == night.now + 20
    assert not any(isinstance(it, ev.Played) for it in night.log)
