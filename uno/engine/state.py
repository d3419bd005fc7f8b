"""A round at one moment, and the one thing that it is waiting for."""

from dataclasses import dataclass

from uno.engine.history import Memory, Note
from uno.engine.position import Position
from uno.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Turn:
    """The seat on turn plays or draws."""


@dataclass(frozen=True, slots=True)
class Drawn:
    """The newest card of the seat on turn fits, and is the only one that they may play."""


@dataclass(frozen=True, slots=True)
class Penalty:
    """The seat on turn takes `total`, or answers with a draw card worth `at_least`."""

    total: int
    at_least: int


@dataclass(frozen=True, slots=True)
class Roulette:
    """The seat on turn names the colour that they will draw for."""


@dataclass(frozen=True, slots=True)
class Over:
    winner: int
    points: int


Phase = Turn | Drawn | Penalty | Roulette | Over


@dataclass(frozen=True, slots=True)
class Round:
    rules: Rules
    position: Position
    phase: Phase
    memory: Memory
    recent: tuple[Note, ...]
    prompt: int
    """Names the pending decision: the number of the last note before it."""
    turns: int = 0
    """How many turns have begun."""
    called: frozenset[int] = frozenset()
    exposed: int | None = None
    """The seat that reached one card without a call, while it can still be caught."""
