"""Which cards fit, what they do to the order of play, and how a round is won."""

import pytest

from tests.support.positions import A, B, C, D, act, hand, names, offered, position, refusal, sizes
from uno.engine.state import Over, Turn

SPARE = "blue-1 blue-2 blue-3"


def test_a_card_fits_by_colour_by_number_or_by_being_wild():
    state = position(["red-9 blue-5 blue-9 green-skip wild", SPARE])
    wilds = {"wild red", "wild yellow", "wild green", "wild blue"}
    assert offered(state, A) == {"red-9", "blue-5", "draw"} | wilds


@pytest.mark.parametrize("symbol", ["skip", "reverse", "draw2"])
def test_an_action_card_fits_on_its_own_symbol_and_no_other(symbol):
    state = position(["blue-skip blue-reverse blue-draw2 blue-2", SPARE], f"red-{symbol}")
    assert offered(state, A) == {f"blue-{symbol}", "draw"}


def test_a_play_moves_the_card_and_sets_its_colour():
    state = act(position(["green-5 green-5 red-1", SPARE, SPARE]), "A green-5")
    assert hand(state, A) == "green-5 red-1"
    assert names(state.position.discards) == "red-5 green-5"
    assert (state.position.color, state.position.turn) == ("green", B)


def test_after_a_wild_only_the_named_colour_fits():
    state = act(position([f"wild {SPARE}", "green-1 red-1 blue-5"]), "A wild green")
    assert offered(state, B) == {"green-1", "draw"}


@pytest.mark.parametrize(
    ("mode", "card", "count"), [("normal", "wild-draw4", 4), ("flip", "wild-draw2", 2)]
)
def test_a_wild_draw_card_needs_no_excuse_and_gets_no_challenge(mode, card, count):
    state = position([f"{card} red-1 red-2", SPARE, SPARE], mode=mode)
    state = act(state, f"A {card} blue")
    assert sizes(state) == [2, 3 + count, 3]
    assert offered(state, B) == set()


@pytest.mark.parametrize(("move", "left"), [("A red-3", "wild blue-9"), ("A draw", "wild red-3")])
def test_a_wild_without_its_colour_leaves_nothing_pending(move, left):
    state = position(["wild red-3 blue-9", SPARE])
    assert refusal(state, "A wild") == "Choose a colour for that card."
    state = act(state, move)
    assert hand(state, A).startswith(left)
    assert (state.position.turn, state.phase) == (B, Turn())


def test_skip_passes_over_the_next_player():
    state = act(position([f"red-skip {SPARE}", SPARE, SPARE]), "A red-skip")
    assert (state.position.turn, sizes(state)) == (C, [3, 3, 3])


@pytest.mark.parametrize(("mode", "color"), [("no_mercy", "red"), ("flip", "pink")])
def test_skip_everyone_returns_the_turn_to_its_player(mode, color):
    hands = [f"{color}-skip-everyone {color}-1 {color}-2", f"{color}-3", f"{color}-4"]
    state = act(position(hands, f"{color}-5", mode=mode), f"A {color}-skip-everyone")
    assert (state.position.turn, state.position.direction) == (A, 1)


def test_reverse_takes_effect_at_once():
    state = position([f"red-reverse {SPARE}", f"red-1 {SPARE}", f"red-2 {SPARE}"])
    state = act(state, "A red-reverse")
    assert refusal(state, "B red-1") == "It is not your turn."
    assert act(state, "C red-2").position.turn == B


def test_a_second_reverse_restores_the_direction():
    state = position([f"red-reverse {SPARE}", SPARE, f"blue-reverse {SPARE}"])
    assert act(state, "A red-reverse", "C blue-reverse", "A blue-1").position.turn == B


@pytest.mark.parametrize(("card", "counts"), [("red-skip", 3), ("red-draw2", 5)])
def test_effects_follow_the_direction_of_play(card, counts):
    state = position([f"red-reverse {SPARE}", SPARE, SPARE, f"{card} {SPARE}"])
    state = act(state, "A red-reverse", f"D {card}")
    assert (state.position.turn, sizes(state)) == (B, [3, 3, counts, 3])


@pytest.mark.parametrize("mode", ["normal", "no_mercy", "flip"])
@pytest.mark.parametrize("card", ["red-reverse", "red-skip"])
def test_with_two_players_reverse_and_skip_give_another_turn(mode, card):
    assert act(position([f"{card} {SPARE}", SPARE], mode=mode), f"A {card}").position.turn == A


def test_reverse_skips_once_a_larger_table_is_down_to_two():
    state = position([SPARE, SPARE, SPARE, f"red-reverse {SPARE}"], turn=D)
    assert act(state, "A leave", "C leave", "D red-reverse").position.turn == D


@pytest.mark.parametrize(
    ("mode", "top", "last"),
    [
        ("normal", "red-5", "red-draw2"),
        ("normal", "red-5", "red-reverse"),
        ("normal", "red-5", "wild-draw4 blue"),
        ("no_mercy", "red-5", "red-7"),
        ("no_mercy", "red-5", "red-0"),
        ("no_mercy", "red-5", "wild-draw10 blue"),
        ("no_mercy", "red-5", "wild-reverse-draw4 blue"),
        ("no_mercy", "red-5", "wild-color-roulette blue"),
        ("flip", "red-5/wild", "red-flip"),
        ("flip", "pink-5", "wild-draw-color teal"),
    ],
)
def test_the_last_card_ends_the_round_and_has_no_effect(mode, top, last):
    color = top.partition("-")[0]
    before = position([last.split()[0], f"{color}-2", f"{color}-3"], top, mode=mode)
    after = act(before, f"A {last}")
    assert after.phase == Over(winner=A, points=5)
    assert after.position.hands == ((), *before.position.hands[1:])
    assert after.position.draw_pile == before.position.draw_pile
    assert after.position.direction == 1


def test_a_last_wild_still_takes_a_colour():
    state = position(["wild", SPARE])
    assert refusal(state, "A wild") == "Choose a colour for that card."
    assert act(state, "A wild green").position.color == "green"


def test_a_last_seven_takes_no_target():
    assert offered(position(["red-7", SPARE, SPARE], mode="no_mercy"), A) == {"red-7", "draw"}


def test_a_last_flip_takes_no_colour_even_over_a_wild():
    assert offered(position(["red-flip", SPARE], "red-5/wild", mode="flip"), A) == {
        "red-flip",
        "draw",
    }


def test_the_winner_scores_every_other_hand():
    state = position(["blue-9 green-skip", "red-1", "wild yellow-0 yellow-4"], turn=B)
    assert act(state, "B red-1").phase == Over(winner=B, points=9 + 20 + 50 + 4)


def test_nothing_is_offered_once_the_round_is_over():
    state = act(position(["red-1 red-2", "red-3", SPARE]), "A red-1", "B red-3")
    assert [offered(state, seat) for seat in (A, B, C)] == [set(), set(), set()]
    assert state.exposed is None


@pytest.mark.parametrize(
    ("mode", "moves", "turns"),
    [
        ("normal", ["A red-skip"], 1),
        ("normal", ["A red-draw2"], 1),
        ("normal", ["A draw", "A red-9"], 1),
        ("no_mercy", ["A red-skip-everyone"], 1),
        ("no_mercy", ["A red-draw2", "B draw"], 2),
        ("no_mercy", ["A wild-color-roulette red", "B spin red"], 2),
    ],
)
def test_a_turn_is_counted_each_time_a_seat_is_asked_to_act(mode, moves, turns):
    hands = ["red-skip red-draw2 red-skip-everyone wild-color-roulette", SPARE, SPARE]
    state = position(hands, mode=mode, deck="red-9 red-8 red-6")
    assert act(state, *moves).turns - state.turns == turns


def test_each_decision_has_a_new_prompt():
    turn = position([SPARE, SPARE], deck="red-9")
    drawn = act(turn, "A draw")
    assert turn.prompt < drawn.prompt < act(drawn, "A pass").prompt


@pytest.mark.parametrize("aside", ["A uno", "C catch A", "C leave"])
def test_what_others_do_meanwhile_keeps_the_prompt(aside):
    state = act(position(["red-1 red-2", SPARE, SPARE]), "A red-1")
    assert act(state, aside).prompt == state.prompt
