"""The regions that tell a reader how a round is going: its story, its scores and their danger."""

from uno.engine.history import Kind
from uno.engine.rules import Mode
from uno.engine.view import View
from uno.table.model import Line, Reacted
from uno.table.telling.story import is_done_to
from uno.table.view import TableView
from uno.web.render import regions as r

WARNED_WITHIN = 7
"""Cards short of a knockout."""
_CHANGE_HANDS = {
    Kind.TOOK,
    Kind.TURNED_UP,
    Kind.SWAPPED,
    Kind.ROTATED,
    Kind.FLIPPED,
    Kind.KNOCKED_OUT,
}


def story(view: TableView, state: View) -> r.Story:
    hits = [is_done_to(line, state.seat) for line in view.story]
    newest_first = list(reversed(range(len(hits))))
    weightiest = sorted(newest_first, key=lambda it: -_weight(view.story[it]))
    done_to_me = [it for it in weightiest if hits[it]]
    # On my turn the last move shows on the pile, and what matters most is why my hand changed.
    foremost = done_to_me if state.turn == state.seat else done_to_me[:1]
    ranked = list(dict.fromkeys(foremost + newest_first[:1] + done_to_me + weightiest))
    return r.Story(
        tuple(
            r.StoryLine(_sentence(view, state, line), hits[place], ranked.index(place))
            for place, line in enumerate(view.story)
        )
    )


def tally(view: TableView) -> r.Tally | None:
    """None until there is a score or a target to show."""
    scores = [(it, view.scores[it.id]) for it in view.lineup if it.id in view.scores]
    if not (view.setup.target_score or any(score for _, score in scores)):
        return None
    scores.sort(key=lambda it: (-it[1], it[0].id != view.me.id))
    rows = tuple((it.name, it.avatar, score, it.id == view.me.id) for it, score in scores)
    return r.Tally(rows, view.setup.target_score)


def alert(view: TableView, state: View) -> r.Alert:
    held, limit = len(state.hand), state.rules.knockout_at or 0
    if near_knockout(held, state):
        return r.Alert(held, limit)
    yet_to_move = any(line[0].kind is Kind.DEALT for line in view.story[:1])
    return r.Alert(explains_backs=view.setup.mode is Mode.FLIP and yet_to_move and held > 0)


def near_knockout(cards: int, state: View) -> bool:
    limit = state.rules.knockout_at
    return limit is not None and cards >= limit - WARNED_WITHIN


def reaction_of(view: TableView, member: int) -> Reacted | None:
    return next((it for it in view.reactions if it.member == member), None)


def name_at(view: TableView, state: View, seat: int | None) -> str | None:
    """As `narrate` wants it: None for the reader, and empty for nobody."""
    return "" if seat is None else None if seat == state.seat else view.lineup[seat].name


def _weight(line: Line) -> int:
    """A change to someone's hand is the most worth telling. A call shows on its seat anyway."""
    if any(note.kind in _CHANGE_HANDS for note in line):
        return 2
    return 0 if line[0].kind in (Kind.CALLED, Kind.DEALT, Kind.RESHUFFLED) else 1


def _sentence(view: TableView, state: View, line: Line) -> r.Sentence:
    seats = dict.fromkeys(seat for note in line for seat in (note.seat, note.target))
    doer = line[0].seat
    return r.Sentence(
        line,
        tuple((seat, name_at(view, state, seat)) for seat in seats),
        None if doer is None else view.lineup[doer].avatar,
    )
