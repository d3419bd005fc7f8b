"""The end of a round tells the two or three facts that it is remembered by."""

from tests.support.night import REDS, SPARE, Night
from tests.support.positions import many
from tests.support.screens import screen, texts
from uno.table import commands as cmd


def told(night):
    assert night.table.result
    return texts(screen(night, "A"), "#highlights li")


def won_by_a(night):
    return told(night.finish(0))


def test_a_quiet_round_has_its_length_and_who_came_close():
    night = Night().deal("red-1 red-2", "red-3 blue-1", REDS)
    night.play("A red-1", "B red-3", "C red-4", "A red-2")
    assert told(night) == ["So close: B had one card left", "The finish: A won on turn 2"]


def test_the_biggest_hit_is_kept_and_not_the_last():
    night = Night().deal(f"wild-draw4 {SPARE}", SPARE, f"red-draw2 {SPARE}")
    night.play("A wild-draw4 red", "C red-draw2")
    assert won_by_a(night)[0] == "Biggest hit: A made B take 4"


def test_a_stack_is_credited_to_whoever_topped_it():
    night = Night(mode="no_mercy").deal(f"red-draw2 {SPARE}", f"red-draw4 {SPARE}", SPARE)
    night.play("A red-draw2", "B red-draw4", "C draw")
    assert won_by_a(night)[0] == "Biggest hit: B made C take 6"


def test_a_roulette_is_a_hit():
    night = Night(mode="no_mercy").deal(f"wild-color-roulette {SPARE}", SPARE, SPARE)
    night.play("A wild-color-roulette red", "B spin blue")
    assert won_by_a(night)[0] == "Biggest hit: A made B take 3"


def test_cards_for_a_catch_are_told_as_the_catch_and_not_as_a_hit():
    night = Night().deal("red-1 blue-1", SPARE, SPARE).play("A red-1", "C catch A")
    assert won_by_a(night)[0] == "The catch: C caught A not calling UNO"


def test_cards_for_a_bluff_are_told_as_the_bluff_and_not_as_a_hit():
    night = Night().deal(f"wild-draw4 {REDS}", SPARE, SPARE, rules=["challenge"])
    night.play("A wild-draw4 blue", "B challenge")
    assert won_by_a(night)[0] == "Bluff called: B saw through A"


def test_a_swap_is_remembered():
    night = Night(mode="no_mercy").deal(f"red-7 {SPARE}", SPARE, SPARE).play("A red-7 C")
    assert "The last swap: A with C" in won_by_a(night)


def test_a_comeback_comes_first_and_three_facts_are_the_most():
    hands = f"red-discard-all {many('red-1', 7)}", "red-2", "red-draw2 blue-1"
    night = Night(mode="no_mercy").deal(*hands, deck=many("red-3", 9), turn=2)
    night.play("C red-draw2", "B catch C", "A draw", "B draw", "B red-3")
    assert told(night.play("C red-3", "A red-discard-all")) == [
        "Comeback: A won from 10 cards",
        "Biggest hit: C made A take 2",
        "The catch: B caught C not calling UNO",
    ]


def test_being_left_alone_with_a_big_hand_is_no_comeback():
    night = Night("AB").deal(many("red-1", 12), SPARE).play("A red-1").do(cmd.Leave("B"))
    assert told(night) == []


def test_a_knockout_is_remembered_only_when_a_card_did_it():
    hands = f"red-draw2 {SPARE}", many("blue-9", 24), SPARE
    night = Night(mode="no_mercy").deal(*hands).play("A red-draw2", "B draw")
    assert "Knockout: A put B out" in won_by_a(night)
    night = Night(mode="no_mercy").deal(REDS, *hands[1:]).play("A red-1", "B draw")
    assert night.table.knocked_out
    assert not [it for it in won_by_a(night) if "Knockout" in it]


def test_the_next_round_forgets_them():
    night = Night().deal(f"wild-draw4 {SPARE}", SPARE, SPARE).play("A wild-draw4 red").finish()
    assert not [it for it in won_by_a(night.deal()) if "hit" in it]


def test_a_match_ends_with_the_rounds_that_it_took():
    night = Night(target_score=5).deal().finish().deal()
    assert won_by_a(night)[0] == "A took the match with 2 rounds won"
