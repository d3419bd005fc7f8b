"""A table's pace, and the two shortcuts for someone who is alone with bots."""

import pytest

from bench.pace import play_rounds
from tests.support.night import MINUTE, REDS, SPARE, Night
from tests.support.positions import many
from tests.support.screens import hits, story
from uno.engine.rules import Mode
from uno.table import commands as cmd
from uno.table.deadlines import due_at
from uno.table.model import Pace, Status

ALONE = "That is only for someone who is alone with bots."


def pause(night):
    return due_at(night.table) - night.now


def test_bots_move_sooner_at_each_faster_pace():
    relaxed, normal, fast = (
        pause(Night("A", 1, pace=pace).deal(REDS, REDS).play("A red-1")) for pace in Pace
    )
    assert relaxed > normal > fast >= 0.2


@pytest.mark.parametrize("mode", Mode)
def test_on_fast_a_player_waits_for_at_most_45_percent_of_a_round(mode):
    spent = play_rounds(mode, Pace.FAST, range(40))
    assert spent.waiting / spent.total <= 0.45


def test_on_fast_i_have_time_to_call_before_a_bot_catches_me_or_moves():
    caught = 0
    for seed in range(20):
        night = Night("A", 3, seed=seed, pace=Pace.FAST).deal("red-1 blue-2", *[REDS] * 3)
        assert pause(night.play("A red-1")) >= 2.5
        caught += night.wait(3).sizes[0] == 3
    assert caught


def test_on_fast_i_have_time_to_catch_a_bot():
    chances = 0
    for seed in range(60):
        night = Night("A", 2, seed=seed, pace=Pace.FAST).deal(REDS, "red-2 blue-2", REDS)
        night.play("A red-1")
        if night.wait(pause(night)).table.round.exposed == 1:
            assert night.wait(2.4).play("A catch B").sizes[1] == 3
            chances += 1
    assert chances


def test_on_fast_i_have_time_to_jump_in():
    night = Night("A", 2, pace=Pace.FAST).deal(f"red-1 {REDS}", SPARE, SPARE, rules=["jump_in"])
    assert pause(night.play("A red-1")) >= 1.5


def alone(*hands, mode="normal", **details):
    night = Night("A", len(hands) - 1, mode=mode).do(cmd.AutoDraw("A", True))
    return night.deal(*hands, **details)


def test_a_forced_draw_is_made_for_me_and_told():
    night = alone(SPARE, REDS)
    night.wait(pause(night))
    assert (night.sizes[0], night.turn, night["A"].timeouts) == (6, "*", 0)
    assert story(night, "A")[-1] == "You drew 1 card"


def test_a_penalty_that_i_cannot_answer_is_taken_and_stays_told():
    night = alone(f"red-1 {SPARE}", "red-draw2 green-8 green-9", mode="no_mercy", turn=1)
    for _ in range(2):
        night.wait(pause(night))
    assert night.sizes[0] == 8
    assert [it.split()[1] for it in hits(night, "A")] == ["played", "took"]


@pytest.mark.parametrize(
    ("hand", "details", "held"),
    [(f"red-1 {SPARE}", {}, 6), (SPARE, {"deck": "red-1 blue-9"}, 6)],
    ids=["a card fits", "the drawn card fits"],
)
def test_no_choice_is_made_for_me(hand, details, held):
    night = alone(hand, REDS, **details).wait(MINUTE)
    assert (night.turn, night.sizes[0]) == ("A", held)


def test_a_challenge_is_a_choice():
    night = alone(SPARE, "wild-draw4 green-8 green-9", rules=["challenge"], turn=1).wait(MINUTE)
    assert (night.turn, night.sizes) == ("A", [5, 2])


def test_a_draw_that_is_made_for_me_leaves_time_to_call_uno():
    assert pause(alone("red-skip blue-1", REDS).play("A red-skip")) >= 2.5


def test_drawing_for_me_stops_when_i_say_or_someone_joins():
    switched_off = alone(SPARE, REDS).do(cmd.AutoDraw("A", False))
    joined = alone(SPARE, REDS).join("B")
    assert switched_off.wait(30).sizes == joined.wait(30).sizes == [5, 7]
    assert joined.refusal(cmd.AutoDraw("A", True)) == ALONE


def knocked_out():
    night = Night("A", 3, mode="no_mercy").deal(many("blue-9", 24), REDS, REDS, REDS)
    return night.play("A draw")


def test_once_i_am_out_i_can_skip_to_the_result():
    assert knocked_out().wait(0).status is Status.PLAYING
    night = knocked_out().do(cmd.SkipToResult("A")).wait(0)
    assert night.status is Status.OVER
    night.deal(REDS, REDS, REDS, REDS)
    assert pause(night.play("A red-1")) > 0.5


def test_nobody_skips_a_round_that_they_are_in_or_that_someone_else_is_watching():
    for night in (Night("A", 1), Night("A", 1).deal()):
        assert "once you are out" in night.refusal(cmd.SkipToResult("A"))
    assert knocked_out().join("B").refusal(cmd.SkipToResult("A")) == ALONE
