"""What one seat may know, field by field. Templates and bots are given nothing else."""

from dataclasses import dataclass
from typing import NamedTuple

from uno.engine.actions import Action
from uno.engine.cards import Color, Face, in_order
from uno.engine.history import Kind, Memory, Note
from uno.engine.legal import legal_actions
from uno.engine.position import Standing
from uno.engine.rules import Rules
from uno.engine.state import Evidence, Over, Phase, Round


class SeatView(NamedTuple):
    cards: int
    standing: Standing
    called: bool
    backs: tuple[Face, ...]
    """Of a two-sided hand, sorted. Empty for its own player and for spectators."""
    shown: tuple[Face, ...]
    """The hand itself, once the round is over."""


@dataclass(frozen=True, slots=True)
class View:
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
    discards: int
    next_back: Face | None
    underside: Face | None
    recent: tuple[Note, ...]
    memory: Memory
    evidence: Evidence | None
    """The hand that this seat has just challenged."""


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
        seats=tuple(_seat_view(state, other, seat) for other in range(len(at.hands))),
        turn=at.turn,
        following=at.after(at.turn),
        preceding=at._replace(direction=-at.direction).after(at.turn),
        direction=at.direction,
        exposed=state.exposed,
        top=at.top,
        color=at.color,
        colors=at.colors,
        dark=at.dark,
        draw_pile=len(at.draw_pile),
        discards=len(at.discards),
        next_back=at.draw_pile[-1].back if at.draw_pile else None,
        underside=at.discards[0].back,
        recent=tuple(note.seen_by(seat) for note in state.recent),
        memory=state.memory,
        evidence=next(
            (it for it in state.evidence if seat is not None and it.shown_to == seat), None
        ),
    )


def _seat_view(state: Round, seat: int, viewer: int | None) -> SeatView:
    hand = state.position.hands[seat]
    sees_backs = state.rules.deck.dark and viewer not in (None, seat)
    return SeatView(
        cards=len(hand),
        standing=state.position.standings[seat],
        called=seat in state.called,
        backs=in_order([card.back for card in hand if card.back]) if sees_backs else (),
        shown=in_order([card.face for card in hand]) if isinstance(state.phase, Over) else (),
    )


def _newest(state: Round, seat: int) -> tuple[Face, ...]:
    for note in reversed(state.recent):
        if note.kind in (Kind.FLIPPED, Kind.ROTATED):
            break
        if note.kind is Kind.SWAPPED and seat in (note.seat, note.target):
            break
        if note.seat == seat and note.kind in (Kind.PLAYED, Kind.KNOCKED_OUT):
            break
        if note.seat == seat and note.kind in (Kind.DREW, Kind.TOOK, Kind.TURNED_UP):
            return note.faces
    return ()
