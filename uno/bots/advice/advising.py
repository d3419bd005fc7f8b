"""Pick the move as the hard bot does, and compare it with the best real alternative."""

from dataclasses import dataclass

from uno.bots import hard
from uno.bots.advice.comparison import Comparison, Option
from uno.bots.advice.grounds import grounds
from uno.bots.advice.groups import Group
from uno.bots.advice.reasons import Point, Reason
from uno.bots.features import Move
from uno.bots.glut import way_out
from uno.bots.odds import Odds
from uno.engine.actions import Challenge, Draw, Pass, Play, SpinRoulette, TurnAction
from uno.engine.legal import cards_left
from uno.engine.rules import FAILED_CHALLENGE_PENALTY
from uno.engine.state import Drawn, Penalty
from uno.engine.view import View

CLOSE_CALL = 0.3
"""Moves whose scores are nearer than this are about equal."""
CERTAIN = 100.0
"""The margin of a move that wins the round, which is more than any score gives."""


@dataclass(frozen=True, slots=True)
class Advice:
    action: TurnAction
    reason: Reason
    instead_of: Move | None = None
    """The move that it was compared with, if any."""
    margin: float = 0
    """By how much it outscores that move."""
    group: Group | None = None
    """The group of features that adds most to the margin, where the reason comes from one."""
    penalty: int = 0
    """The cards that a draw would take, when the seat faces a stack."""


def advise(view: View) -> Advice:
    """For the seat on turn. Of moves that tie, it takes the first."""
    if spins := [action for action in view.legal if isinstance(action, SpinRoulette)]:
        odds = Odds(view)
        spin = max(spins, key=lambda it: odds.share(it.color))
        return Advice(spin, Reason(Point.ROULETTE, color=spin.color))
    moves = hard.moves(view)
    if last := _going_out(view, moves):
        return Advice(last, Reason(Point.GOES_OUT))
    if len(moves) == 1:
        return Advice(moves[0], _why_forced(view, moves[0]), penalty=_penalty(view))
    reading = hard.read(view)
    weights = hard.weights_for(reading)
    options = [Option(reading, weights, move) for move in moves]
    best, *rest = sorted(options, key=lambda it: -it.score)
    pair = Comparison(reading, weights, best, _runner_up(best, rest))
    if pair.other.face is None and not reading.stack and pair.margin >= CLOSE_CALL:
        point = Point.DRAWN_CARD_FITS if isinstance(view.phase, Drawn) else Point.ONLY_CARD
        return Advice(best.move, Reason(point), pair.other.move, pair.margin)
    return _weighed(pair)


def second_guess(view: View, made: TurnAction) -> Advice | None:
    """The hard bot's move, with its reason against the one that was made.

    None if they are the same, or if the bot has no score for the move made, such as a challenge.
    """
    moves = hard.moves(view)
    if not isinstance(made, Move) or len(moves) < 2 or made not in moves:
        return None
    if last := _going_out(view, moves):
        missed = not _going_out(view, [made])
        return (
            Advice(last, Reason(Point.GOES_OUT), made, CERTAIN, penalty=_penalty(view))
            if missed
            else None
        )
    reading = hard.read(view)
    weights = hard.weights_for(reading)
    best = max(moves, key=lambda move: hard.score(reading.describe(move), weights))
    if best == made:
        return None
    options = Option(reading, weights, best), Option(reading, weights, made)
    return _weighed(Comparison(reading, weights, *options))


def _penalty(view: View) -> int:
    return view.phase.total if isinstance(view.phase, Penalty) else 0


def _going_out(view: View, moves: list[Move]) -> Play | None:
    plays = (move for move in moves if isinstance(move, Play))
    return next((play for play in plays if cards_left(view.hand, play.face) == 0), None)


def _why_forced(view: View, move: Move) -> Reason:
    if isinstance(view.phase, Penalty) and isinstance(move, Draw):
        suspect = view.phase.suspect
        if Challenge() not in view.legal:
            return Reason(Point.NO_ANSWER)
        if suspect == view.partner:
            return Reason(Point.PARTNERS_CARD, suspect)
        # The bot challenges only now and then, by chance, so taking the cards is its usual move.
        extra = FAILED_CHALLENGE_PENALTY
        return Reason(Point.RISKY_CHALLENGE, suspect, color=view.disputed, count=extra)
    if isinstance(move, Draw | Pass):
        return Reason(Point.NOTHING_FITS)
    if isinstance(view.phase, Drawn) and view.rules.draw_until_fit:
        return Reason(Point.MUST_PLAY)
    if way_out(view):
        return Reason(Point.HUGE_HAND, count=len(view.hand))
    return Reason(Point.ONLY_MOVE)


def _runner_up(best: Option, rest: list[Option]) -> Option:
    """The best other card; failing that another colour or target; failing that, not playing."""
    plays = [it for it in rest if it.face]
    other_cards = [it for it in plays if it.face != best.face]
    return (other_cards or plays or rest)[0]


def _weighed(pair: Comparison) -> Advice:
    group, reason = None, Reason(Point.CLOSE_CALL)
    if pair.margin >= CLOSE_CALL:
        shares = pair.shares()
        group = max(shares, key=shares.__getitem__)
        reason = grounds(group, pair) or Reason(Point.ON_BALANCE)
    return Advice(pair.best.move, reason, pair.other.move, pair.margin, group, pair.reading.stack)
