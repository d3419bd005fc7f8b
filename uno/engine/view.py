"""What one seat may know, field by field. Templates and bots are given nothing else."""

from typing import NamedTuple

from uno.engine.actions import Action
from uno.engine.cards import Color, Face, in_order
from uno.engine.history import Kind, Memory, Note, redacted
from uno.engine.legal import legal_actions
from uno.engine.position import Standing
from uno.engine.rules import Rules
from uno.engine.sharing import shared
from uno.engine.state import Evidence, Over, Penalty, Phase, Round
from uno.engine.teams import partner_of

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
    """The hand itself: once the round is over, and to its partner if partners are open."""


class View(NamedTuple):
    """The fields from `rules` on are the same for everyone."""

    seat: int | None
    """None for a spectator."""
    legal: tuple[Action, ...]
    hand: tuple[Face, ...]
    newest: tuple[Face, ...]
    """The cards that this seat drew last, until it plays or its hand changes."""
    seats: tuple[SeatView, ...]
    recent: tuple[Note, ...]
    evidence: Evidence | None
    """The hand that this seat has just challenged."""
    rules: Rules
    phase: Phase
    prompt: int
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
    memory: Memory
    disputed: Color | None
    """The colour that was in play before a wild draw card that can be challenged."""

    @property
    def partner(self) -> int | None:
        return None if self.seat is None else partner_of(self.rules, len(self.seats), self.seat)


def view(state: Round, seat: int | None) -> View:
    at, public = state.position, _public_view(state)
    if seat is None or at.standings[seat] is Standing.LEFT:
        return public
    sees_more = state.rules.deck.dark or state.rules.open_partners
    own = (
        seat,
        legal_actions(state, seat),
        in_order([card.face for card in at.hands[seat]]),
        _newest(state, seat),
        _seat_views(state, seat) if sees_more else public.seats,
        _with_own(public.recent, state.recent, seat),
        _shown_to(state, seat),
    )
    return View._make(own + public[len(own) :])


@shared
def _public_view(state: Round) -> View:
    at = state.position
    return View(
        seat=None,
        legal=(),
        hand=(),
        newest=(),
        seats=_seat_views(state, None),
        recent=redacted(state.recent),
        evidence=None,
        rules=state.rules,
        phase=state.phase,
        prompt=state.prompt,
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
        memory=state.memory,
        disputed=_disputed(state),
    )


def _with_own(public: tuple[Note, ...], whole: tuple[Note, ...], seat: int) -> tuple[Note, ...]:
    return tuple([it if it.seat == seat else public[place] for place, it in enumerate(whole)])


def _shown_to(state: Round, seat: int) -> Evidence | None:
    for evidence in state.evidence:
        if evidence.shown_to == seat:
            return evidence
    return None


def _disputed(state: Round) -> Color | None:
    open_to_challenge = isinstance(state.phase, Penalty) and state.phase.suspect is not None
    return state.evidence[-1].color if open_to_challenge else None


def _seat_views(state: Round, viewer: int | None) -> tuple[SeatView, ...]:
    at, over = state.position, isinstance(state.phase, Over)
    sees_backs = viewer is not None and state.rules.deck.dark
    sees_partner = viewer is not None and state.rules.open_partners
    views = []
    for seat, hand in enumerate(at.hands):
        backs: tuple[Face, ...] = ()
        if sees_backs and seat != viewer:
            backs = in_order([card.back for card in hand if card.back])
        face_up = over or (sees_partner and state.partner_of(seat) == viewer)
        shown = in_order([card.face for card in hand]) if face_up else ()
        views.append(SeatView(len(hand), at.standings[seat], seat in state.called, backs, shown))
    return tuple(views)


def _newest(state: Round, seat: int) -> tuple[Face, ...]:
    for note in reversed(state.recent):
        if note.kind in _EVERY_HAND_CHANGES or (note.target == seat and note.kind is Kind.SWAPPED):
            break
        if note.seat == seat and note.kind in _HAND_CHANGES:
            return note.faces if note.kind in _DRAWS else ()
    return ()
