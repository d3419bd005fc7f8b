"""Why an action is not among the legal ones, told only from what its player may know."""

from uno.engine.actions import Action, CallUno, CatchUno, Challenge, Draw, Pass, Play, SpinRoulette
from uno.engine.legal import finish_is_barred, legal_actions
from uno.engine.position import Standing
from uno.engine.refusal import N_, InvalidError, NotNowError, RefusedError
from uno.engine.state import Drawn, Over, Penalty, Roulette, Round

_UNANSWERABLE = N_("No card answers this penalty.")


def why_not(state: Round, seat: int, action: Action) -> RefusedError:
    if isinstance(state.phase, Over):
        return NotNowError(N_("This round is over."))
    if state.position.standings[seat] is not Standing.PLAYING:
        return NotNowError(N_("You are out of this round."))
    match action:
        case CallUno() if seat in state.called:
            return NotNowError(N_("You have already called UNO."))
        case CallUno():
            return NotNowError(N_("Call UNO as you play your second-to-last card."))
        case CatchUno(target) if target == state.partner_of(seat):
            return NotNowError(N_("You cannot catch your partner."))
        case CatchUno() if state.exposed not in (None, seat, state.partner_of(seat)):
            return NotNowError(N_("That is not the player to catch."))
        case CatchUno():
            return NotNowError(N_("There is nobody to catch now."))
        case Play() if ways := _ways(state, seat, action):
            return _wrong_choice(action, ways)
    if seat != state.position.turn:
        return NotNowError(N_("It is not your turn."))
    return _why_not_on_turn(state, seat, action)


def _why_not_on_turn(state: Round, seat: int, action: Action) -> RefusedError:
    match action, state.phase:
        case SpinRoulette(), Roulette():
            return InvalidError(N_("That colour is not in this game."))
        case SpinRoulette(), _:
            return NotNowError(N_("You are not facing a Color Roulette."))
        case Challenge(), _:
            return NotNowError(N_("There is nothing to challenge."))
        case _, Roulette():
            return NotNowError(N_("Name a colour for the roulette first."))
        case Play() as play, _:
            return _why_not_play(state, seat, play)
        case Draw() | Pass(), Drawn() if state.rules.draw_until_fit:
            return NotNowError(N_("You must play the card you drew."))
        case Draw(), Drawn():
            return NotNowError(N_("You have already drawn. Play that card or pass."))
        case Draw(), _:
            return NotNowError(N_("There are no cards left to draw."))
        case Pass(), Penalty(at_least=0):
            return NotNowError(_UNANSWERABLE)
        case Pass(), Penalty():
            return NotNowError(N_("Stack a draw card or take the penalty."))
    if Draw() in legal_actions(state, seat):
        return NotNowError(N_("Play a card or draw one. You cannot just pass."))
    return NotNowError(N_("There is nothing to draw, so you must play a card that fits."))


def _why_not_play(state: Round, seat: int, play: Play) -> RefusedError:
    if all(card.face != play.face for card in state.position.hands[seat]):
        return NotNowError(N_("You do not hold that card."))
    if finish_is_barred(state.rules, state.position.hands[seat], play.face):
        return NotNowError(N_("At this table, only a number can finish a hand."))
    match state.phase:
        case Drawn():
            return NotNowError(N_("You can only play the card you just drew."))
        case Penalty(at_least=0):
            return NotNowError(_UNANSWERABLE)
        case Penalty(total, at_least):
            message = N_("Stack a +%(at_least)d or higher, or take %(total)d.")
            return NotNowError(message, at_least=at_least, total=total)
    return NotNowError(N_("That card matches neither the colour in play nor the top card."))


def _ways(state: Round, seat: int, play: Play) -> list[Play]:
    legal = legal_actions(state, seat)
    return [it for it in legal if isinstance(it, Play) and it.face == play.face]


def _wrong_choice(play: Play, ways: list[Play]) -> RefusedError:
    colors = {way.color for way in ways}
    if play.color not in colors:
        if None in colors:
            return InvalidError(N_("That card does not take a colour."))
        if play.color is None:
            return InvalidError(N_("Choose a colour for that card."))
        return InvalidError(N_("That colour cannot be chosen now."))
    if ways[0].target is None:
        return InvalidError(N_("That card does not swap hands."))
    return InvalidError(N_("Choose another player in the round to swap hands with."))
