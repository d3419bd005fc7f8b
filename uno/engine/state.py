"""A round at one moment, and the one thing that it is waiting for."""

from dataclasses import dataclass

from uno.engine.cards import Color, Face
from uno.engine.history import Memory, Note
from uno.engine.position import Position
from uno.engine.rules import Rules
from uno.engine.teams import partner_of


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
    """0 when nothing answers it."""
    until: Color | None = None
    """Cards are drawn until this colour appears, instead of `total` of them."""
    suspect: int | None = None
    """The seat that may be challenged for it."""


@dataclass(frozen=True, slots=True)
class Roulette:
    """The seat on turn names the colour that they will draw for."""


@dataclass(frozen=True, slots=True)
class Over:
    winner: int
    """The seat that went out, or one of the last team left. Its partner wins too."""
    points: int


Phase = Turn | Drawn | Penalty | Roulette | Over


@dataclass(frozen=True, slots=True)
class Evidence:
    """The hand that a wild draw card was played from, and the colour that was then in play."""

    seat: int
    hand: tuple[Face, ...]
    color: Color
    shown_to: int | None = None
    """The challenger, until their next action. Before a challenge it is shown to nobody."""

    @property
    def damning(self) -> bool:
        return any(face.color is self.color for face in self.hand)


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
    evidence: tuple[Evidence, ...] = ()

    def partner_of(self, seat: int) -> int | None:
        return partner_of(self.rules, len(self.position.hands), seat)

    def rivals_of(self, seat: int) -> list[int]:
        """The seats of the other teams that are still in the round."""
        allies = seat, self.partner_of(seat)
        return [it for it in self.position.playing if it not in allies]
