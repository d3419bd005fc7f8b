"""The actions open to a seat: the one source for validation, buttons, bots and timeouts."""

from collections.abc import Sequence

from uno.engine.actions import Action, CallUno, CatchUno, Draw, Pass, Play, SpinRoulette, TurnAction
from uno.engine.cards import DARK_COLORS, LIGHT_COLORS, Color, Face, Symbol, in_order
from uno.engine.position import Position, Standing
from uno.engine.state import Drawn, Over, Penalty, Roulette, Round


def legal_actions(state: Round, seat: int) -> tuple[Action, ...]:
    at = state.position
    if isinstance(state.phase, Over) or at.standings[seat] is not Standing.PLAYING:
        return ()
    actions: list[Action] = list(_turn_actions(state)) if seat == at.turn else []
    if state.exposed == seat or _may_call_ahead(state, seat, actions):
        actions.append(CallUno())
    if state.exposed not in (None, seat):
        actions.append(CatchUno(state.exposed))
    return tuple(actions)


def fits(face: Face, at: Position) -> bool:
    return face.color is None or face.color is at.color or face.symbol is at.top.symbol


def cards_left(hand: Sequence[Face], face: Face) -> int:
    """How many cards playing `face` leaves in the hand, before any hands move."""
    if face.symbol is Symbol.DISCARD_ALL:
        return sum(held.color is not face.color for held in hand)
    return len(hand) - 1


def _turn_actions(state: Round) -> Sequence[TurnAction]:
    at = state.position
    hand = [card.face for card in at.hands[at.turn]]
    match state.phase:
        case Roulette():
            return [SpinRoulette(color) for color in at.colors]
        case Penalty(at_least=at_least):
            return [*_plays(state, [face for face in hand if face.penalty >= at_least]), Draw()]
        case Drawn():
            plays = _plays(state, hand[-1:])
            return plays if state.rules.draw_until_fit else [*plays, Pass()]
        case _:
            plays = _plays(state, [face for face in hand if fits(face, at)])
            if at.draw_pile or at.spent:
                return [*plays, Draw()]
            return plays or [Pass()]


def _plays(state: Round, faces: list[Face]) -> list[Play]:
    # Sorted, so that the order of the list says nothing about the order of the hand.
    return [
        Play(face, color, target)
        for face in in_order(list(set(faces)))
        for color in _color_choices(state.position, face)
        for target in _target_choices(state, face)
    ]


def _color_choices(at: Position, face: Face) -> Sequence[Color | None]:
    if face.is_wild:
        return at.colors
    turns_the_table = face.symbol is Symbol.FLIP and len(at.hands[at.turn]) > 1
    if turns_the_table and at.discards[0].turned().face.is_wild:
        return LIGHT_COLORS if at.dark else DARK_COLORS
    return (None,)


def _target_choices(state: Round, face: Face) -> Sequence[int | None]:
    at = state.position
    if state.rules.seven_zero and face.symbol is Symbol.SEVEN and len(at.hands[at.turn]) > 1:
        return [seat for seat in at.playing if seat != at.turn]
    return (None,)


def _may_call_ahead(state: Round, seat: int, actions: list[Action]) -> bool:
    if not actions or seat in state.called:
        return False
    hand = [card.face for card in state.position.hands[seat]]
    return any(isinstance(it, Play) and cards_left(hand, it.face) == 1 for it in actions)
