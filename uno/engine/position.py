"""Where every card lies, and how an event moves them. It knows no rule, so old logs replay."""

from collections.abc import Iterable
from enum import StrEnum
from functools import reduce
from typing import NamedTuple, TypeVar

from uno.engine import events as ev
from uno.engine.cards import DARK_COLORS, LIGHT_COLORS, Color, Face, Pile

T = TypeVar("T")


class Standing(StrEnum):
    PLAYING = "playing"
    KNOCKED_OUT = "knocked_out"
    LEFT = "left"


class Position(NamedTuple):
    hands: tuple[Pile, ...]
    standings: tuple[Standing, ...]
    draw_pile: Pile
    discards: Pile
    color: Color
    set_aside: Pile = ()
    turn: int = 0
    direction: int = 1
    dark: bool = False

    @property
    def top(self) -> Face:
        return self.discards[-1].face

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colours of the side in play."""
        return DARK_COLORS if self.dark else LIGHT_COLORS

    @property
    def playing(self) -> list[int]:
        """The seats still in the round."""
        return [seat for seat, it in enumerate(self.standings) if it is Standing.PLAYING]

    @property
    def spent(self) -> Pile:
        """The cards that a reshuffle would bring back."""
        return self.discards[:-1] + self.set_aside

    def after(self, seat: int, way: int = 1) -> int:
        """The next seat still in the round, in the direction of play or, with -1, against it."""
        while True:
            seat = (seat + way * self.direction) % len(self.hands)
            if self.standings[seat] is Standing.PLAYING:
                return seat


def opening(dealt: ev.Dealt) -> Position:
    standings = (Standing.PLAYING,) * len(dealt.hands)
    return Position(dealt.hands, standings, dealt.draw_pile, (dealt.starter,), dealt.color)


def fold(log: Iterable[ev.Event]) -> Position:
    """The position that a round's log leads to."""
    dealt, *rest = log
    if not isinstance(dealt, ev.Dealt):
        raise ValueError("a round's log starts with its deal")
    return reduce(advance, rest, opening(dealt))


def advance(at: Position, event: ev.Event) -> Position:
    match event:
        case ev.TurnBegan(seat):
            return at._replace(turn=seat)
        case ev.Played(seat, card, slot, color):
            hands = put(at.hands, seat, at.hands[seat][:slot] + at.hands[seat][slot + 1 :])
            return at._replace(hands=hands, discards=(*at.discards, card), color=color)
        case ev.Drew(seat, cards):
            hands = put(at.hands, seat, at.hands[seat] + cards)
            left = len(at.draw_pile) - len(cards)
            return at._replace(hands=hands, draw_pile=at.draw_pile[:left])
        case ev.Shed(seat, cards):
            hands = put(at.hands, seat, tuple(c for c in at.hands[seat] if c not in cards))
            return at._replace(hands=hands, discards=at.discards[:-1] + cards + at.discards[-1:])
        case ev.Reshuffled(cards):
            pile = cards + at.draw_pile
            return at._replace(draw_pile=pile, discards=at.discards[-1:], set_aside=())
        case ev.Reversed():
            return at._replace(direction=-at.direction)
        case ev.Swapped() | ev.Rotated():
            return at._replace(hands=moved(at, at.hands, event))
        case ev.Flipped(color):
            return _turned_over(at)._replace(color=color)
        case ev.KnockedOut(seat):
            aside = at.set_aside + at.hands[seat]
            return _without(at, seat, Standing.KNOCKED_OUT)._replace(set_aside=aside)
        case ev.Left(seat, cards):
            return _without(at, seat, Standing.LEFT)._replace(draw_pile=cards + at.draw_pile)
        case _:
            return at


def put(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def moved(at: Position, by_seat: tuple[T, ...], event: ev.Swapped | ev.Rotated) -> tuple[T, ...]:
    """Move one value for each seat the way that the hands moved."""
    if isinstance(event, ev.Swapped):
        givers = {event.seat: event.target, event.target: event.seat}
    else:
        givers = {at.after(seat): seat for seat in at.playing}
    return tuple(by_seat[givers.get(seat, seat)] for seat in range(len(by_seat)))


def _without(at: Position, seat: int, standing: Standing) -> Position:
    return at._replace(hands=put(at.hands, seat, ()), standings=put(at.standings, seat, standing))


def _turned_over(at: Position) -> Position:
    def turned(cards: Pile) -> Pile:
        return tuple(card.turned() for card in cards)

    return at._replace(
        hands=tuple(map(turned, at.hands)),
        draw_pile=turned(at.draw_pile[::-1]),
        discards=turned(at.discards[::-1]),
        set_aside=turned(at.set_aside),
        dark=not at.dark,
    )
