"""What the decks hold and score, and how a round is dealt from them."""

from collections import Counter
from random import Random

import pytest

from tests.support.positions import A, B, C, names, offered, sizes
from uno.engine import events as ev
from uno.engine.cards import FACES, Card
from uno.engine.deal import begin, deal, lay_out
from uno.engine.position import fold
from uno.engine.rules import Mode, rules_for

LIGHT, DARK = "red yellow green blue", "pink teal orange purple"
ONE_TO_NINE = "1 2 3 4 5 6 7 8 9"
NORMAL, NO_MERCY, FLIP = (rules_for(Mode(it)).deck for it in ("normal", "no_mercy", "flip"))


def census(colors, coloured, wilds):
    return wilds | {
        f"{color}-{symbol}": copies
        for copies, symbols in coloured.items()
        for symbol in symbols.split()
        for color in colors.split()
    }


def counted(faces):
    return dict(Counter(face.name for face in faces))


def stacked(first_turned_up, seats=2):
    """A pile that deals yellow 9s and then yields the named cards."""
    order = ["yellow-9"] * 7 * seats + first_turned_up.split() + ["green-1"] * 20
    return [Card(FACES[name]) for name in reversed(order)]


def test_the_normal_deck():
    coloured = {1: "0", 2: f"{ONE_TO_NINE} skip reverse draw2"}
    assert counted(NORMAL.light) == census(LIGHT, coloured, {"wild": 4, "wild-draw4": 4})


def test_the_no_mercy_deck():
    coloured = {2: f"0 {ONE_TO_NINE} draw4 skip-everyone", 3: "draw2 skip reverse discard-all"}
    wilds = {"wild-reverse-draw4": 8, "wild-draw6": 4, "wild-draw10": 4, "wild-color-roulette": 8}
    assert counted(NO_MERCY.light) == census(LIGHT, coloured, wilds)


def test_the_flip_deck():
    light = {2: f"{ONE_TO_NINE} draw1 skip reverse flip"}
    dark = {2: f"{ONE_TO_NINE} draw5 skip-everyone reverse flip"}
    assert counted(FLIP.light) == census(LIGHT, light, {"wild": 4, "wild-draw2": 4})
    assert counted(FLIP.dark) == census(DARK, dark, {"wild": 4, "wild-draw-color": 4})


@pytest.mark.parametrize(
    ("deck", "side", "cards", "points"),
    [
        (NORMAL, "light", 108, 1240),
        (NO_MERCY, "light", 168, 2840),
        (FLIP, "light", 112, 1280),
        (FLIP, "dark", 112, 1480),
    ],
)
def test_each_side_adds_up(deck, side, cards, points):
    faces = getattr(deck, side)
    assert (len(faces), deck.points(faces)) == (cards, points)


@pytest.mark.parametrize("deck", [NORMAL, NO_MERCY], ids=repr)
def test_one_sided_cards_score_their_number_or_20_or_50_when_wild(deck):
    for face in deck.light:
        symbol = face.name.partition("-")[2]
        expected = 50 if face.name.startswith("wild") else int(symbol) if symbol.isdigit() else 20
        assert deck.points([face]) == expected, face.name


def test_flip_cards_have_their_own_scores():
    scores = {
        "pink-8": 8,
        "red-draw1": 10,
        "teal-draw5": 20,
        "red-skip": 20,
        "teal-reverse": 20,
        "red-flip": 20,
        "pink-skip-everyone": 30,
        "wild": 40,
        "wild-draw2": 50,
        "wild-draw-color": 60,
    }
    assert {name: FLIP.points([FACES[name]]) for name in scores} == scores


@pytest.mark.parametrize("mode", Mode)
def test_two_to_ten_seats_get_seven_cards_each_and_start_on_a_light_number(mode):
    for seats in range(2, 11):
        for seed in range(5):
            state, _ = deal(rules_for(mode), seats, seats - 1, Random(seed))
            color, _, symbol = names(state.position.discards).partition("-")
            assert sizes(state) == [7] * seats
            assert symbol.isdigit()
            assert color in LIGHT.split()
            assert state.position.color == color
            assert (state.position.turn, state.position.direction) == (seats - 1, 1)


@pytest.mark.parametrize("seats", [0, 1, 11])
def test_other_numbers_of_seats_are_not_dealt(seats):
    with pytest.raises(ValueError, match="2 to 10 seats"):
        deal(rules_for(Mode.NORMAL), seats, 0, Random(0))


@pytest.mark.parametrize("mode", Mode)
def test_a_deal_is_decided_by_the_random_source(mode):
    first, again, other = (deal(rules_for(mode), 3, 0, Random(seed))[0] for seed in (1, 1, 2))
    assert first == again
    assert first.position.hands != other.position.hands


def test_cards_turned_up_before_the_first_number_go_back_without_effect():
    dealt = lay_out(stacked("wild-draw4 red-skip blue-6"), 2, Random(0))
    state, _ = begin(rules_for(Mode.NORMAL), dealt, A, Random(0), 1)
    assert names(state.position.discards) == "blue-6"
    assert (state.position.color, state.position.turn, sizes(state)) == ("blue", A, [7, 7])
    pile = counted(card.face for card in state.position.draw_pile)
    assert pile == {"green-1": 20, "wild-draw4": 1, "red-skip": 1}


def test_a_card_that_went_back_could_be_anywhere_in_the_pile():
    piles = (lay_out(stacked("wild blue-6"), 2, Random(seed)).draw_pile for seed in range(40))
    assert len({pile.index(Card(FACES["wild"])) for pile in piles}) > 10


@pytest.mark.parametrize("starter", ["blue-7", "blue-0"])
def test_a_starting_seven_or_zero_moves_no_hands(starter):
    pile = stacked(starter, seats=3)
    pile[-1] = Card(FACES["blue-1"])
    dealt = lay_out(pile, 3, Random(0))
    state, _ = begin(rules_for(Mode.NO_MERCY), dealt, A, Random(0), 1)
    assert names(state.position.discards) == starter
    assert [offered(state, seat) for seat in (A, B, C)] == [{"blue-1", "draw"}, set(), set()]


def test_flip_pairs_its_faces_anew_for_each_deal():
    first, second = (FLIP.shuffled(Random(seed)) for seed in (1, 2))
    assert Counter(card.back for card in first) == Counter(FLIP.dark)
    assert len(set(first) & set(second)) < 20


def test_a_deal_can_carry_on_an_earlier_numbering():
    state, _ = deal(rules_for(Mode.NORMAL), 2, 0, Random(0), numbered_from=500)
    assert state.prompt == state.recent[0].number == 500


def test_a_log_cannot_be_folded_without_its_deal():
    with pytest.raises(ValueError, match="starts with its deal"):
        fold([ev.TurnBegan(A)])
