"""What each card does once it is on the pile and its player still holds cards."""

from uno.engine import events as ev
from uno.engine.actions import Play
from uno.engine.cards import Symbol
from uno.engine.draft import Draft
from uno.engine.state import Penalty, Roulette


def take_effect(draft: Draft, play: Play) -> None:
    seat = draft.at.turn
    match play.face.symbol:
        case Symbol.SKIP:
            _skip(draft)
        case Symbol.SKIP_EVERYONE:
            draft.give_turn(seat)
        case Symbol.REVERSE:
            _reverse(draft)
        case Symbol.WILD_REVERSE_DRAW4:
            draft.record(ev.Reversed())
            _penalise(draft, play.face.penalty)
        case _ if play.face.penalty:
            _penalise(draft, play.face.penalty)
        case Symbol.WILD_COLOR_ROULETTE:
            draft.end_turn(Roulette())
        case Symbol.WILD_DRAW_COLOR:
            victim = draft.at.after(seat)
            draft.draw_until(victim, ev.Cause.PENALTY, lambda face: face.color is play.color)
            draft.give_turn(draft.at.after(victim))
        case Symbol.FLIP:
            rising = draft.at.discards[0].turned().face
            color = rising.color or play.color
            assert color is not None, "a legal Flip names a colour when a wild comes up"
            draft.record(ev.Flipped(color))
            draft.end_turn()
        case Symbol.SEVEN if play.target is not None:
            _move_hands(draft, ev.Swapped(seat, play.target), {seat, play.target})
        case Symbol.ZERO if draft.rules.seven_zero:
            _move_hands(draft, ev.Rotated(), set(draft.at.playing))
        case _:
            draft.end_turn()


def _skip(draft: Draft) -> None:
    skipped = draft.at.after(draft.at.turn)
    draft.record(ev.Skipped(skipped))
    draft.give_turn(draft.at.after(skipped))


def _reverse(draft: Draft) -> None:
    draft.record(ev.Reversed())
    if len(draft.at.playing) == 2:
        _skip(draft)
    else:
        draft.end_turn()


def _penalise(draft: Draft, count: int) -> None:
    if draft.rules.stacking:
        # The next player is always asked, since an automatic draw would show they had no answer.
        beneath = draft.phase.total if isinstance(draft.phase, Penalty) else 0
        draft.end_turn(Penalty(total=beneath + count, at_least=count))
    else:
        victim = draft.at.after(draft.at.turn)
        draft.draw(victim, ev.Cause.PENALTY, count)
        draft.give_turn(draft.at.after(victim))


def _move_hands(draft: Draft, event: ev.Swapped | ev.Rotated, seats: set[int]) -> None:
    draft.record(event)
    draft.called -= seats
    draft.exposed = None
    draft.end_turn()
