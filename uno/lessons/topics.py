"""What each lesson teaches, and when each topic comes up."""

from dataclasses import dataclass
from enum import StrEnum

from uno.engine.actions import Action, CallUno, CatchUno, Draw, Play
from uno.engine.cards import Symbol
from uno.engine.rules import Mode
from uno.engine.state import Penalty, Turn
from uno.engine.view import View


class Topic(StrEnum):
    COLOR = "color"
    NUMBER = "number"
    DRAW = "draw"
    WILD = "wild"
    REVERSE = "reverse"
    SKIP = "skip"
    DRAW_CARD = "draw_card"
    CATCH = "catch"
    CALL = "call"
    START_A_STACK = "start_a_stack"
    STACK = "stack"
    ZERO = "zero"
    SEVEN = "seven"
    KNOCKOUT = "knockout"
    DRAW_UNTIL_FIT = "draw_until_fit"
    DISCARD_ALL = "discard_all"
    BACKS = "backs"
    LIGHT_SIDE = "light_side"
    FLIP = "flip"
    DARK_SIDE = "dark_side"
    SKIP_EVERYONE = "skip_everyone"
    READ_BACKS = "read_backs"


@dataclass(frozen=True, slots=True)
class Progress:
    learnt: tuple[Topic, ...] = ()
    last: Topic | None = None
    """What the learner's last move was meant to show. It stays in view while the bots play."""


SYLLABUS = {
    Mode.NORMAL: (
        *(Topic.COLOR, Topic.NUMBER, Topic.DRAW, Topic.WILD),
        *(Topic.REVERSE, Topic.SKIP, Topic.DRAW_CARD, Topic.CATCH, Topic.CALL),
    ),
    Mode.NO_MERCY: (
        *(Topic.START_A_STACK, Topic.STACK, Topic.ZERO, Topic.SEVEN),
        *(Topic.KNOCKOUT, Topic.DRAW_UNTIL_FIT, Topic.DISCARD_ALL),
    ),
    Mode.FLIP: (
        *(Topic.BACKS, Topic.LIGHT_SIDE, Topic.FLIP),
        *(Topic.DARK_SIDE, Topic.SKIP_EVERYONE, Topic.READ_BACKS),
    ),
}
"""In the order that they come up for a learner who does as the words say."""

_SYMBOLS = {
    Topic.REVERSE: (Symbol.REVERSE,),
    Topic.SKIP: (Symbol.SKIP,),
    Topic.DRAW_CARD: (Symbol.DRAW2,),
    Topic.WILD: (Symbol.WILD, Symbol.WILD_DRAW4),
    Topic.ZERO: (Symbol.ZERO,),
    Topic.SEVEN: (Symbol.SEVEN,),
    Topic.KNOCKOUT: (Symbol.WILD_DRAW6, Symbol.WILD_DRAW10),
    Topic.DISCARD_ALL: (Symbol.DISCARD_ALL,),
    Topic.LIGHT_SIDE: (Symbol.DRAW1,),
    Topic.FLIP: (Symbol.FLIP,),
    Topic.DARK_SIDE: (Symbol.DRAW5,),
    Topic.SKIP_EVERYONE: (Symbol.SKIP_EVERYONE,),
    Topic.READ_BACKS: (Symbol.FLIP,),
}


def shows(topic: Topic, view: View, action: Action) -> bool:
    """Whether this legal move is an example of the topic."""
    match topic, action:
        case (Topic.CATCH, CatchUno()) | (Topic.CALL, CallUno()):
            return True
        case Topic.DRAW | Topic.DRAW_UNTIL_FIT, Draw():
            return isinstance(view.phase, Turn) and not any(
                isinstance(it, Play) for it in view.legal
            )
        case Topic.COLOR | Topic.BACKS, Play(face):
            return face.is_number and face.color is view.color
        case Topic.NUMBER, Play(face):
            return face.is_number and face.color is not view.color
        case Topic.START_A_STACK, Play(face):
            return bool(face.penalty) and not face.is_wild and not isinstance(view.phase, Penalty)
        case Topic.STACK, Play():
            return isinstance(view.phase, Penalty)
        case _, Play(face):
            return face.symbol in _SYMBOLS.get(topic, ())
    return False
