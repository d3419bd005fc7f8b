"""The kinds of bot: how each chooses a move, and how alert it is about UNO."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from uno.bots import chance, easy, normal
from uno.engine.actions import Action, CallUno, Play, TurnAction
from uno.engine.legal import cards_left
from uno.engine.view import View


@dataclass(frozen=True, slots=True)
class Policy:
    choose: Callable[[View, Random], TurnAction]
    forgets: float
    """The chance of playing down to one card without calling."""
    catches: float
    """The chance of catching a missed call."""

    def decide(self, view: View, rng: Random) -> list[Action]:
        """Answer the pending decision, with a call first if one is due and remembered."""
        action = self.choose(view, rng)
        due = isinstance(action, Play) and cards_left(view.hand, action.face) == 1
        if due and CallUno() in view.legal and rng.random() >= self.forgets:
            return [CallUno(), action]
        return [action]


class Level(StrEnum):
    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


POLICIES = {
    Level.RANDOM: Policy(chance.choose, forgets=0, catches=0),
    Level.EASY: Policy(easy.choose, forgets=0.3, catches=0.2),
    Level.NORMAL: Policy(normal.choose, forgets=0.12, catches=0.55),
    Level.HARD: Policy(normal.choose, forgets=0, catches=0.9),
}

STAND_IN = replace(POLICIES[Level.NORMAL], forgets=0, catches=0)
"""Plays for a person who is away or out of time, and costs them no missed call."""


def pick_catcher(rivals: dict[int, Policy], rng: Random) -> int | None:
    """Which seat, if any, notices a missed call.

    One bot is given the chance. If each had its own, a full table would never miss.
    """
    if not rivals:
        return None
    seat = rng.choice(list(rivals))
    return seat if rng.random() < rivals[seat].catches else None
