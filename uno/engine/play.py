"""Apply a player's action, or their leaving, to get the next state and its events."""

from dataclasses import replace

from uno.engine import events as ev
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
from uno.engine.cards import Pile, Symbol, in_order
from uno.engine.draft import Draft
from uno.engine.effects import bite, take_effect
from uno.engine.legal import finish_is_barred, fits, legal_actions
from uno.engine.position import Standing
from uno.engine.reasons import why_not
from uno.engine.rules import CATCH_PENALTY, FAILED_CHALLENGE_PENALTY
from uno.engine.shuffling import Shuffler
from uno.engine.state import Drawn, Evidence, Over, Penalty, Round, Turn

Outcome = tuple[Round, tuple[ev.Event, ...]]


def apply(state: Round, seat: int, action: Action, rng: Shuffler) -> Outcome:
    """Raises a `RefusedError` unless the action is legal."""
    if action not in legal_actions(state, seat):
        raise why_not(state, seat, action)
    draft = Draft(state, rng)
    if draft.evidence:
        draft.evidence = tuple(it for it in draft.evidence if it.shown_to != seat)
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
            if seat != draft.at.turn:
                draft.record(ev.JumpedIn(seat))
                draft.give_turn(seat)
            _take_turn(draft, seat, action)
    return draft.done()


def leave(state: Round, seat: int, rng: Shuffler) -> Outcome:
    """Take a seat out of the round. One that is already out changes nothing."""
    if isinstance(state.phase, Over) or state.position.standings[seat] is not Standing.PLAYING:
        return state, ()
    draft = Draft(state, rng)
    hand = draft.at.hands[seat]
    draft.record(ev.Left(seat, tuple(rng.sample(hand, len(hand)))))
    draft.called -= {seat}
    if draft.exposed == seat:
        draft.exposed = None
    if seat == draft.at.turn or draft.one_team_is_left():
        draft.end_turn()
    return draft.done()


def note_timeout(state: Round, rng: Shuffler) -> Outcome:
    """Note the timeout in the log. The moves that finish the turn are ordinary actions."""
    draft = Draft(state, rng)
    draft.record(ev.TimedOut(state.position.turn))
    return draft.done()


def call_time(state: Round, rng: Shuffler) -> Outcome:
    """End the round as it stands. The fewest points in hand win, and of equals the lowest seat."""
    at, deck = state.position, state.rules.deck
    draft = Draft(state, rng)
    draft.win(min(at.playing, key=lambda seat: deck.points(it.face for it in at.hands[seat])))
    return draft.done()


def _take_turn(draft: Draft, seat: int, action: TurnAction) -> None:
    match action, draft.phase:
        case Play() as play, _:
            _play(draft, seat, play)
        case Draw(), Penalty() as penalty:
            draft.suffer(seat, penalty)
            draft.end_turn()
        case Challenge(), Penalty() as penalty:
            _challenge(draft, seat, penalty)
        case Draw(), _:
            _draw(draft, seat)
        case SpinRoulette(color), _:
            draft.record(ev.Spun(seat, color))
            draft.draw_for(seat, ev.Cause.ROULETTE, color)
            draft.end_turn()
        case Pass(), _:
            draft.record(ev.Passed(seat))
            draft.end_turn()


def _challenge(draft: Draft, seat: int, penalty: Penalty) -> None:
    *earlier, evidence = draft.evidence
    draft.evidence = (*earlier, replace(evidence, shown_to=seat))
    draft.record(ev.Challenged(seat, evidence.seat, evidence.damning))
    if evidence.damning:
        draft.suffer(evidence.seat, penalty)
        draft.wait_for(Turn())
    else:
        draft.suffer(seat, penalty, FAILED_CHALLENGE_PENALTY)
        draft.end_turn()


def _draw(draft: Draft, seat: int) -> None:
    rules, held = draft.rules, draft.at.hands[seat]

    def playable(hand: Pile) -> bool:
        return fits(hand[-1].face, draft.at) and not finish_is_barred(rules, hand, hand[-1].face)

    if rules.draw_until_fit:
        draft.draw_until(seat, ev.Cause.TURN, lambda cards: playable((*held, *cards)))
    else:
        draft.draw(seat, ev.Cause.TURN, 1)
    hand = draft.at.hands[seat]  # Empty after a knockout.
    if hand and playable(hand) and not rules.draw_ends_turn:
        draft.wait_for(Drawn())
    else:
        draft.end_turn()


def _evidence(draft: Draft, seat: int, play: Play, rest: Pile) -> Evidence | None:
    """A stack's answer cannot be challenged, and nor can a play that was forced."""
    if not (draft.rules.challenge and play.face.is_wild):
        return None
    if isinstance(draft.phase, Drawn):
        free = not draft.rules.draw_until_fit
    else:
        free = isinstance(draft.phase, Turn) and bool(draft.at.draw_pile or draft.at.spent)
    return Evidence(seat, in_order([card.face for card in rest]), draft.at.color) if free else None


def _play(draft: Draft, seat: int, play: Play) -> None:
    hand = draft.at.hands[seat]
    if isinstance(draft.phase, Drawn):
        slot = len(hand) - 1
    else:
        slot = [card.face for card in hand].index(play.face)
    color = play.face.color or play.color
    assert color is not None, "a legal wild names a colour"
    evidence = _evidence(draft, seat, play, hand[:slot] + hand[slot + 1 :])
    draft.record(ev.Played(seat, hand[slot], slot, color))

    if play.face.symbol is Symbol.DISCARD_ALL:
        matching = tuple(card for card in draft.at.hands[seat] if card.face.color is color)
        if matching:
            draft.record(ev.Shed(seat, matching))

    left = len(draft.at.hands[seat])
    if left == 0:
        if draft.rules.last_card_bites:
            bite(draft, play)
        draft.win(seat)
        return
    if left == 1 and seat not in draft.called:
        draft.exposed = seat
    take_effect(draft, play, evidence)
