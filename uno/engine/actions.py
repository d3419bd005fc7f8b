"""What a player can do. Each action is whole: a play carries its colour and its target."""

from dataclasses import dataclass

from uno.engine.cards import Color, Face


@dataclass(frozen=True, slots=True)
class Play:
    face: Face
    color: Color | None = None
    target: int | None = None


@dataclass(frozen=True, slots=True)
class Draw:
    """Draw for the turn, or take the pending penalty."""


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class SpinRoulette:
    color: Color


@dataclass(frozen=True, slots=True)
class Challenge:
    pass


@dataclass(frozen=True, slots=True)
class CallUno:
    pass


@dataclass(frozen=True, slots=True)
class CatchUno:
    target: int


TurnAction = Play | Draw | Pass | SpinRoulette | Challenge
"""An answer to the decision that the round is waiting for."""

Action = TurnAction | CallUno | CatchUno
