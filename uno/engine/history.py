"""What the players saw happen: numbered notes of recent events, and what a bot may remember."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from uno.engine import events as ev
from uno.engine.cards import LIGHT_COLORS, Color, Face, Pile
from uno.engine.position import Position, moved, put

RECENT_NOTES = 12

Room = tuple[tuple[int, ...], ...]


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
    TIMED_OUT = "timed_out"
    JUMPED_IN = "jumped_in"
    CHALLENGE_WON = "challenge_won"
    CHALLENGE_LOST = "challenge_lost"
    CALLED = "called"
    CAUGHT = "caught"
    KNOCKED_OUT = "knocked_out"
    LEFT = "left"
    WON = "won"


class Note(NamedTuple):
    """An event as the player who caused it saw it. It holds no backs and no order of cards."""

    number: int
    kind: Kind
    seat: int | None = None
    target: int | None = None
    faces: tuple[Face, ...] = ()
    amount: int = 0
    color: Color | None = None


def redacted(notes: tuple[Note, ...]) -> tuple[Note, ...]:
    """The notes as the other players see them, without the faces of drawn cards."""
    return tuple(
        [
            Note(it.number, it.kind, it.seat, amount=it.amount) if it.kind in _PRIVATE else it
            for it in notes
        ]
    )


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
    ev.TimedOut: Kind.TIMED_OUT,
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
    room: Room
    """For each hand and each colour of the side in play, how many of its cards could have that
    colour, if its holder draws only when nothing fits."""


def blank_room(hands: Sequence[Pile]) -> Room:
    """Nothing is known, so any card could have any colour."""
    return tuple((len(hand),) * len(LIGHT_COLORS) for hand in hands)


def remember(memory: Memory, before: Position, event: ev.Event) -> Memory:
    played, drew_on, room = memory
    match event:
        case ev.Played(seat, card):
            lacking = drew_on[seat] - {card.face.color}
            room = _with_room(room, before, event)
            return Memory((*played, card.face), put(drew_on, seat, lacking), room)
        case ev.Drew(seat, _, ev.Cause.TURN):
            drew_on = put(drew_on, seat, drew_on[seat] | {before.color})
            return Memory(played, drew_on, _with_room(room, before, event))
        case ev.Drew() | ev.Shed():
            return Memory(played, drew_on, _with_room(room, before, event))
        case ev.Reshuffled():
            return Memory((before.top,), drew_on, room)
        case ev.Flipped():
            rising = before.discards[0].turned().face
            return Memory((*played, rising), drew_on, blank_room(before.hands))
        case ev.Swapped() | ev.Rotated():
            return Memory(played, moved(before, drew_on, event), moved(before, room, event))
        case _:
            return memory


def _with_room(room: Room, before: Position, event: ev.Played | ev.Drew | ev.Shed) -> Room:
    """For cards that were drawn or shed, only their number is used, since that is public."""
    held = len(before.hands[event.seat])
    by_color = zip(before.colors, room[event.seat], strict=True)
    match event:
        case ev.Played(_, card):
            after = [min(most - (it is card.face.color), held - 1) for it, most in by_color]
        case ev.Shed(_, cards):
            left = held - len(cards)
            after = [0 if it is before.color else min(most, left) for it, most in by_color]
        case ev.Drew(_, cards, cause):
            lacking = before.color if cause is ev.Cause.TURN else None
            after = [0 if it is lacking else most + len(cards) for it, most in by_color]
    return put(room, event.seat, tuple([max(most, 0) for most in after]))
