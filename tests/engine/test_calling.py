"""Calling UNO, and catching whoever did not."""

import pytest

from tests.support.positions import A, B, C, D, act, hand, offered, position, refusal, sizes

SPARE = "red-1 red-2 red-3 red-4"


def uncalled(play="red-9", **options):
    """A has just played down to one card without calling."""
    return act(position([f"{play.split()[0]} blue-9", SPARE, SPARE], **options), f"A {play}")


def asides(state):
    """Every call and catch on offer, to anyone."""
    return {
        f"{letter} {move}"
        for seat, letter in enumerate("ABCD"[: len(state.position.hands)])
        for move in offered(state, seat)
        if move.startswith(("uno", "catch"))
    }


WINDOW = {"A uno", "B catch A", "C catch A"}


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("red-9 blue-9", {"A uno"}),
        ("blue-8 blue-9", set()),
        ("red-9", set()),
        ("red-9 red-8 red-6", set()),
        ("red-discard-all red-8 red-6 blue-9", {"A uno"}),
        ("red-discard-all blue-8 blue-9", set()),
    ],
)
def test_a_call_is_offered_on_turn_when_a_play_would_leave_one_card(cards, expected):
    assert asides(position([cards, "red-1 red-2"], mode="no_mercy")) == expected


@pytest.mark.parametrize(("cards", "expected"), [("blue-draw2", {"B uno"}), ("red-1", set())])
def test_facing_a_penalty_only_an_answer_earns_a_call(cards, expected):
    state = position([f"red-draw2 {SPARE}", f"{cards} red-2"], mode="no_mercy")
    assert asides(act(state, "A red-draw2")) == expected


def test_a_call_before_the_play_leaves_no_moment_to_be_caught():
    state = position(["wild blue-9", SPARE, SPARE])
    for move in ("A uno", "A wild red", "B red-1"):
        assert "nobody to catch" in refusal(state, "C catch A")
        state = act(state, move)
    assert (hand(state, A), state.called) == ("blue-9", {A})


def test_a_call_lapses_when_the_turn_ends_with_more_than_one_card():
    state = position(["red-discard-all red-skip-everyone blue-9", SPARE], mode="no_mercy")
    state = act(state, "A uno", "A red-skip-everyone")
    assert state.called == set()
    assert "catch A" in offered(act(state, "A red-discard-all"), B)


def test_a_call_lapses_when_its_player_draws_instead():
    state = act(position(["red-9 blue-9", SPARE], deck="red-8"), "A uno", "A draw")
    assert state.called == set()


@pytest.mark.parametrize("mode", ["normal", "no_mercy", "flip"])
def test_drawing_and_playing_back_down_to_one_card_needs_a_new_call(mode):
    state = position(["red-9 blue-9", SPARE, SPARE], mode=mode, deck="red-3")
    state = act(state, "A uno", "A red-9", "B red-1", "C red-1", "A draw")
    assert asides(state) == {"A uno"}
    assert asides(act(state, "A red-3")) == WINDOW
    assert asides(act(state, "A uno", "A red-3")) == set()


def test_a_call_lapses_when_a_penalty_grows_the_hand():
    state = position(["red-9 blue-9", f"red-draw2 {SPARE}"])
    assert act(state, "A uno", "A red-9", "B red-draw2").called == set()


@pytest.mark.parametrize("play", ["red-9", "wild red", "red-skip", "red-reverse"])
def test_playing_down_to_one_card_without_a_call_opens_a_window(play):
    assert asides(uncalled(play)) == WINDOW


def test_a_late_call_that_comes_first_stands():
    state = act(uncalled(), "A uno")
    assert (asides(state), state.called, state.position.turn) == (set(), {A}, B)


def test_a_catch_that_comes_first_costs_two_cards_once():
    state = act(uncalled(), "C catch A")
    assert (sizes(state), state.position.turn) == ([3, 4, 4], B)
    assert asides(state) == set()


def test_a_catch_takes_what_there_is_when_the_piles_are_spent():
    assert hand(act(uncalled(deck=""), "B catch A"), A) == "blue-9 red-5"


def test_a_catch_leaves_a_pending_penalty_as_it_was():
    state = act(uncalled("red-draw2", mode="no_mercy"), "B catch A", "B draw")
    assert (sizes(state), state.position.turn) == ([3, 6, 4], C)


def test_a_player_caught_on_their_own_turn_still_plays_it():
    state = position(["red-skip red-9", SPARE])
    state = act(state, "A red-skip", "B catch A", "A red-9")
    assert hand(state, A) == "yellow-1 green-1"


def test_only_the_exposed_player_can_be_caught():
    state = act(position(["red-9 blue-9", "blue-1", SPARE]), "A red-9")
    assert asides(state) == WINDOW


def test_a_player_who_is_out_of_the_round_catches_nobody():
    state = act(position(["red-9 blue-9", SPARE, SPARE, SPARE]), "D leave", "A red-9")
    assert offered(state, D) == set()


@pytest.mark.parametrize(
    ("play", "options", "move"),
    [
        ("red-9", {}, "B red-1"),
        ("red-9", {}, "B draw"),
        ("red-9", {"deck": "red-8"}, "B draw"),
        ("red-draw2", {"mode": "no_mercy"}, "B draw"),
        ("wild-color-roulette red", {"mode": "no_mercy"}, "B spin red"),
        ("red-9", {}, "A leave"),
    ],
)
def test_the_window_closes_when_play_goes_on_or_its_player_leaves(play, options, move):
    state = uncalled(play, **options)
    assert asides(state) == WINDOW
    assert asides(act(state, move)) == set()


def test_the_window_closes_at_a_pass():
    state = position(["red-draw2 blue-9", "blue-1", "blue-2 blue-3"], deck="")
    state = act(state, "A red-draw2")
    assert asides(state) == WINDOW
    assert asides(act(state, "C pass")) == set()


@pytest.mark.parametrize(
    ("play", "options"),
    [
        ("red-draw2", {}),
        ("wild-draw4 red", {}),
        ("wild-draw-color teal", {"mode": "flip", "top": "pink-5"}),
    ],
)
def test_an_automatic_penalty_leaves_the_window_open(play, options):
    state = uncalled(play, **options)
    assert sizes(state)[B] > 4
    assert asides(state) == WINDOW


def test_the_window_outlasts_a_flip():
    assert asides(uncalled("red-flip", mode="flip")) == WINDOW


def test_the_window_outlasts_another_players_call_or_leaving():
    state = act(position(["red-9 blue-9", "red-1 red-2", SPARE]), "A red-9")
    assert "catch A" in offered(act(state, "B uno"), C)
    assert "catch A" in offered(act(state, "B leave"), C)


def test_one_window_gives_way_to_the_next():
    state = act(position(["red-9 blue-9", "red-1 red-2", SPARE]), "A red-9", "B red-1")
    assert asides(state) == {"B uno", "A catch B", "C catch B"}


@pytest.mark.parametrize("options", [{"mode": "no_mercy"}, {"rules": ["seven_zero"]}], ids=str)
class TestMovedHands:
    @pytest.mark.parametrize("play", ["red-7 B", "red-0"])
    def test_open_no_window(self, options, play):
        state = act(position([f"{play[:5]} blue-9", "blue-1", "blue-2"], **options), f"A {play}")
        assert (sizes(state), asides(state)) == ([1, 1, 1], set())

    def test_lose_their_calls_and_others_keep_theirs(self, options):
        hands = ["red-7 blue-9", "red-1 blue-1", "red-2 blue-2"]
        state = position(hands, turn=B, **options)
        state = act(state, "B uno", "B red-1", "C uno", "C red-2", "A uno", "A red-7 B")
        assert (state.called, asides(state)) == ({C}, set())

    def test_all_lose_their_calls_to_a_zero(self, options):
        state = position(["red-0 blue-9", SPARE, "red-2 blue-2"], turn=C, **options)
        assert act(state, "C uno", "C red-2", "A uno", "A red-0").called == set()

    def test_need_a_new_call_on_next_reaching_one_card(self, options):
        state = position(["red-7 red-8 red-9", "red-1 blue-1"], turn=B, **options)
        state = act(state, "B uno", "B red-1", "A red-7 B")
        assert asides(state) == {"B uno"}
        assert asides(act(state, "B red-8")) == {"B uno", "A catch B"}


@pytest.mark.parametrize("play", ["red-7", "red-0"])
def test_a_seven_or_zero_that_moves_nothing_opens_the_window(play):
    assert asides(uncalled(play)) == WINDOW
