"""How much of the story a screen holds, the scores in a round, and the warnings."""

import pytest

from tests.support.night import REDS, SPARE, Night
from tests.support.positions import many
from tests.support.screens import hits, screen, story, texts
from uno.table import commands as cmd
from uno.table.telling.story import ALWAYS_KEPT, MOST_KEPT

SKIPPED = "A played red Skip: you were skipped"

GOAL = "Be first to play all your cards"


def test_the_story_runs_from_my_last_move_and_is_read_out():
    night = Night().deal(REDS, REDS, REDS).play("A red-1", "B red-2", "C red-3")
    assert story(night, "A") == ["You played red 1", "B played red 2", "C played red 3"]
    assert story(night, "C") == ["You played red 3"]
    assert screen(night, "A").select_one("#story")["aria-live"] == "polite"


def test_what_was_done_to_me_stays_in_front_until_i_move():
    night = Night().deal(f"red-skip {REDS}", REDS, REDS).play("A red-skip", "C red-1", "A red-2")
    assert hits(night, "B") == [SKIPPED]
    assert texts(screen(night, "B"), "#story .k0") == [SKIPPED]
    assert texts(screen(night, "B"), "#story .k1") == ["A played red 2"]
    assert hits(night, "C") == hits(night.play("B red-3"), "B") == []


def test_a_swap_is_not_wiped_by_the_skip_that_follows_it():
    night = Night().deal(f"red-7 {SPARE}", f"red-skip {REDS}", REDS, rules=["seven_zero"])
    assert hits(night.play("A red-7 C", "B red-skip"), "C") == [
        "A played red 7: hands swapped with you",
        "B played red Skip: you were skipped",
    ]


def test_a_catch_a_refused_move_and_a_timeout_do_not_clear_it():
    night = Night(turn_seconds=15).deal("red-skip red-1 blue-1", REDS, REDS)
    night.play("A red-skip", "C red-2", "A red-1", "B catch A")
    assert night.refusal(night.move("B wild blue"))
    assert SKIPPED in hits(night.wait(15), "B")


def test_a_long_absence_keeps_the_latest_lines_and_what_was_done_to_me():
    night = Night(turn_seconds=15).deal(f"red-skip {many('red-1', 20)}", *[many("red-2", 20)] * 2)
    night.play("A red-skip").vanish("B")
    for _ in range(15):
        night.play("C red-2", "A red-1").wait(2)
    lines = story(night, "B")
    assert (lines[0], len(lines)) == (SKIPPED, MOST_KEPT + 1)
    assert len(story(night.join("W"), "W")) == ALWAYS_KEPT


def test_someone_who_is_out_can_still_read_why():
    hands = f"red-draw2 {REDS}", many("blue-9", 23), REDS
    night = Night(mode="no_mercy").deal(*hands).play("A red-draw2", "B draw")
    night.play(*(f"{player} red-{number}" for number in "1234" for player in "CA"))
    assert story(night, "B")[1:3] == [
        "You reached 25 cards and were knocked out",
        "C played red 3",
    ]


def test_a_new_deal_starts_a_new_story():
    night = Night().deal(REDS, REDS, REDS).play("A red-1").finish().deal()
    (line,) = story(night, "A")
    assert line.startswith("The round opens on")


def test_the_scores_show_in_a_round_once_there_are_any():
    night = Night().deal()
    assert not screen(night, "A").select("#scores")
    night.finish(1).deal().join("W")
    assert texts(screen(night, "C"), "#scores li") == ["B 4", "C 0", "A 0"]
    assert texts(screen(night, "C"), "#scores .mine") == ["C 0"]
    assert texts(screen(night, "W"), "#scores li") == ["B 4", "A 0", "C 0"]


def test_a_target_shows_from_the_first_round_and_a_leaver_drops_out():
    night = Night(target_score=500).deal().do(cmd.Leave("C"))
    assert texts(screen(night, "A"), "#scores li") == ["First to 500", "A 0", "B 0"]


@pytest.mark.parametrize(
    ("people", "mode", "card", "keeps_the_turn"),
    [
        ("ABC", "normal", "red-1", False),
        ("AB", "normal", "red-skip", True),
        ("AB", "normal", "red-reverse", True),
        ("AB", "normal", "red-draw2", True),
        ("ABC", "no_mercy", "red-skip-everyone", True),
        ("ABC", "no_mercy", "red-draw2", False),
        ("ABC", "flip", "red-flip", False),
    ],
)
def test_call_uno_shows_whenever_i_can_be_caught(people, mode, card, keeps_the_turn):
    night = Night(people, mode=mode).deal(f"{card} blue-1", *[SPARE] * (len(people) - 1))
    page = screen(night.play(f"A {card}"), "A")
    assert (night.turn == "A") is keeps_the_turn
    assert "call UNO" in page.select_one("#status[data-exposed]").text
    assert page.select("#call [value=call_uno]")
    assert "call UNO" not in screen(night, "B").select_one("#status").text
    assert "call UNO" not in screen(night.play("A uno"), "A").select_one("#status").text


@pytest.mark.parametrize(
    ("cards", "warning", "button"),
    [
        (17, "", "Draw"),
        (18, "18 cards: at 25 you are out", "Draw"),
        (24, "24 cards: at 25 you are out", "Draw and be knocked out"),
    ],
)
def test_a_knockout_is_seen_coming(cards, warning, button):
    hands = many("blue-1", cards), SPARE, SPARE
    night = Night(mode="no_mercy").deal(*hands)
    assert texts(screen(night, "A"), "#alert") == [warning or GOAL]
    assert screen(night, "A").select_one("#draw")["aria-label"] == button
    assert bool(screen(night, "B").select("#s0.doomed")) == bool(warning)
    assert texts(screen(Night().deal(*hands), "A"), "#alert") == [GOAL]


@pytest.mark.parametrize(("cards", "button"), [(22, "Take 2"), (23, "Take 2 and be out")])
def test_a_penalty_says_when_it_is_the_last(cards, button):
    night = Night(mode="no_mercy").deal(f"red-draw2 {SPARE}", many("blue-1", cards), SPARE)
    assert screen(night.play("A red-draw2"), "B").select_one("#draw").text == button


def test_a_challenge_names_the_card_its_player_and_the_colour_that_was_in_play_before():
    night = Night().deal(f"wild-draw4 {SPARE}", SPARE, SPARE, rules=["challenge"])
    page = screen(night.play("A wild-draw4 blue"), "B")
    assert texts(page, "#challenge small") == ["A played Wild +4 on you"]
    assert texts(page, "#challenge b") == ["Was A holding red?"]


def test_a_picker_says_which_card_asks_and_who_played_it():
    night = Night(mode="no_mercy").deal(f"wild-color-roulette {SPARE}", SPARE, SPARE)
    assert texts(screen(night, "A"), ".picker small") == ["You are playing Wild Color Roulette"]
    page = screen(night.play("A wild-color-roulette red"), "B")
    assert texts(page, "#roulette small") == ["A played Wild Color Roulette on you"]


def test_on_my_turn_what_changed_my_hand_outranks_a_later_skip():
    hands = f"red-7 {SPARE}", f"red-skip-everyone {REDS}", REDS
    night = Night(mode="no_mercy").deal(*hands).play("A red-7 C", "B red-skip-everyone", "B red-1")
    assert texts(screen(night, "C"), "#story .k0") == ["A played red 7: hands swapped with you"]
    assert screen(night, "C").select_one("#story")["data-all"] == "See all 4"


def test_a_finished_round_tells_its_last_moves():
    night = Night().deal(REDS, "red-1", REDS).play("A red-2", "B red-1")
    assert story(night, "A") == ["You played red 2", "B played red 1"]


def test_someone_who_comes_back_to_a_finished_round_has_neither_joined_nor_gone():
    night = Night().deal().finish(1).do(cmd.Leave("B"))
    assert texts(screen(night, "A"), "#since li") == ["Gone: B"]
    assert texts(screen(night.join("B"), "A"), "#since li") == []
    assert texts(screen(night, "B"), "#status strong") == ["You win!"]


def test_flips_backs_are_explained_until_my_first_move():
    night = Night(mode="flip").deal(REDS, REDS, REDS)
    assert "backs" in texts(screen(night, "A"), "#alert")[0]
    assert texts(screen(night.play("A red-1"), "A"), "#alert") == [""]


def test_the_prompt_names_a_wild_when_nothing_else_fits():
    night = Night().deal(f"wild {SPARE}", REDS, REDS)
    assert texts(screen(night, "A"), "#status span") == ["Play a wild, or draw"]
