"""A finished round at each of its moves, folded from its facts without running the rules."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from uno.engine.events import Event, Won
from uno.engine.history import Note, note
from uno.engine.position import Position, advance, fold


class Moment(NamedTuple):
    position: Position
    notes: tuple[Note, ...]
    """What the move that led here did, with nothing hidden."""
    won: Won | None


def extend(moments: list[Moment], move: Sequence[Event]) -> None:
    """Add the moment that follows the last. The first move is the deal."""
    position = reduce(advance, move, moments[-1].position) if moments else fold(move)
    notes = tuple(filter(None, (note(len(moments), event) for event in move)))
    won = next((event for event in move if isinstance(event, Won)), None)
    moments.append(Moment(position, notes, won))
