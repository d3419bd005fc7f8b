"""What each lesson teaches, and when each topic comes up."""

from dataclasses import dataclass
from enum import StrEnum

from uno.engine.actions import Action, CallUno, CatchUno, Draw, Play
from uno.engine.cards import Symbol
from uno.engine.rules import Mode
from uno.engine.state import Penalty, Turn
from uno.engine.view import View


class LessonTopic(StrEnum):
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
class LessonProgress:
    learnt: tuple[LessonTopic, ...] = ()
    last: LessonTopic | None = None
    """What the learner's last move was meant to show. It stays in view while the bots play."""


SYLLABUS = {
    Mode.NORMAL: (
        LessonTopic.COLOR,
        LessonTopic.NUMBER,
        LessonTopic.DRAW,
        LessonTopic.WILD,
        LessonTopic.REVERSE,
        LessonTopic.SKIP,
        LessonTopic.DRAW_CARD,
        LessonTopic.CATCH,
        LessonTopic.CALL,
    ),
    Mode.NO_MERCY: (
        LessonTopic.START_A_STACK,
        LessonTopic.STACK,
        LessonTopic.ZERO,
        LessonTopic.SEVEN,
        LessonTopic.KNOCKOUT,
        LessonTopic.DRAW_UNTIL_FIT,
        LessonTopic.DISCARD_ALL,
    ),
    Mode.FLIP: (
        LessonTopic.BACKS,
        LessonTopic.LIGHT_SIDE,
        LessonTopic.FLIP,
        LessonTopic.DARK_SIDE,
        LessonTopic.SKIP_EVERYONE,
        LessonTopic.READ_BACKS,
    ),
}
"""In the order that they come up for a learner who does as the words say."""

_SYMBOLS = {
    LessonTopic.REVERSE: (Symbol.REVERSE,),
    LessonTopic.SKIP: (Symbol.SKIP,),
    LessonTopic.DRAW_CARD: (Symbol.DRAW2,),
    LessonTopic.WILD: (Symbol.WILD, Symbol.WILD_DRAW4),
    LessonTopic.ZERO: (Symbol.ZERO,),
    LessonTopic.SEVEN: (Symbol.SEVEN,),
    LessonTopic.KNOCKOUT: (Symbol.WILD_DRAW6, Symbol.WILD_DRAW10),
    LessonTopic.DISCARD_ALL: (Symbol.DISCARD_ALL,),
    LessonTopic.LIGHT_SIDE: (Symbol.DRAW1,),
    LessonTopic.FLIP: (Symbol.FLIP,),
    LessonTopic.DARK_SIDE: (Symbol.DRAW5,),
    LessonTopic.SKIP_EVERYONE: (Symbol.SKIP_EVERYONE,),
    LessonTopic.READ_BACKS: (Symbol.FLIP,),
}


def shows(topic: LessonTopic, view: View, action: Action) -> bool:
    """Whether this legal move is an example of the topic."""
    match topic, action:
        case (LessonTopic.CATCH, CatchUno()) | (LessonTopic.CALL, CallUno()):
            return True
        case LessonTopic.DRAW | LessonTopic.DRAW_UNTIL_FIT, Draw():
            return isinstance(view.phase, Turn) and not any(
                isinstance(it, Play) for it in view.legal
            )
        case LessonTopic.COLOR | LessonTopic.BACKS, Play(face):
            return face.is_number and face.color is view.color
        case LessonTopic.NUMBER, Play(face):
            return face.is_number and face.color is not view.color
        case LessonTopic.START_A_STACK, Play(face):
            return bool(face.penalty) and not face.is_wild and not isinstance(view.phase, Penalty)
        case LessonTopic.STACK, Play():
            return isinstance(view.phase, Penalty)
        case _, Play(face):
            return face.symbol in _SYMBOLS.get(topic, ())
    return False
