"""The facts of a round. They name hidden cards, so they go to the log and never to a page."""

from dataclasses import dataclass
from enum import StrEnum

from uno.engine.cards import Card, Color, Pile


class Cause(StrEnum):
    """Why cards were drawn."""

    TURN = "turn"
    PENALTY = "penalty"
    ROULETTE = "roulette"
    CAUGHT = "caught"


@dataclass(frozen=True, slots=True)
class Dealt:
    hands: tuple[Pile, ...]
    draw_pile: Pile
    starter: Card
    color: Color


@dataclass(frozen=True, slots=True)
class TurnBegan:
    seat: int


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: Card
    slot: int
    """Where in the hand the card was."""
    color: Color


@dataclass(frozen=True, slots=True)
class Shed:
    """Cards went from a hand to just beneath the top discard."""

    seat: int
    cards: Pile


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    cards: Pile
    cause: Cause


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """The spent cards went, in this order, under what was left of the draw pile."""

    cards: Pile


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int


@dataclass(frozen=True, slots=True)
class Skipped:
    seat: int


@dataclass(frozen=True, slots=True)
class Reversed:
    pass


@dataclass(frozen=True, slots=True)
class Swapped:
    seat: int
    target: int


@dataclass(frozen=True, slots=True)
class Rotated:
    """Every hand passed to the next player in the direction of play."""


@dataclass(frozen=True, slots=True)
class Flipped:
    color: Color


@dataclass(frozen=True, slots=True)
class Spun:
    seat: int
    color: Color


@dataclass(frozen=True, slots=True)
class TimedOut:
    """The rest of this turn was played for its player."""

    seat: int


@dataclass(frozen=True, slots=True)
class JumpedIn:
    seat: int


@dataclass(frozen=True, slots=True)
class Challenged:
    seat: int
    target: int
    upheld: bool


@dataclass(frozen=True, slots=True)
class Called:
    seat: int


@dataclass(frozen=True, slots=True)
class Caught:
    seat: int
    target: int


@dataclass(frozen=True, slots=True)
class KnockedOut:
    seat: int


@dataclass(frozen=True, slots=True)
class Left:
    """A player left, and their cards went, in this order, under the draw pile."""

    seat: int
    cards: Pile


@dataclass(frozen=True, slots=True)
class Won:
    seat: int
    points: int


Event = (
    Dealt
    | TurnBegan
    | Played
    | Shed
    | Drew
    | Reshuffled
    | Passed
    | Skipped
    | Reversed
    | Swapped
    | Rotated
    | Flipped
    | Spun
    | TimedOut
    | JumpedIn
    | Challenged
    | Called
    | Caught
    | KnockedOut
    | Left
    | Won
)
