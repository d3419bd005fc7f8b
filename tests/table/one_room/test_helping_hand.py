"""A seat that calls UNO by itself and has no clock."""

from tests.support.night import MINUTE, REDS, SPARE, Night
from tests.support.screens import screen
from uno.engine.history import Kind
from uno.table import commands as cmd
from uno.table.model import Person, Ranking
from uno.table.powers import Power


def helping(player="B", **options):
    night = Night(**options)
    return night.do(cmd.Help("A", night[player].id, True))


def with_accounts(night):
    return night.do(*(cmd.SignIn(it, Person(it, it, account=True)) for it in "ABC"))


def last_two(night):
    return [it.kind for it in night.table.round.recent[-2:]]


def test_uno_is_called_for_them_and_for_nobody_else():
    night = helping().deal("red-1 red-2", "red-3 red-4", SPARE).play("A red-1")
    assert night.table.round.exposed == 0
    state = night.play("B red-3").table.round
    assert (state.exposed, state.called, last_two(night)) == (None, {1}, [Kind.CALLED, Kind.PLAYED])


def test_it_is_called_when_they_jump_in_and_only_once_if_they_call_it_themselves():
    night = helping("C").deal(REDS, SPARE, "red-5 blue-1", rules=["jump_in"]).play("C red-5")
    assert (night.table.round.exposed, night.table.round.called) == (None, {2})
    night = helping("A").deal("red-1 red-2", SPARE, SPARE).play("A uno", "A red-1")
    assert [it.kind for it in night.table.round.recent].count(Kind.CALLED) == 1


def test_their_turn_has_no_clock_and_only_the_host_can_end_it():
    for seconds in (0, 15):
        night = helping(turn_seconds=seconds).deal(REDS, REDS, REDS, turn=1).wait(30 * MINUTE)
        assert (night.turn, night.view("B").timer) == ("B", None)
        assert night.refusal(cmd.CallStandIn("C")) == "Only the host can do that."
        assert Power.CALL_STAND_IN in night.view("A").powers
    assert night.do(cmd.CallStandIn("A")).wait(16).turn == "A"


def test_a_stand_in_plays_for_them_when_their_phone_has_gone():
    assert helping().deal(REDS, REDS, REDS, turn=1).vanish("B").wait(2).turn == "C"


def test_taking_the_help_away_gives_them_a_whole_turn():
    night = helping(turn_seconds=15).deal(REDS, REDS, REDS, turn=1).wait(MINUTE)
    night.do(cmd.Help("A", night["B"].id, False))
    assert (night.wait(14).turn, night.wait(2).turn) == ("B", "C")


def test_everyone_sees_the_mark_from_the_waiting_room_to_the_scores():
    night = helping().switch_on()
    for stage in (lambda: night, night.deal, night.finish):
        stage()
        assert [len(screen(night, it).select("#stage .helping")) for it in (*"ABC", "tv")] == [
            1
        ] * 4


def test_the_round_is_not_ranked_and_a_ranked_one_cannot_be_spoiled():
    result = with_accounts(helping()).deal().finish().table.result
    assert (result.ranking, any(it.ranked for it in result.placings)) == (Ranking.HELPED, False)
    night = with_accounts(Night()).deal()
    assert night.refusal(cmd.Help("A", night["A"].id, True)).startswith("That has to wait")


def test_only_the_host_gives_it_and_not_to_a_bot():
    night = Night(bots=1)
    assert night.refusal(cmd.Help("B", night["B"].id, True)) == "Only the host can do that."
    bot = night.table.members[-1].id
    assert night.refusal(cmd.Help("A", bot, True)) == "A bot needs no helping hand."
