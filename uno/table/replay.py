"""A finished round at any of its moves, folded from its facts without running the rules."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from uno.engine.events import Event, Won
from uno.engine.history import Note, note
from uno.engine.position import Position, fold


class Moment(NamedTuple):
    position: Position
    notes: tuple[Note, ...]
    """What the move that led here did, with nothing hidden."""
    won: Won | None


def moment(moves: Sequence[Sequence[Event]], step: int) -> Moment:
    """Step 0 is the deal."""
    notes = tuple(filter(None, (note(step, event) for event in moves[step])))
    won = next((event for event in moves[step] if isinstance(event, Won)), None)
    return Moment(fold(chain.from_iterable(moves[: step + 1])), notes, won)
