"""Judge a hand by itself: how easily it follows a card, and whether it can go out in one run."""

from functools import lru_cache
from typing import NamedTuple

from uno.engine.cards import Color, Face, Symbol
from uno.engine.rules import Rules

Hand = tuple[Face, ...]
LONGEST_RUN = 7
"""Runs are searched for only in hands up to this size, which bounds a decision's time."""

_HEAD_TO_HEAD = frozenset(
    {Symbol.SKIP, Symbol.SKIP_EVERYONE, Symbol.REVERSE}
    | {Symbol.WILD_COLOR_ROULETTE, Symbol.WILD_DRAW_COLOR}
    | {symbol for symbol in Symbol if Face(None, symbol).penalty}
)
_AT_A_TABLE = frozenset({Symbol.SKIP_EVERYONE})


class Tempo(NamedTuple):
    """What the rules and the number of players make of a run of cards."""

    again: frozenset[Symbol]
    """The symbols after which the turn comes straight back, unless a penalty is answered."""
    number_last: bool


def tempo_of(rules: Rules, players: int) -> Tempo:
    return Tempo(_HEAD_TO_HEAD if players == 2 else _AT_A_TABLE, rules.no_action_finish)


class Shape(NamedTuple):
    colors: int
    """How many colours the hand holds."""
    wilds: int
    symbols: int
    """How many different symbols its coloured cards have."""
    links: int
    """How many pairs of its colours share a symbol, so that one can lead to the other."""
    longest: int
    backed: int
    """Cards that bring the turn back and have a plain card of their colour to follow them."""
    sheds: int
    """Cards that its Discard Alls would take along."""
    ready: float
    """Roughly, the chance that a random top card lets the whole hand go out at once."""


def without(hand: Hand, face: Face) -> Hand:
    """What playing `face` leaves, before any hands move."""
    if face.symbol is Symbol.DISCARD_ALL:
        return tuple(held for held in hand if held.color is not face.color)
    slot = hand.index(face)
    return hand[:slot] + hand[slot + 1 :]


@lru_cache(maxsize=2048)
def shape_of(hand: Hand, tempo: Tempo) -> Shape:
    suits: dict[Color | None, list[Symbol]] = {}
    for color, symbol in hand:
        suits.setdefault(color, []).append(symbol)
    wilds = len(suits.pop(None, ()))
    symbols: set[Symbol] = set()
    earlier: list[list[Symbol]] = []
    links = longest = backed = sheds = 0
    for suit in suits.values():
        own = set(suit)
        if not own.isdisjoint(symbols):
            links += sum(not own.isdisjoint(other) for other in earlier)
        symbols |= own
        earlier.append(suit)
        longest = max(longest, len(suit))
        if not own <= tempo.again and not own.isdisjoint(tempo.again):
            backed += sum(symbol in tempo.again for symbol in suit)
        if Symbol.DISCARD_ALL in own:
            sheds += len(suit) - 1
    ready = _chance_to_fit(openers(hand, tempo))
    return Shape(len(suits), wilds, len(symbols), links, longest, backed, sheds, ready)


def openers(hand: Hand, tempo: Tempo) -> list[Face]:
    """The cards that start a run which empties the hand before anyone else plays."""
    if len(hand) > LONGEST_RUN:
        return []
    plain = [face for face in hand if face.symbol not in tempo.again]
    if len(plain) > 1 and not any(face.symbol is Symbol.DISCARD_ALL for face in plain):
        return []
    return [face for face in dict.fromkeys(hand) if _opens(hand, face, tempo)]


@lru_cache(maxsize=2048)
def _opens(hand: Hand, face: Face, tempo: Tempo) -> bool:
    rest = without(hand, face)
    if not rest:
        return face.is_number or not tempo.number_last
    return face.symbol in tempo.again and any(
        (face.is_wild or follows(then, face.color, face.symbol)) and _opens(rest, then, tempo)
        for then in rest
    )


def follows(face: Face, color: Color | None, symbol: Symbol) -> bool:
    return face.color is None or face.color is color or face.symbol is symbol


def _chance_to_fit(faces: list[Face]) -> float:
    if not faces:
        return 0
    colors = {face.color for face in faces}
    if None in colors:
        return 1
    return 1 - (1 - len(colors) / 4) * 0.93 ** len({face.symbol for face in faces})
