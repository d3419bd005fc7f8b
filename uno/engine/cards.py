"""Colours, symbols, faces and cards, and the names they go by in forms and storage."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple


class Color(StrEnum):
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PINK = "pink"
    TEAL = "teal"
    ORANGE = "orange"
    PURPLE = "purple"


LIGHT_COLORS = (Color.RED, Color.YELLOW, Color.GREEN, Color.BLUE)
DARK_COLORS = (Color.PINK, Color.TEAL, Color.ORANGE, Color.PURPLE)


class Symbol(StrEnum):
    """What is printed on a face, in the order that a hand is sorted."""

    ZERO = "0"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    SKIP = "skip"
    REVERSE = "reverse"
    DRAW1 = "draw1"
    DRAW2 = "draw2"
    DRAW4 = "draw4"
    DRAW5 = "draw5"
    SKIP_EVERYONE = "skip-everyone"
    DISCARD_ALL = "discard-all"
    FLIP = "flip"
    WILD = "wild"
    WILD_DRAW2 = "wild-draw2"
    WILD_DRAW4 = "wild-draw4"
    WILD_REVERSE_DRAW4 = "wild-reverse-draw4"
    WILD_DRAW6 = "wild-draw6"
    WILD_DRAW10 = "wild-draw10"
    WILD_COLOR_ROULETTE = "wild-color-roulette"
    WILD_DRAW_COLOR = "wild-draw-color"


NUMBERS = tuple(symbol for symbol in Symbol if symbol.isdigit())
WILDS = tuple(symbol for symbol in Symbol if symbol.startswith("wild"))

_PENALTIES = {
    Symbol.DRAW1: 1,
    Symbol.DRAW2: 2,
    Symbol.DRAW4: 4,
    Symbol.DRAW5: 5,
    Symbol.WILD_DRAW2: 2,
    Symbol.WILD_DRAW4: 4,
    Symbol.WILD_REVERSE_DRAW4: 4,
    Symbol.WILD_DRAW6: 6,
    Symbol.WILD_DRAW10: 10,
}


class Face(NamedTuple):
    """One side of a card. A wild has no colour."""

    color: Color | None
    symbol: Symbol

    @property
    def name(self) -> str:
        return f"{self.color}-{self.symbol}" if self.color else str(self.symbol)

    @property
    def is_wild(self) -> bool:
        return self.color is None

    @property
    def is_number(self) -> bool:
        return self.symbol.isdigit()

    @property
    def penalty(self) -> int:
        """The fixed number of cards that this face makes the next player draw, or 0."""
        return _PENALTIES.get(self.symbol, 0)


class Card(NamedTuple):
    """A card with the side in play as its `face`. A one-sided card has no `back`."""

    face: Face
    back: Face | None = None

    def turned(self) -> "Card":
        return card_of(self.back, self.face) if self.back else self


@cache
def card_of(face: Face, back: Face | None, /) -> Card:
    """One object for each kind of card, so that tables share their memory and the CPU's cache."""
    return Card(FACES[face.name], back and FACES[back.name])


Pile = tuple[Card, ...]
"""Cards from bottom to top. In a hand, from the longest held to the newest."""

_IN_ORDER = [Face(color, symbol) for color in Color for symbol in Symbol if symbol not in WILDS]
_IN_ORDER += [Face(None, symbol) for symbol in WILDS]
_RANKS = {face: rank for rank, face in enumerate(_IN_ORDER)}

FACES = {face.name: face for face in _IN_ORDER}
"""Every face, by name."""


def in_order(faces: list[Face]) -> tuple[Face, ...]:
    """Sort by colour, then value, with wilds last."""
    return tuple(sorted(faces, key=_RANKS.__getitem__))
