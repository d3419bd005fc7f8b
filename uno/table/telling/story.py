"""The story of a round: who did what to whom, a line for each move. It holds no hidden card.

A line's notes say a little more than the engine's:

- A card that has yet to be answered has its victim as `target`, and the total as `amount`.
- A penalty that is taken as a move of its own has the card that caused it, and that card's player.
- A Flip has the card that it brought up, and a knockout has the size of the hand.
"""

from collections.abc import Sequence
from dataclasses import replace

from uno.engine.cards import Symbol
from uno.engine.history import Kind, Note
from uno.engine.position import Standing
from uno.engine.state import Drawn, Penalty, Roulette, Round
from uno.table.model import Line, Table

ALWAYS_KEPT = 4
MOST_KEPT = 30
"""Three times round a full table, for someone who is skipped or away."""
OLDER_HITS_KEPT = 6
"""Besides those, of the lines that were done to the reader."""

_EFFECTS = {Kind.SHED, Kind.SKIPPED, Kind.REVERSED, Kind.SWAPPED, Kind.ROTATED, Kind.FLIPPED}
_ACCUSATIONS = {Kind.CAUGHT, Kind.CHALLENGE_WON, Kind.CHALLENGE_LOST}
_AIMED_AT_THEIR_TARGET = {Kind.PLAYED, Kind.SWAPPED, *_ACCUSATIONS}
_AIMED_AT_THEIR_SEAT = {
    Kind.TOOK,
    Kind.SKIPPED,
    Kind.SWAPPED,
    Kind.TURNED_UP,
    Kind.KNOCKED_OUT,
    Kind.TIMED_OUT,
}
_AIMED_AT_ALL = {Kind.ROTATED, Kind.FLIPPED}


def brought_up_to_date(table: Table) -> Table:
    """Add whatever has happened in the round since the story's last line."""
    state = table.round
    told = table.story[-1][-1].number if table.story else -1
    if state is None or state.recent[-1].number <= told:
        return table
    lines = list(table.story)
    for note in state.recent:
        if note.number > told:
            _add(lines, _public(note, state))
    _mark_threat(lines, state)
    return replace(table, story=_still_needed(table, lines))


def start_of_move(state: Round) -> int:
    """The number of the first note of the move that is about to be made.

    Playing or passing after a draw is the same move still.
    """
    if isinstance(state.phase, Drawn):
        return state.prompt
    return state.recent[-1].number + 1


def for_seat(table: Table, seat: int | None) -> tuple[Line, ...]:
    """From this seat's own last move. For someone who is watching, just the latest."""
    return tuple(_shown(table, table.story, seat))


def is_done_to(line: Line, seat: int | None) -> bool:
    """Whether the line changed this seat's hand, cost it a turn, threatens it or accuses it."""
    return seat is not None and (
        _singles_out(line, seat)
        or any(it.kind in _AIMED_AT_ALL or (it.seat != seat and _skips_everyone(it)) for it in line)
    )


def _singles_out(line: Line, seat: int) -> bool:
    return any(
        (it.target == seat and it.kind in _AIMED_AT_THEIR_TARGET)
        or (it.seat == seat and it.kind in _AIMED_AT_THEIR_SEAT)
        for it in line
    )


def _skips_everyone(note: Note) -> bool:
    return note.kind is Kind.PLAYED and note.faces[0].symbol is Symbol.SKIP_EVERYONE


def _public(note: Note, state: Round) -> Note:
    match note.kind:
        case Kind.PLAYED | Kind.DEALT:
            return note
        case Kind.FLIPPED if note is state.recent[-1]:
            return note._replace(faces=(state.position.top,))
        case Kind.KNOCKED_OUT:
            return note._replace(amount=state.rules.knockout_at or 0)
    return note._replace(faces=())


def _add(lines: list[Line], note: Note) -> None:
    if len(lines) > 1 and lines[-1][0].kind is Kind.RESHUFFLED and _continues(lines[-2], note):
        # A reshuffle does not come between a card and what it cost.
        lines[-2:] = lines[-1], (*lines[-2], note)
    elif lines and _continues(lines[-1], note):
        lines[-1] += (note,)
    else:
        lines.append((_with_its_cause(note, lines) if note.kind is Kind.TOOK else note,))


def _continues(line: Line, note: Note) -> bool:
    last = line[-1]
    match note.kind:
        case Kind.PLAYED | Kind.PASSED:
            return last.kind in (Kind.DREW, Kind.JUMPED_IN) and last.seat == note.seat
        case Kind.TOOK:
            # A card that left its victim a choice is finished: what they do is another move.
            # A lost challenge can cost two draws: until a colour appears, and then two more.
            return (
                last.kind in _ACCUSATIONS
                or line[0].kind is Kind.CHALLENGE_LOST
                or any(it.kind is Kind.PLAYED and it.target is None for it in line)
            )
        case Kind.TURNED_UP:
            return last.kind is Kind.SPUN
    return note.kind in _EFFECTS


def _with_its_cause(took: Note, lines: list[Line]) -> Note:
    played = (it for line in reversed(lines) for it in line if it.kind is Kind.PLAYED)
    cause = next(played, None)
    return took._replace(target=cause.seat, faces=cause.faces) if cause else took


def _mark_threat(lines: list[Line], state: Round) -> None:
    phase, last = state.phase, lines[-1]
    if isinstance(phase, Penalty | Roulette):
        victim = state.position.turn
        total = phase.total if isinstance(phase, Penalty) else 0
        lines[-1] = tuple(
            it._replace(target=victim, amount=total) if it.kind is Kind.PLAYED else it
            for it in last
        )


def _shown(table: Table, lines: Sequence[Line], seat: int | None) -> Sequence[Line]:
    assert table.round is not None
    standings = table.round.position.standings
    if seat is None or standings[seat] is Standing.LEFT:
        return lines[-ALWAYS_KEPT:]
    since = table.acted_at[seat]
    unread = [it for it in lines if it[-1].number >= since]
    # Someone who is out follows the round as a watcher does, but can still read what put them out.
    playing = standings[seat] is Standing.PLAYING
    most, matters = (MOST_KEPT, is_done_to) if playing else (ALWAYS_KEPT, _singles_out)
    older = [it for it in unread[:-most] if matters(it, seat)]
    return older[-OLDER_HITS_KEPT:] + unread[-most:]


def _still_needed(table: Table, lines: list[Line]) -> tuple[Line, ...]:
    readers = [None, *(seat for seat, it in enumerate(table.lineup) if not it.bot)]
    shown = {line[0].number for seat in readers for line in _shown(table, lines, seat)}
    return tuple([it for it in lines if it[0].number in shown])
