"""What has been done to a player since they last moved, and how near they are to a knockout."""

from uno.engine.history import Kind, Note
from uno.engine.view import View
from uno.table.view import TableView
from uno.web.render import regions as r

WARNED_WITHIN = 7
"""Cards short of a knockout."""

_OWN_MOVES = {Kind.PLAYED, Kind.DREW, Kind.PASSED, Kind.SPUN, Kind.KNOCKED_OUT}
_SUFFERED = {Kind.TOOK, Kind.SKIPPED}
_AIMED = {Kind.SWAPPED, Kind.CAUGHT, Kind.CHALLENGE_WON}


def alert(view: TableView, state: View) -> r.Alert:
    held, limit = len(state.hand), state.rules.knockout_at or 0
    if not near_knockout(held, state):
        held = limit = 0
    note = None if state.seat is None else _last_suffered(state)
    if note is None:
        return r.Alert(held=held, limit=limit)
    note = note._replace(faces=())  # The hand shows them, and the line has room only for a count.
    return r.Alert(
        note, name_at(view, state, note.seat), name_at(view, state, note.target), held, limit
    )


def near_knockout(cards: int, state: View) -> bool:
    limit = state.rules.knockout_at
    return limit is not None and cards >= limit - WARNED_WITHIN


def name_at(view: TableView, state: View, seat: int | None) -> str | None:
    """As `narrate` wants it: None for the reader, and empty for nobody."""
    return "" if seat is None else None if seat == state.seat else view.lineup[seat].name


def _last_suffered(state: View) -> Note | None:
    """Since the reader's last move. For cards taken after a catch or challenge, the cause."""
    taken = None
    for note in reversed(state.recent):
        if note.target == state.seat and note.kind in _AIMED:
            return taken if taken and note.kind is Kind.SWAPPED else note
        if taken:
            break
        if note.kind is Kind.ROTATED:
            return note
        if note.seat == state.seat:
            if note.kind in _OWN_MOVES:
                break
            if note.kind in _SUFFERED:
                taken = note
    return taken
