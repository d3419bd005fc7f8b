"""The story of a round: who did what to whom, a line for each move. It holds no hidden card."""

import math
from dataclasses import replace

from uno.engine.cards import Symbol
from uno.engine.history import Kind, Note
from uno.engine.position import Standing
from uno.engine.state import Penalty, Roulette, Round
from uno.table.model import Line, Table

ALWAYS_KEPT = 4
MOST_KEPT = 30
"""Three times round a full table, for someone who is skipped or away."""

_EFFECTS = {Kind.SHED, Kind.SKIPPED, Kind.REVERSED, Kind.SWAPPED, Kind.ROTATED, Kind.FLIPPED}
_COST_CARDS = {Kind.PLAYED, Kind.CAUGHT, Kind.CHALLENGE_WON, Kind.CHALLENGE_LOST}
_AIMED_AT_THEIR_SEAT = {Kind.TOOK, Kind.SKIPPED, Kind.TURNED_UP, Kind.KNOCKED_OUT, Kind.TIMED_OUT}
_AIMED_AT_ALL = {Kind.ROTATED, Kind.FLIPPED}


def brought_up_to_date(table: Table) -> Table:
    """Add whatever has happened in the round since the story's last line."""
    state = table.round
    told = max((note.number for line in table.story[-2:] for note in line), default=-1)
    if state is None or state.recent[-1].number <= told:
        return table
    lines = list(table.story)
    for note in state.recent:
        if note.number > told:
            _add(lines, _public(note))
    _mark_threat(lines, state)
    return replace(table, story=_still_needed(table, lines))


def for_seat(table: Table, seat: int | None) -> tuple[Line, ...]:
    """From this seat's own last move. For someone who has no more moves, just the latest."""
    assert table.round is not None
    if seat is None or table.round.position.standings[seat] is not Standing.PLAYING:
        return table.story[-ALWAYS_KEPT:]
    lines = tuple(it for it in table.story if it[-1].number >= table.acted_at[seat])
    return lines or table.story[-1:]


def is_done_to(line: Line, seat: int | None) -> bool:
    """Whether the line changed this seat's hand, cost it a turn or threatens to."""
    return seat is not None and any(
        note.target == seat
        or (note.seat == seat and note.kind in _AIMED_AT_THEIR_SEAT)
        or note.kind in _AIMED_AT_ALL
        or (note.kind is Kind.SWAPPED and note.seat == seat)
        or (note.seat != seat and _skips_everyone(note))
        for note in line
    )


def _skips_everyone(note: Note) -> bool:
    return note.kind is Kind.PLAYED and note.faces[0].symbol is Symbol.SKIP_EVERYONE


def _public(note: Note) -> Note:
    return note if note.kind in (Kind.PLAYED, Kind.DEALT) else note._replace(faces=())


def _add(lines: list[Line], note: Note) -> None:
    if lines and note.kind is Kind.RESHUFFLED and _may_be_unfinished(lines[-1]):
        lines.insert(-1, (note,))  # So that it does not come between a card and what it cost.
    elif lines and _continues(lines[-1], note):
        lines[-1] += (note,)
    else:
        lines.append((note,))


def _may_be_unfinished(line: Line) -> bool:
    return _awaits_cards(line) or line[-1].kind is Kind.SPUN


def _awaits_cards(line: Line) -> bool:
    """A card that left its victim a choice is finished: what they do is a line of their own."""
    cause = next((it for it in line if it.kind in _COST_CARDS), None)
    return cause is not None and not (cause.kind is Kind.PLAYED and cause.target is not None)


def _continues(line: Line, note: Note) -> bool:
    last = line[-1]
    match note.kind:
        case Kind.PLAYED | Kind.PASSED:
            return last.kind is Kind.DREW and last.seat == note.seat
        case Kind.TOOK:
            return _awaits_cards(line)
        case Kind.TURNED_UP:
            return last.kind is Kind.SPUN
    return note.kind in _EFFECTS


def _mark_threat(lines: list[Line], state: Round) -> None:
    """Give a card that has yet to be answered its victim as `target`, and the total as `amount`."""
    phase, last = state.phase, lines[-1]
    if isinstance(phase, Penalty | Roulette):
        victim = state.position.turn
        total = phase.total if isinstance(phase, Penalty) else 0
        lines[-1] = tuple(
            it._replace(target=victim, amount=total) if it.kind is Kind.PLAYED else it
            for it in last
        )


def _still_needed(table: Table, lines: list[Line]) -> tuple[Line, ...]:
    assert table.round is not None
    playing = table.round.position.playing
    since = [table.acted_at[seat] for seat in playing if not table.lineup[seat].bot]
    unread = sum(line[-1].number >= min(since, default=math.inf) for line in lines)
    return tuple(lines[-min(max(unread, ALWAYS_KEPT), MOST_KEPT) :])
