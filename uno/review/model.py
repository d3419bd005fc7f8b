"""What a review holds. It is worked out once for every seat, and stored, so it has no words."""

from dataclasses import dataclass

from uno.bots.advice import Advice
from uno.engine.actions import TurnAction
from uno.engine.cards import Color, Face
from uno.engine.history import Note
from uno.engine.position import Standing

CERTAIN = 1000
"""Chances are whole numbers, in thousandths."""

Chances = tuple[int, ...]
"""By team. Without partners, each seat is a team."""


@dataclass(frozen=True, slots=True)
class TurningPoint:
    step: int
    notes: tuple[Note, ...]
    before: Chances
    after: Chances


@dataclass(frozen=True, slots=True)
class Exit:
    """A seat was knocked out, or left."""

    seat: int
    step: int
    standing: Standing


@dataclass(frozen=True, slots=True)
class Course:
    """How the chances moved. A step is a step of the replay, and the deal is step 0."""

    steps: tuple[int, ...]
    """All of them, unless the round is long."""
    chances: tuple[Chances, ...]
    """After each of `steps`."""
    turning_points: tuple[tuple[TurningPoint, ...], ...]
    """By team: the moves that shifted its own chance most."""
    exits: tuple[Exit, ...]
    winner: int


@dataclass(frozen=True, slots=True)
class Choice:
    """A move that the hard bot would have made otherwise, and what its player could see."""

    seat: int
    step: int
    """The step that shows the move. The one before shows the position."""
    top: Face
    color: Color
    hand: tuple[Face, ...]
    sizes: tuple[int, ...]
    """Of every hand, by seat."""
    order: tuple[int, ...]
    """The other seats still in the round, in the order of play."""
    made: TurnAction
    advice: Advice


@dataclass(frozen=True, slots=True)
class Verdict:
    choices: tuple[Choice, ...]
    """A few for each person, in the order of play."""
    stopped_at: int | None = None
    """The first step that was not judged, if the round is too long or breaks today's rules."""


@dataclass(frozen=True, slots=True)
class Review:
    course: Course
    verdict: Verdict
