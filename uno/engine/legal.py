"""The actions open to a seat: the one source for validation, buttons, bots and timeouts."""

from collections.abc import Sequence

from uno.engine.actions import (
    Action,
    CallUno,
    CatchUno,
    Challenge,
    Draw,
    Pass,
    Play,
    SpinRoulette,
    TurnAction,
)
from uno.engine.cards import DARK_COLORS, LIGHT_COLORS, Color, Face, Pile, Symbol, in_order
from uno.engine.position import Position, Standing
from uno.engine.rules import Rules
from uno.engine.state import Drawn, Over, Penalty, Roulette, Round, Turn


def legal_actions(state: Round, seat: int) -> tuple[Action, ...]:
    at = state.position
    if isinstance(state.phase, Over) or at.standings[seat] is not Standing.PLAYING:
        return ()
    actions: list[Action] = []
    if seat == at.turn:
        actions += _turn_actions(state)
    elif state.rules.jump_in and isinstance(state.phase, Turn) and not at.top.is_wild:
        actions += _plays(state, seat, [it.face for it in at.hands[seat] if it.face == at.top])
    if state.exposed == seat or _may_call_ahead(state, seat, actions):
        actions.append(CallUno())
    if state.exposed is not None and seat in state.rivals_of(state.exposed):
        actions.append(CatchUno(state.exposed))
    return tuple(actions)


def fits(face: Face, at: Position) -> bool:
    return face.color is None or face.color is at.color or face.symbol is at.top.symbol


def cards_left(hand: Sequence[Face], face: Face) -> int:
    """How many cards playing `face` leaves in the hand, before any hands move."""
    if face.symbol is Symbol.DISCARD_ALL:
        return sum(held.color is not face.color for held in hand)
    return len(hand) - 1


def finish_is_barred(rules: Rules, hand: Pile, face: Face) -> bool:
    if not rules.no_action_finish or face.is_number:
        return False
    return cards_left([card.face for card in hand], face) == 0


def _turn_actions(state: Round) -> Sequence[TurnAction]:
    at = state.position
    hand = [card.face for card in at.hands[at.turn]]
    match state.phase:
        case Roulette():
            return [SpinRoulette(color) for color in at.colors]
        case Penalty(at_least=at_least, suspect=suspect):
            answers = _plays(state, at.turn, [it for it in hand if 0 < at_least <= it.penalty])
            return [*answers, Draw(), *([Challenge()] if suspect in at.playing else [])]
        case Drawn():
            plays = _plays(state, at.turn, hand[-1:])
            return plays if state.rules.draw_until_fit else [*plays, Pass()]
        case _:
            plays = _plays(state, at.turn, [face for face in hand if fits(face, at)])
            if at.draw_pile or at.spent:
                return [*plays, Draw()]
            return plays or [Pass()]


def _plays(state: Round, seat: int, faces: list[Face]) -> list[Play]:
    # Sorted, so that the order of the list says nothing about the order of the hand.
    return [
        Play(face, color, target)
        for face in in_order(list(set(faces)))
        if not finish_is_barred(state.rules, state.position.hands[seat], face)
        for color in _color_choices(state.position, seat, face)
        for target in _target_choices(state, seat, face)
    ]


def _color_choices(at: Position, seat: int, face: Face) -> Sequence[Color | None]:
    if face.is_wild:
        return at.colors
    turns_the_table = face.symbol is Symbol.FLIP and len(at.hands[seat]) > 1
    if turns_the_table and at.discards[0].turned().face.is_wild:
        return LIGHT_COLORS if at.dark else DARK_COLORS
    return (None,)


def _target_choices(state: Round, seat: int, face: Face) -> Sequence[int | None]:
    at = state.position
    if state.rules.seven_zero and face.symbol is Symbol.SEVEN and len(at.hands[seat]) > 1:
        return [other for other in at.playing if other != seat]
    return (None,)


def _may_call_ahead(state: Round, seat: int, actions: list[Action]) -> bool:
    if seat != state.position.turn or seat in state.called:
        return False
    hand = [card.face for card in state.position.hands[seat]]
    return any(isinstance(it, Play) and cards_left(hand, it.face) == 1 for it in actions)
