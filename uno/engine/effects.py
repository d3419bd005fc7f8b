"""What each card does once it is on the pile and its player still holds cards."""

from dataclasses import replace

from uno.engine import events as ev
from uno.engine.actions import Play
from uno.engine.cards import Symbol
from uno.engine.draft import Draft
from uno.engine.state import Evidence, Penalty, Roulette


def take_effect(draft: Draft, play: Play, evidence: Evidence | None) -> None:
    """`evidence` is given for a play that could be challenged, should it be a wild draw card."""
    seat = draft.at.turn
    match play.face.symbol:
        case Symbol.SKIP:
            _skip(draft)
        case Symbol.SKIP_EVERYONE:
            draft.give_turn(seat)
        case Symbol.REVERSE:
            _reverse(draft)
        case _ if penalty := _penalty(draft, play):
            _penalise(draft, penalty, evidence)
        case Symbol.WILD_COLOR_ROULETTE:
            draft.end_turn(Roulette())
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


def bite(draft: Draft, play: Play) -> None:
    """The penalty on a winning card, which nobody can answer or challenge."""
    if penalty := _penalty(draft, play):
        draft.suffer(draft.at.after(draft.at.turn), penalty)


def _penalty(draft: Draft, play: Play) -> Penalty | None:
    """What this play does to the next player. A card that reverses play does so first."""
    if play.face.symbol is Symbol.WILD_DRAW_COLOR:
        return Penalty(total=0, at_least=0, until=play.color)
    if not (count := play.face.penalty):
        return None
    if play.face.symbol is Symbol.WILD_REVERSE_DRAW4:
        draft.record(ev.Reversed())
    beneath = draft.phase.total if isinstance(draft.phase, Penalty) else 0
    return Penalty(total=beneath + count, at_least=count if draft.rules.stacking else 0)


def _penalise(draft: Draft, penalty: Penalty, evidence: Evidence | None) -> None:
    if evidence:
        draft.evidence = (*(it for it in draft.evidence if it.shown_to is not None), evidence)
        draft.end_turn(replace(penalty, suspect=evidence.seat))
    elif penalty.at_least:
        # The next player is always asked, since an automatic draw would show they had no answer.
        draft.end_turn(penalty)
    else:
        victim = draft.at.after(draft.at.turn)
        draft.suffer(victim, penalty)
        draft.give_turn(draft.at.after(victim))


def _move_hands(draft: Draft, event: ev.Swapped | ev.Rotated, seats: set[int]) -> None:
    draft.record(event)
    draft.called -= seats
    draft.exposed = None
    draft.end_turn()
