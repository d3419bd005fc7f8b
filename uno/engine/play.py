"""Apply a player's action, or their leaving, to get the next state and its events."""

from random import Random

from uno.engine import events as ev
from uno.engine.actions import Action, CallUno, CatchUno, Draw, Pass, Play, SpinRoulette, TurnAction
from uno.engine.cards import Symbol
from uno.engine.draft import Draft
from uno.engine.effects import take_effect
from uno.engine.legal import fits, legal_actions
from uno.engine.position import Standing
from uno.engine.reasons import why_not
from uno.engine.rules import CATCH_PENALTY
from uno.engine.state import Drawn, Over, Penalty, Round

Outcome = tuple[Round, tuple[ev.Event, ...]]


def apply(state: Round, seat: int, action: Action, rng: Random) -> Outcome:
    """Raises a `RefusedError` unless the action is legal."""
    if action not in legal_actions(state, seat):
        raise why_not(state, seat, action)
    draft = Draft(state, rng)
    match action:
        case CallUno():
            draft.record(ev.Called(seat))
            draft.called |= {seat}
            if draft.exposed == seat:
                draft.exposed = None
        case CatchUno(target):
            draft.exposed = None
            draft.record(ev.Caught(seat, target))
            draft.draw(target, ev.Cause.CAUGHT, CATCH_PENALTY)
        case _:
            draft.exposed = None
            _take_turn(draft, seat, action)
    return draft.done()


def leave(state: Round, seat: int, rng: Random) -> Outcome:
    """Take a seat out of the round. One that is already out changes nothing."""
    if isinstance(state.phase, Over) or state.position.standings[seat] is not Standing.PLAYING:
        return state, ()
    draft = Draft(state, rng)
    hand = draft.at.hands[seat]
    draft.record(ev.Left(seat, tuple(rng.sample(hand, len(hand)))))
    draft.called -= {seat}
    if draft.exposed == seat:
        draft.exposed = None
    if seat == draft.at.turn or len(draft.at.playing) == 1:
        draft.end_turn()
    return draft.done()


def _take_turn(draft: Draft, seat: int, action: TurnAction) -> None:
    match action, draft.phase:
        case Play() as play, _:
            _play(draft, seat, play)
        case Draw(), Penalty(total):
            draft.draw(seat, ev.Cause.PENALTY, total)
            draft.end_turn()
        case Draw(), _:
            _draw(draft, seat)
        case SpinRoulette(color), _:
            draft.record(ev.Spun(seat, color))
            draft.draw_until(seat, ev.Cause.ROULETTE, lambda face: face.color is color)
            draft.end_turn()
        case Pass(), _:
            draft.record(ev.Passed(seat))
            draft.end_turn()


def _draw(draft: Draft, seat: int) -> None:
    if draft.rules.draw_until_fit:
        draft.draw_until(seat, ev.Cause.TURN, lambda face: fits(face, draft.at))
    else:
        draft.draw(seat, ev.Cause.TURN, 1)
    hand = draft.at.hands[seat]  # Empty after a knockout.
    if hand and fits(hand[-1].face, draft.at):
        draft.wait_for(Drawn())
    else:
        draft.end_turn()


def _play(draft: Draft, seat: int, play: Play) -> None:
    hand = draft.at.hands[seat]
    if isinstance(draft.phase, Drawn):
        slot = len(hand) - 1
    else:
        slot = [card.face for card in hand].index(play.face)
    color = play.face.color or play.color
    assert color is not None, "a legal wild names a colour"
    draft.record(ev.Played(seat, hand[slot], slot, color))

    if play.face.symbol is Symbol.DISCARD_ALL:
        matching = tuple(card for card in draft.at.hands[seat] if card.face.color is color)
        if matching:
            draft.record(ev.Shed(seat, matching))

    left = len(draft.at.hands[seat])
    if left == 0:
        draft.win(seat)
        return
    if left == 1 and seat not in draft.called:
        draft.exposed = seat
    take_effect(draft, play)
