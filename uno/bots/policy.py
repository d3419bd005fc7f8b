"""The kinds of bot: how each chooses a move, and how alert it is about UNO."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from uno.bots import chance, easy, hard, normal
from uno.bots.partner import jump_robs_partner
from uno.engine.actions import Action, CallUno, Challenge, Play, TurnAction
from uno.engine.legal import cards_left
from uno.engine.state import Penalty, Round
from uno.engine.view import View, view

_BIG_HAND = 5


@dataclass(frozen=True, slots=True)
class Policy:
    choose: Callable[[View, Random], TurnAction]
    forgets: float
    """The chance of playing down to one card without calling."""
    catches: float
    """The chance of catching a missed call."""
    jumps: float = 0
    """The chance of noticing that it could jump in."""
    challenges: float = 0
    """The chance of challenging a wild draw card when that looks worth it."""

    def decide(self, view: View, rng: Random) -> list[Action]:
        """Answer the pending decision, with a call first if one is due and remembered."""
        if Challenge() in view.legal:
            if _worth_challenging(view) and rng.random() < self.challenges:
                return [Challenge()]
            view = view._replace(legal=tuple(it for it in view.legal if it != Challenge()))
        action = self.choose(view, rng)
        due = isinstance(action, Play) and cards_left(view.hand, action.face) == 1
        if due and CallUno() in view.legal and rng.random() >= self.forgets:
            return [CallUno(), action]
        return [action]

    def jump(self, view: View, rng: Random) -> Play | None:
        """A play out of turn, if this seat has one and notices."""
        if not any(isinstance(action, Play) for action in view.legal) or rng.random() >= self.jumps:
            return None
        action = self.choose(view, rng)
        return action if isinstance(action, Play) and not jump_robs_partner(view, action) else None


def _worth_challenging(view: View) -> bool:
    """A big hand probably held the colour. Stacking, when it is possible, is safer still."""
    assert isinstance(view.phase, Penalty)
    assert view.phase.suspect is not None
    if view.phase.suspect == view.partner:
        return False
    can_stack = any(isinstance(action, Play) for action in view.legal)
    return not can_stack and view.seats[view.phase.suspect].cards >= _BIG_HAND


class Level(StrEnum):
    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


POLICIES = {
    Level.RANDOM: Policy(chance.choose, forgets=0, catches=0),
    Level.EASY: Policy(easy.choose, forgets=0.3, catches=0.2, jumps=0.25, challenges=0.1),
    Level.NORMAL: Policy(normal.choose, forgets=0.12, catches=0.55, jumps=0.6, challenges=0.3),
    Level.HARD: Policy(hard.choose, forgets=0, catches=0.9, jumps=0.9, challenges=0.3),
}

STAND_IN = replace(POLICIES[Level.NORMAL], forgets=0, catches=0, jumps=0, challenges=0)
"""Plays for a person who is away or out of time, and costs them no missed call."""


def pick_catcher(rivals: dict[int, Policy], rng: Random) -> int | None:
    """Which seat, if any, notices a missed call.

    One bot is given the chance. If each had its own, a full table would never miss.
    """
    if not rivals:
        return None
    seat = rng.choice(list(rivals))
    return seat if rng.random() < rivals[seat].catches else None


def pick_jump(state: Round, bots: dict[int, Policy], rng: Random) -> tuple[int, Play] | None:
    """Which of these seats, if any, jumps in, and with what."""
    if state.rules.jump_in:
        for seat in rng.sample(list(bots), len(bots)):
            if seat != state.position.turn and (play := bots[seat].jump(view(state, seat), rng)):
                return seat, play
    return None
