"""What each seat and a spectator are shown, and what they are not."""

import pytest

from tests.support.positions import A, B, C, act, many, names, position
from uno.engine.history import RECENT_NOTES, Kind
from uno.engine.state import Drawn, Penalty
from uno.engine.view import view

SPARE = "blue-1 blue-2 blue-3"
EVERYONE = (A, B, C, None)
FLIP = position(
    ["red-1/purple-9 blue-2/pink-3", "red-2/wild green-3/teal-4 wild/pink-8", "red-4/orange-1"],
    "red-5/teal-5",
    mode="flip",
    under="red-6/orange-6",
    deck="yellow-1/purple-2 yellow-2/purple-3",
)


def last(seen, kind):
    return [note for note in seen.recent if note.kind is kind][-1]


def test_a_player_sees_their_own_faces_sorted_and_only_a_count_of_the_others():
    seen = view(position(["wild blue-2 red-skip red-9", "green-1", SPARE]), A)
    assert names(seen.hand) == "red-9 red-skip blue-2 wild"
    assert [(it.cards, it.backs, it.shown) for it in seen.seats[1:]] == [(1, (), ()), (3, (), ())]


@pytest.mark.parametrize("seat", EVERYONE)
def test_everyone_sees_the_table(seat):
    hands = [f"wild-reverse-draw4 {SPARE}", SPARE, SPARE]
    state = position(hands, mode="no_mercy", deck="red-1 red-2 red-3")
    seen = view(act(state, "A wild-reverse-draw4 green"), seat)
    assert (seen.top.name, seen.color, seen.direction) == ("wild-reverse-draw4", "green", -1)
    assert (seen.draw_pile, seen.phase) == (3, Penalty(4, 4))
    assert (seen.preceding, seen.turn, seen.following) == (A, C, B)


@pytest.mark.parametrize("seat", EVERYONE)
def test_everyone_sees_the_cards_that_a_roulette_turned_up(seat):
    hands = [f"wild-color-roulette {SPARE}", SPARE, SPARE]
    state = position(hands, mode="no_mercy", deck="green-1 wild-draw6 red-2 red-3")
    seen = view(act(state, "A wild-color-roulette green", "B spin red"), seat)
    assert names(last(seen, Kind.TURNED_UP).faces) == "green-1 wild-draw6 red-2"


@pytest.mark.parametrize("seat", EVERYONE)
def test_all_hands_are_shown_when_the_round_ends(seat):
    seen = view(act(position(["red-1", "wild green-4", SPARE]), "A red-1"), seat)
    assert [names(it.shown) for it in seen.seats] == ["", "green-4 wild", SPARE]


@pytest.mark.parametrize(
    ("moves", "kind", "owner", "faces"),
    [
        (["A draw"], Kind.DREW, A, "green-1 green-2 red-3"),
        (["A red-draw2", "B draw"], Kind.TOOK, B, "green-1 green-2"),
        (["A red-discard-all"], Kind.SHED, A, "red-draw2"),
        (["A red-discard-all", "C catch A"], Kind.TOOK, A, "green-1 green-2"),
    ],
)
def test_cards_drawn_or_shed_are_named_only_to_their_player(moves, kind, owner, faces):
    hands = ["red-draw2 red-discard-all blue-9", SPARE, SPARE]
    state = act(position(hands, mode="no_mercy", deck="green-1 green-2 red-3"), *moves)
    for seat in EVERYONE:
        note = last(view(state, seat), kind)
        assert (note.seat, note.amount) == (owner, len(faces.split()))
        assert names(note.faces) == (faces if seat == owner else "")


def test_in_flip_a_player_sees_the_other_backs_sorted_and_not_their_own():
    backs = [names(it.backs) for it in view(FLIP, A).seats]
    assert backs == ["", "pink-8 teal-4 wild", "orange-1"]


@pytest.mark.parametrize("seat", EVERYONE)
def test_in_flip_everyone_sees_the_underside_and_the_back_of_the_next_card(seat):
    seen = view(FLIP, seat)
    assert (seen.underside.name, seen.next_back.name) == ("orange-6", "purple-2")


def test_a_spectator_sees_no_hand_no_backs_and_no_actions():
    seen = view(FLIP, None)
    assert (seen.hand, seen.legal, [it.backs for it in seen.seats]) == ((), (), [(), (), ()])


def test_a_player_who_left_sees_no_more_than_a_spectator():
    state = act(FLIP, "A draw", "A leave")
    assert view(state, A) == view(state, None)


@pytest.mark.parametrize("seat", [A, C, None])
def test_facing_a_penalty_does_not_show_whether_there_is_an_answer(seat):
    with_answer, without = (
        act(position([f"red-draw2 {SPARE}", cards, SPARE], mode="no_mercy"), "A red-draw2")
        for cards in ("red-draw2 blue-1", "red-1 blue-1")
    )
    assert view(with_answer, seat) == view(without, seat)


@pytest.mark.parametrize("seat", [B, C, None])
def test_a_play_does_not_show_where_in_the_hand_the_card_was(seat):
    first, final = (
        act(position([cards, SPARE, SPARE], mode="flip"), "A red-1")
        for cards in (f"red-1/teal-1 {SPARE}", f"{SPARE} red-1/teal-1")
    )
    assert view(first, seat) == view(final, seat)


@pytest.mark.parametrize("seat", [B, None])
def test_a_draw_does_not_show_whether_a_card_could_have_been_played(seat):
    able, unable = (act(position([it, SPARE]), "A draw") for it in ("red-1 wild", "blue-1 blue-2"))
    assert view(able, seat) == view(unable, seat)


def test_others_may_tell_that_a_drawn_card_fitted_and_that_a_player_called():
    state = act(position(["blue-9", SPARE], deck="red-9"), "A draw", "A uno")
    assert (view(state, B).phase, view(state, B).seats[A].called) == (Drawn(), True)


def test_the_cards_drawn_last_are_marked_until_their_player_plays():
    state = position([f"red-draw2 red-1 {SPARE}", f"red-2 {SPARE}"], deck="green-1 green-2")
    state = act(state, "A red-draw2", "A red-1")
    assert (names(view(state, B).newest), view(state, A).newest) == ("green-1 green-2", ())
    assert view(act(state, "B red-2"), B).newest == ()


@pytest.mark.parametrize(
    ("options", "play"),
    [
        ({"rules": ["seven_zero"]}, "red-7 A"),
        ({"rules": ["seven_zero"]}, "red-0"),
        ({"mode": "flip"}, "red-flip"),
    ],
)
def test_the_mark_goes_when_the_hand_is_replaced(options, play):
    state = act(position([SPARE, f"{play.split()[0]} {SPARE}"], **options), "A draw")
    assert names(view(state, A).newest) == "yellow-1"
    assert view(act(state, f"B {play}"), A).newest == ()


def test_the_recent_notes_are_the_last_few_in_order():
    state = position([SPARE, SPARE], deck=many("green-8", 20))
    state = act(state, *["A draw", "B draw"] * 10)
    assert [note.number for note in view(state, A).recent] == list(range(22 - RECENT_NOTES, 22))


def test_the_cards_played_are_remembered_until_a_reshuffle():
    state = act(position([f"red-1 {SPARE}", f"red-2 {SPARE}"], deck=""), "A red-1", "B red-2")
    assert names(view(state, None).memory.played) == "red-5 red-1 red-2"
    assert names(view(act(state, "A draw"), None).memory.played) == "red-2"


def test_a_colour_drawn_on_is_remembered_until_that_hand_plays_it():
    state = position([f"red-1 {SPARE}", f"red-7 red-2 {SPARE}"], rules=["seven_zero"])
    state = act(state, "A draw")
    assert view(state, None).memory.drew_on == ({"red"}, set())
    assert view(act(state, "B red-7 A"), None).memory.drew_on == (set(), {"red"})
    assert view(act(state, "B red-2", "A red-1"), None).memory.drew_on == (set(), set())


def test_a_hand_that_drew_on_a_colour_has_room_for_it_only_in_the_cards_that_came_later():
    state = position([SPARE, f"red-draw2 red-1 {SPARE}"])
    assert view(state, None).memory.room == ((3, 3, 3, 3), (5, 5, 5, 5))
    assert view(act(state, "A draw"), None).memory.room[A] == (0, 4, 4, 4)
    assert view(act(state, "A draw", "B red-draw2"), None).memory.room == ((2, 6, 6, 6), (4,) * 4)


def test_a_discard_all_leaves_no_room_for_its_colour_and_that_follows_the_hand():
    state = position([f"red-discard-all red-1 {SPARE}", "red-0 red-1 red-2"], mode="no_mercy")
    state = act(state, "A red-discard-all", "B red-0")
    assert view(state, None).memory.room == ((2, 2, 2, 2), (0, 3, 3, 3))


def test_a_flip_makes_room_for_any_colour():
    state = act(position([SPARE, f"red-flip {SPARE}"], mode="flip"), "A draw", "B red-flip")
    assert view(state, None).memory.room == ((4, 4, 4, 4), (3, 3, 3, 3))


def test_the_face_that_a_flip_brings_up_is_remembered():
    state = act(position([f"red-flip {SPARE}", SPARE], "red-5/teal-6", mode="flip"), "A red-flip")
    assert names(view(state, None).memory.played) == "red-5 red-flip teal-6"


def test_the_legal_actions_do_not_follow_the_order_of_the_hand():
    first, second = (position([it, SPARE]) for it in ("wild red-9 red-1", "red-1 red-9 wild"))
    assert view(first, A) == view(second, A)
