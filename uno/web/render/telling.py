"""The regions that tell a reader how a round is going: its story, its scores and their danger."""

from uno.engine.history import Kind
from uno.engine.rules import Mode
from uno.engine.view import View
from uno.table.model import Line, Reacted
from uno.table.telling.story import is_done_to
from uno.table.view import Profile, TableView
from uno.web.render import regions as r

WARNED_WITHIN = 7
"""Cards short of a knockout."""
SEAL_SHOWN = 8
"""Hex digits, in the story. The menu has all 64."""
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
        ),
        view.seal[:SEAL_SHOWN] if _yet_to_move(view) else "",
    )


def tally(view: TableView) -> r.Tally | None:
    """None until there is a score or a target to show."""
    if not (view.setup.target_score or any(view.scores.get(it.id) for it in view.lineup)):
        return None
    # Partners share a row if they have the same score, as they always do in a match.
    sides: dict[tuple[int, int], tuple[Profile, ...]] = {}
    for it in view.lineup:
        if it.id in view.scores:
            side = it.id if it.team is None else it.team, view.scores[it.id]
            who = Profile(it.id, it.name, avatar=it.avatar, team=it.team)
            sides[side] = (*sides.get(side, ()), who)
    rows = [
        (side, score, any(it.id == view.me.id for it in side)) for (_, score), side in sides.items()
    ]
    rows.sort(key=lambda row: (-row[1], not row[2]))
    return r.Tally(tuple(rows), view.setup.target_score)


def alert(view: TableView, state: View) -> r.Alert:
    held, limit = len(state.hand), state.rules.knockout_at or 0
    if near_knockout(held, state):
        return r.Alert(held, limit)
    if not (_yet_to_move(view) and held):
        return r.Alert()
    if state.partner is not None:
        return r.Alert(partner=view.lineup[state.partner].name)
    if view.setup.mode is Mode.FLIP:
        return r.Alert(explains_backs=True)
    return r.Alert(explains_goal=not any(view.scores.values()))


def near_knockout(cards: int, state: View) -> bool:
    limit = state.rules.knockout_at
    return limit is not None and cards >= limit - WARNED_WITHIN


def reaction_of(view: TableView, member: int) -> Reacted | None:
    return next((it for it in view.reactions if it.member == member), None)


def name_at(view: TableView, state: View, seat: int | None) -> str | None:
    """As `narrate` wants it: None for the reader, and empty for nobody."""
    return "" if seat is None else None if seat == state.seat else view.lineup[seat].name


def _yet_to_move(view: TableView) -> bool:
    return any(line[0].kind is Kind.DEALT for line in view.story[:1])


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
