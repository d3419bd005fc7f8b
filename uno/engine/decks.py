"""What each deck holds, and what its cards score."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from uno.engine.cards import DARK_COLORS, LIGHT_COLORS, NUMBERS, WILDS, Card, Color, Face, card_of
from uno.engine.cards import Symbol as S  # noqa: N817
from uno.engine.shuffling import Shuffler


@dataclass(frozen=True, eq=False, repr=False)
class Deck:
    name: str
    light: tuple[Face, ...]
    dark: tuple[Face, ...]
    values: Mapping[S, int]

    def __repr__(self) -> str:
        return f"<Deck {self.name}>"

    def shuffled(self, rng: Shuffler) -> list[Card]:
        """The whole deck, light side up, with any dark faces paired at random."""
        faces = rng.sample(self.light, len(self.light))
        if not self.dark:
            return [card_of(face, None) for face in faces]
        backs = rng.sample(self.dark, len(self.dark))
        return [card_of(face, back) for face, back in zip(faces, backs, strict=True)]

    def points(self, faces: Iterable[Face]) -> int:
        return sum(self.values[face.symbol] for face in faces)


def _side(colors: tuple[Color, ...], counts: Mapping[S, int]) -> tuple[Face, ...]:
    """`counts` is for each colour, except that a wild's count is for the whole side."""
    return tuple(
        Face(color, symbol)
        for symbol, count in counts.items()
        for color in ((None,) if symbol in WILDS else colors)
        for _ in range(count)
    )


def _each(count: int, *symbols: S) -> dict[S, int]:
    return dict.fromkeys(symbols, count)


_VALUES = _each(20, *S) | _each(50, *WILDS) | {number: int(number) for number in NUMBERS}

CLASSIC = Deck(
    name="classic",
    light=_side(
        LIGHT_COLORS,
        _each(1, S.ZERO)
        | _each(2, *NUMBERS[1:], S.SKIP, S.REVERSE, S.DRAW2)
        | _each(4, S.WILD, S.WILD_DRAW4),
    ),
    dark=(),
    values=_VALUES,
)

MERCILESS = Deck(
    name="merciless",
    light=_side(
        LIGHT_COLORS,
        _each(2, *NUMBERS, S.DRAW4, S.SKIP_EVERYONE)
        | _each(3, S.DRAW2, S.SKIP, S.REVERSE, S.DISCARD_ALL)
        | _each(4, S.WILD_DRAW6, S.WILD_DRAW10)
        | _each(8, S.WILD_REVERSE_DRAW4, S.WILD_COLOR_ROULETTE),
    ),
    dark=(),
    values=_VALUES,
)

TWO_SIDED = Deck(
    name="two_sided",
    light=_side(
        LIGHT_COLORS,
        _each(2, *NUMBERS[1:], S.DRAW1, S.SKIP, S.REVERSE, S.FLIP) | _each(4, S.WILD, S.WILD_DRAW2),
    ),
    dark=_side(
        DARK_COLORS,
        _each(2, *NUMBERS[1:], S.DRAW5, S.SKIP_EVERYONE, S.REVERSE, S.FLIP)
        | _each(4, S.WILD, S.WILD_DRAW_COLOR),
    ),
    values=_VALUES | {S.DRAW1: 10, S.SKIP_EVERYONE: 30, S.WILD: 40, S.WILD_DRAW_COLOR: 60},
)

DECKS = {deck.name: deck for deck in (CLASSIC, MERCILESS, TWO_SIDED)}
