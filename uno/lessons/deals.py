"""Each lesson's set deal. The learner has the first hand, and moves first.

A bot's hand is in the order that it plays, if the learner does as the words say. In Flip a card is
`light/dark`, and any side that is left out is taken from the rest of the deck.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from uno.engine.cards import FACES, Face, card_of
from uno.engine.events import Dealt
from uno.engine.rules import HAND_SIZE, Mode, rules_for
from uno.engine.shuffling import SEED_BYTES, SeededShuffler

BOTS = 2


class _SetDeal(NamedTuple):
    starter: str
    hands: tuple[str, str, str]
    next_drawn: str


_DEALS = {
    Mode.NORMAL: _SetDeal(
        starter="red-5",
        hands=(
            "red-2 green-3 green-reverse green-skip green-draw2 blue-4 red-7",
            "yellow-2 green-9 green-1 green-6 green-7 green-4 blue-7",
            "yellow-3 yellow-9 green-8 green-5 blue-1 red-9 yellow-6",
        ),
        next_drawn="wild yellow-8 red-1 blue-9 yellow-5",
    ),
    Mode.NO_MERCY: _SetDeal(
        starter="red-3",
        hands=(
            "red-draw2 green-draw4 green-0 green-4 wild-draw10 red-discard-all red-8",
            "blue-draw2 green-9 green-6 yellow-1 yellow-2 blue-3 blue-5",
            "green-draw2 green-5 green-7 green-2 wild-draw10 red-4 blue-9",
        ),
        next_drawn=(
            "yellow-3 red-2 blue-6 yellow-5 red-9 blue-8 yellow-6 red-5 blue-2 yellow-8 "
            "yellow-9 red-2 blue-1 green-1 yellow-4 red-5 green-3 blue-6 green-8 yellow-3 blue-2 "
            "red-1 red-6 blue-4 yellow-1 green-8"
        ),
    ),
    Mode.FLIP: _SetDeal(
        starter="red-5/teal-3",
        hands=(
            "red-2/pink-4 red-flip/purple-6 yellow-4/teal-draw5 blue-8/teal-skip-everyone "
            "green-1/teal-flip red-7/orange-2 red-draw1/pink-7",
            "red-6/ yellow-2/teal-4 green-3/teal-9 red-3/pink-1 blue-1/orange-5 red-8/purple-2 "
            "yellow-7/pink-8",
            "red-1/ red-9/ green-6/teal-8 blue-5/teal-2 green-8/orange-9 blue-2/pink-3 "
            "yellow-6/purple-4",
        ),
        next_drawn="blue-6 yellow-5",
    ),
}


@cache
def set_deal(mode: Mode) -> Dealt:
    """A whole deck, so that the round can go wherever the learner takes it."""
    deck, it = rules_for(mode).deck, _DEALS[mode]
    named = [
        name.partition("/") for name in " ".join((*it.hands, it.starter, it.next_drawn)).split()
    ]
    faces = _whole_side(deck.light, [light for light, _, _ in named])
    backs = _whole_side(deck.dark, [dark for _, _, dark in named])
    cards = tuple(card_of(face, next(backs) if deck.dark else None) for face in faces)
    dealt = len(it.hands) * HAND_SIZE
    hands = tuple(cards[first : first + HAND_SIZE] for first in range(0, dealt, HAND_SIZE))
    starter, *pile = cards[dealt:]
    assert starter.face.color is not None, "a round opens on a number"
    return Dealt(hands, tuple(reversed(pile)), starter, starter.face.color)


def _whole_side(side: Sequence[Face], names: list[str]) -> Iterator[Face]:
    """The named faces in their places, with the others, always in one order, between and after."""
    spare = list((Counter(side) - Counter(FACES[name] for name in names if name)).elements())
    SeededShuffler(bytes(SEED_BYTES)).shuffle(spare)
    for name in names:
        yield FACES[name] if name else spare.pop()
    yield from spare
