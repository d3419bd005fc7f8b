"""The regions that make a table a lesson: the coach's words, and the card that they point to."""

from uno.engine.actions import CatchUno, Play
from uno.engine.legal import cards_left
from uno.engine.state import Penalty
from uno.engine.view import View
from uno.lessons.coach import cue
from uno.lessons.topics import SYLLABUS, LessonProgress
from uno.table.view import TableView
from uno.web.render import regions as r
from uno.web.render.regions import Regions


def coached(drawn: Regions, view: TableView, state: View, progress: LessonProgress) -> Regions:
    syllabus = SYLLABUS[view.setup.mode]
    topic, move, forced = cue(view.setup.mode, progress, state)
    target = move.target if isinstance(move, Play | CatchUno) else None
    coach = r.Coach(
        code=view.setup.code,
        topic=topic,
        move=move,
        target="" if target is None else view.lineup[target].name,
        penalty=state.phase.total if isinstance(state.phase, Penalty) else 0,
        goes_out=isinstance(move, Play) and cards_left(state.hand, move.face) == 0,
        forced=forced,
        learnt=sum(it in progress.learnt for it in syllabus),
        topics=len(syllabus),
    )
    hand = drawn["hand"]
    assert isinstance(hand, r.Hand)
    pointed_to = move.face if isinstance(move, Play) else None
    cards = tuple(it._replace(suggested=it.face == pointed_to) for it in hand.cards)
    choice = None
    if isinstance(move, Play):
        choice = move.color or (None if target is None else view.lineup[target].id)
    pickers = tuple(
        it._replace(suggested=choice) if it.face == pointed_to else it for it in hand.pickers
    )
    hand = hand._replace(cards=cards, pickers=pickers)
    return drawn | {"coach": coach, "hand": hand, "alert": _alert(drawn)}


def _alert(drawn: Regions) -> r.Alert:
    """Only the warning of a knockout, since the coach says the rest."""
    alert = drawn["alert"]
    assert isinstance(alert, r.Alert)
    return r.Alert(alert.held, alert.limit)
