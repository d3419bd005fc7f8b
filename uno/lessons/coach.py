"""Choose the one thing to say to a learner, from what they can see and what they have done."""

from random import Random
from typing import NamedTuple

from uno.bots import normal
from uno.engine.actions import Action, CallUno, CatchUno, Play, TurnAction
from uno.engine.legal import cards_left
from uno.engine.rules import Mode
from uno.engine.view import View
from uno.lessons.topics import SYLLABUS, LessonProgress, LessonTopic, shows

_WARNED_WITHIN = 5
"""Cards short of a knockout, when that matters more than any new topic."""


class Cue(NamedTuple):
    topic: LessonTopic | None
    """None when nothing new has come up."""
    move: Action | None
    """None while the learner has nothing to do."""
    forced: bool = False


def cue(mode: Mode, progress: LessonProgress, view: View) -> Cue:
    """Calling and catching cannot wait, so they come first, in every lesson and every time."""
    if catches := [it for it in view.legal if isinstance(it, CatchUno)]:
        return Cue(LessonTopic.CATCH, catches[0])
    if view.exposed == view.seat and CallUno() in view.legal:
        return Cue(LessonTopic.CALL, CallUno())
    moves = [it for it in view.legal if isinstance(it, TurnAction)]
    if not moves:
        return Cue(progress.last, None)
    limit = view.rules.knockout_at
    in_danger = limit is not None and len(view.hand) >= limit - _WARNED_WITHIN
    topic, forced = LessonTopic.KNOCKOUT if in_danger else None, len(moves) == 1
    for new in (it for it in SYLLABUS[mode] if it not in progress.learnt and not in_danger):
        if examples := [it for it in moves if shows(new, view, it)]:
            topic, moves = new, examples
            break
    # A fixed seed, so that the words stay the same when the page is drawn again.
    move = normal.choose(view._replace(legal=tuple(moves)), Random(0))
    if isinstance(move, Play) and cards_left(view.hand, move.face) == 1 and CallUno() in view.legal:
        return Cue(LessonTopic.CALL, CallUno())
    return Cue(topic, move, forced)


def after_move(mode: Mode, progress: LessonProgress, view: View, action: Action) -> LessonProgress:
    """A topic is learnt by doing it while it is being explained. Until then it comes up again."""
    topic = cue(mode, progress, view).topic
    if topic is None or not shows(topic, view, action):
        return LessonProgress(progress.learnt, None)
    return LessonProgress(tuple(dict.fromkeys((*progress.learnt, topic))), topic)
