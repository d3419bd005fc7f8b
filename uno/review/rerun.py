"""Play a round's log through the rules again, to see each decision and to check every event."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import zip_longest
from typing import Any, NamedTuple

from uno.engine import events as ev
from uno.engine import play
from uno.engine.actions import (
    Action,
    CallUno,
    CatchUno,
    Challenge,
    Draw,
    Pass,
    Play,
    SpinRoulette,
)
from uno.engine.cards import Card
from uno.engine.deal import begin, deal
from uno.engine.events import Event
from uno.engine.legal import legal_actions
from uno.engine.rules import MAX_SEATS, MIN_SEATS, Rules
from uno.engine.shuffling import Shuffler
from uno.engine.state import Over, Round
from uno.engine.teams import seats_short


class Decision(NamedTuple):
    before: Round
    seat: int
    action: Action | None
    """None for leaving, for a timeout's note, and for time being called (`seat` then wins)."""
    after: Round
    start: int
    """The index of its first event in the log."""


class MismatchError(Exception):
    """The log is not what the rules give. The message counts events from 1, and `index` from 0."""

    def __init__(self, index: int, problem: str) -> None:
        super().__init__(f"Event {index + 1} {problem}.")
        self.index = index


def rerun(
    rules: Rules, log: Sequence[Event], shuffler: Shuffler | None = None
) -> Iterator[Decision]:
    """Each decision after the deal, worked out only when it is asked for.

    With no shuffler, the deal and the order of each shuffle are taken from the log. The log may
    stop between two decisions, as it does when a table is closed in the middle of a round.
    """
    state, events = _deal(rules, log, shuffler)
    _compare(log, 0, events)
    start = len(events)
    while start < len(log):
        if isinstance(state.phase, Over):
            raise MismatchError(start, "comes after the end of the round")
        seat, action = _decided(state, log, start)
        chance = shuffler or _LoggedShuffler(log, start)
        after, events = _carry_out(state, log[start], seat, action, chance)
        if not events:
            raise MismatchError(start, f"({_kind(log[start])}) is against the rules at that point")
        _compare(log, start, events)
        yield Decision(state, seat, action, after, start)
        state, start = after, start + len(events)


@dataclass(slots=True)
class _LoggedShuffler:
    """Puts cards in the order of the log's next shuffle, if that has the same cards."""

    log: Sequence[Event]
    index: int

    def sample(self, population: Sequence[Any], k: int, /) -> list[Any]:
        while self.index < len(self.log):
            event = self.log[self.index]
            self.index += 1
            if isinstance(event, ev.Reshuffled | ev.Left):
                if Counter(event.cards) == Counter(population):
                    return list(event.cards[:k])
                break
        return list(population[:k])  # The events will differ, and the comparison will say where.

    def shuffle(self, cards: list[Any], /) -> None:
        cards[:] = self.sample(cards, len(cards))


def _deal(rules: Rules, log: Sequence[Event], shuffler: Shuffler | None) -> play.Outcome:
    if not log or not isinstance(dealt := log[0], ev.Dealt):
        raise MismatchError(0, "should be the deal")
    seats = len(dealt.hands)
    if not MIN_SEATS <= seats <= MAX_SEATS or seats_short(rules, seats):
        raise MismatchError(0, f"deals {seats} hands, which these rules do not allow")
    if len(log) < 2 or not isinstance(first := log[1], ev.TurnBegan):
        raise MismatchError(1, "should begin the first turn")
    if first.seat not in range(seats):
        raise MismatchError(1, "names a seat that is not at the table")
    if shuffler:
        return deal(rules, seats, first.seat, shuffler)
    return begin(rules, dealt, first.seat, _LoggedShuffler(log, 0), numbered_from=1)


def _decided(state: Round, log: Sequence[Event], start: int) -> tuple[int, Action | None]:
    """Who did what, to make the events from `start` on."""
    action: Action | None
    match log[start : start + 4]:
        case [ev.Played() as played, *rest] | [ev.JumpedIn(), _, ev.Played() as played, *rest]:
            seat, action = played.seat, _play(state, played, rest[0] if rest else None)
        case [ev.Drew() | ev.Reshuffled(), *_]:
            seat, action = state.position.turn, Draw()
        case [ev.Passed(seat), *_]:
            action = Pass()
        case [ev.Spun(seat, color), *_]:
            action = SpinRoulette(color)
        case [ev.Challenged(seat), *_]:
            action = Challenge()
        case [ev.Called(seat), *_]:
            action = CallUno()
        case [ev.Caught(seat, target), *_]:
            action = CatchUno(target)
        case [ev.Left(seat) | ev.TimedOut(seat) | ev.Won(seat), *_]:
            action = None
        case _:
            raise MismatchError(start, f"({_kind(log[start])}) follows from no move")
    if seat not in range(len(state.position.hands)):
        raise MismatchError(start, "names a seat that is not at the table")
    return seat, action


def _play(state: Round, played: ev.Played, following: Event | None) -> Play:
    """A 7's target shows only in the next event, and so does the colour named with a Flip."""
    face = played.card.face
    match following:
        case ev.Swapped(_, target):
            return Play(face, target=target)
        case ev.Flipped(color) if state.position.discards[0].turned().face.is_wild:
            return Play(face, color)
        case _:
            return Play(face, played.color if face.is_wild else None)


def _carry_out(
    state: Round, first: Event, seat: int, action: Action | None, chance: Shuffler
) -> play.Outcome:
    """There are no events if the rules do not allow it."""
    if action is not None:
        allowed = action in legal_actions(state, seat)
        return play.apply(state, seat, action, chance) if allowed else (state, ())
    match first:
        case ev.Left():
            return play.leave(state, seat, chance)
        case ev.TimedOut():
            return play.note_timeout(state, chance)
        case _:
            return play.call_time(state, chance)


def _compare(log: Sequence[Event], start: int, expected: Sequence[Event]) -> None:
    for index, wanted in enumerate(expected, start):
        if index == len(log):
            raise MismatchError(index, f"({_kind(wanted)}) is missing")
        if log[index] != wanted:
            raise MismatchError(index, _difference(log[index], wanted))


def _difference(found: Event, wanted: Event) -> str:
    if type(found) is not type(wanted):
        return f"is {_kind(found)}, but should be {_kind(wanted)}"
    values = ((it.name, getattr(found, it.name), getattr(wanted, it.name)) for it in fields(found))
    where, has, needs = next(it for it in values if it[1] != it[2])
    while type(has) is tuple and type(needs) is tuple:  # A pile, or the hands. A card is neither.
        pairs = enumerate(zip_longest(has, needs))
        place, (has, needs) = next(it for it in pairs if it[1][0] != it[1][1])
        where += f"[{place}]"
    return f"({_kind(found)}) has {_words(has)} for {where}, but should have {_words(needs)}"


def _kind(event: Event) -> str:
    return type(event).__name__


def _words(value: object) -> str:
    if isinstance(value, Card):
        return "/".join(side.name for side in value if side)
    return "nothing" if value is None else str(value)
