"""What one seat may know, field by field. Templates and bots are given nothing else."""

from typing import NamedTuple

from uno.engine.actions import Action
from uno.engine.cards import Color, Face, in_order
from uno.engine.history import Kind, Memory, Note, seen_by
from uno.engine.legal import legal_actions
from uno.engine.position import Standing
from uno.engine.rules import Rules
from uno.engine.state import Evidence, Over, Penalty, Phase, Round

_DRAWS = {Kind.DREW, Kind.TOOK, Kind.TURNED_UP}
_HAND_CHANGES = {*_DRAWS, Kind.PLAYED, Kind.SWAPPED, Kind.KNOCKED_OUT}
_EVERY_HAND_CHANGES = {Kind.FLIPPED, Kind.ROTATED}


class SeatView(NamedTuple):
    cards: int
    standing: Standing
    called: bool
    backs: tuple[Face, ...]
    """Of a two-sided hand, sorted. Empty for its own player and for spectators."""
    shown: tuple[Face, ...]
    """The hand itself, once the round is over."""


class View(NamedTuple):
    seat: int | None
    """None for a spectator."""
    rules: Rules
    phase: Phase
    prompt: int
    legal: tuple[Action, ...]
    hand: tuple[Face, ...]
    newest: tuple[Face, ...]
    """The cards that this seat drew last, until it plays or its hand changes."""
    seats: tuple[SeatView, ...]
    turn: int
    following: int
    """Whose turn would be next, effects aside."""
    preceding: int
    direction: int
    exposed: int | None
    top: Face
    color: Color
    colors: tuple[Color, ...]
    dark: bool
    draw_pile: int
    next_back: Face | None
    underside: Face | None
    recent: tuple[Note, ...]
    memory: Memory
    evidence: Evidence | None
    """The hand that this seat has just challenged."""
    disputed: Color | None
    """The colour that was in play before a wild draw card that can be challenged."""


def view(state: Round, seat: int | None) -> View:
    at = state.position
    if seat is not None and at.standings[seat] is Standing.LEFT:
        seat = None
    return View(
        seat=seat,
        rules=state.rules,
        phase=state.phase,
        prompt=state.prompt,
        legal=() if seat is None else legal_actions(state, seat),
        hand=() if seat is None else in_order([card.face for card in at.hands[seat]]),
        newest=() if seat is None else _newest(state, seat),
        seats=_seat_views(state, seat),
        turn=at.turn,
        following=at.after(at.turn),
        preceding=at.after(at.turn, -1),
        direction=at.direction,
        exposed=state.exposed,
        top=at.top,
        color=at.color,
        colors=at.colors,
        dark=at.dark,
        draw_pile=len(at.draw_pile),
        next_back=at.draw_pile[-1].back if at.draw_pile else None,
        underside=at.discards[0].back,
        recent=seen_by(state.recent, seat),
        memory=state.memory,
        evidence=_shown_to(state, seat),
        disputed=_disputed(state),
    )


def _shown_to(state: Round, seat: int | None) -> Evidence | None:
    for evidence in state.evidence:
        if seat is not None and evidence.shown_to == seat:
            return evidence
    return None


def _disputed(state: Round) -> Color | None:
    open_to_challenge = isinstance(state.phase, Penalty) and state.phase.suspect is not None
    return state.evidence[-1].color if open_to_challenge else None


def _seat_views(state: Round, viewer: int | None) -> tuple[SeatView, ...]:
    at, over = state.position, isinstance(state.phase, Over)
    sees_backs = viewer is not None and state.rules.deck.dark
    views = []
    for seat, hand in enumerate(at.hands):
        backs: tuple[Face, ...] = ()
        if sees_backs and seat != viewer:
            backs = in_order([card.back for card in hand if card.back])
        shown = in_order([card.face for card in hand]) if over else ()
        views.append(SeatView(len(hand), at.standings[seat], seat in state.called, backs, shown))
    return tuple(views)


def _newest(state: Round, seat: int) -> tuple[Face, ...]:
    for note in reversed(state.recent):
        if note.kind in _EVERY_HAND_CHANGES or (note.target == seat and note.kind is Kind.SWAPPED):
            break
        if note.seat == seat and note.kind in _HAND_CHANGES:
            return note.faces if note.kind in _DRAWS else ()
    return ()
