"""What the players saw happen: numbered notes of recent events, and what a sharp one remembers."""

from enum import StrEnum
from typing import NamedTuple

from uno.engine import events as ev
from uno.engine.cards import Color, Face
from uno.engine.position import Position, moved, put

RECENT_NOTES = 12


class Kind(StrEnum):
    DEALT = "dealt"
    PLAYED = "played"
    SHED = "shed"
    DREW = "drew"
    TOOK = "took"
    TURNED_UP = "turned_up"
    RESHUFFLED = "reshuffled"
    PASSED = "passed"
    SKIPPED = "skipped"
    REVERSED = "reversed"
    SWAPPED = "swapped"
    ROTATED = "rotated"
    FLIPPED = "flipped"
    SPUN = "spun"
    JUMPED_IN = "jumped_in"
    CHALLENGE_WON = "challenge_won"
    CHALLENGE_LOST = "challenge_lost"
    CALLED = "called"
    CAUGHT = "caught"
    KNOCKED_OUT = "knocked_out"
    LEFT = "left"
    WON = "won"


class Note(NamedTuple):
    """An event as its own player saw it: never a back, a pile's order or a place in a hand."""

    number: int
    kind: Kind
    seat: int | None = None
    target: int | None = None
    faces: tuple[Face, ...] = ()
    amount: int = 0
    color: Color | None = None

    def seen_by(self, seat: int | None) -> "Note":
        if self.kind in _PRIVATE and seat != self.seat:
            return self._replace(faces=())
        return self


_PRIVATE = {Kind.DREW, Kind.TOOK, Kind.SHED}
_DRAWS = {
    ev.Cause.TURN: Kind.DREW,
    ev.Cause.PENALTY: Kind.TOOK,
    ev.Cause.CAUGHT: Kind.TOOK,
    ev.Cause.ROULETTE: Kind.TURNED_UP,
}
_KINDS: dict[type[ev.Event], Kind] = {
    ev.Reshuffled: Kind.RESHUFFLED,
    ev.Passed: Kind.PASSED,
    ev.Skipped: Kind.SKIPPED,
    ev.Reversed: Kind.REVERSED,
    ev.Swapped: Kind.SWAPPED,
    ev.Rotated: Kind.ROTATED,
    ev.JumpedIn: Kind.JUMPED_IN,
    ev.Called: Kind.CALLED,
    ev.Caught: Kind.CAUGHT,
    ev.KnockedOut: Kind.KNOCKED_OUT,
    ev.Left: Kind.LEFT,
}


def note(number: int, event: ev.Event) -> Note | None:
    match event:
        case ev.TurnBegan():
            return None
        case ev.Played(seat, card, _, color):
            return Note(number, Kind.PLAYED, seat, faces=(card.face,), color=color)
        case ev.Drew(seat, cards) | ev.Shed(seat, cards):
            kind = _DRAWS[event.cause] if isinstance(event, ev.Drew) else Kind.SHED
            return Note(number, kind, seat, None, tuple(c.face for c in cards), len(cards))
        case ev.Dealt():
            return Note(number, Kind.DEALT, faces=(event.starter.face,))
        case ev.Flipped(color):
            return Note(number, Kind.FLIPPED, color=color)
        case ev.Spun(seat, color):
            return Note(number, Kind.SPUN, seat, color=color)
        case ev.Challenged(seat, target, upheld):
            return Note(number, Kind.CHALLENGE_WON if upheld else Kind.CHALLENGE_LOST, seat, target)
        case ev.Won(seat, points):
            return Note(number, Kind.WON, seat, amount=points)
        case ev.Swapped(seat, target) | ev.Caught(seat, target):
            return Note(number, _KINDS[type(event)], seat, target)
        case _:
            return Note(number, _KINDS[type(event)], getattr(event, "seat", None))


class Memory(NamedTuple):
    """Public knowledge that outlasts the recent notes."""

    played: tuple[Face, ...]
    """The faces seen on top of the discard pile since the last reshuffle."""
    drew_on: tuple[frozenset[Color], ...]
    """For each hand, the colours that its holder drew on and has not played since."""


def remember(memory: Memory, before: Position, event: ev.Event) -> Memory:
    played, drew_on = memory
    match event:
        case ev.Played(seat, card):
            lacking = drew_on[seat] - {card.face.color}
            return Memory((*played, card.face), put(drew_on, seat, lacking))
        case ev.Drew(seat, _, ev.Cause.TURN):
            return Memory(played, put(drew_on, seat, drew_on[seat] | {before.color}))
        case ev.Reshuffled():
            return Memory((before.top,), drew_on)
        case ev.Flipped():
            return Memory((*played, before.discards[0].turned().face), drew_on)
        case ev.Swapped() | ev.Rotated():
            return Memory(played, moved(before, drew_on, event))
        case _:
            return memory
