"""The `normal` policy: score each legal play by a sensible player's habits, and take the best."""

from collections.abc import Iterable
from random import Random

from uno.bots.glut import way_out
from uno.bots.partner import CLOSE_TO_WINNING as CLOSE_TO_WINNING
from uno.bots.teamwork import holds_back, spared, teamwork
from uno.engine.actions import Play, SpinRoulette, TurnAction
from uno.engine.cards import Color, Face, Symbol
from uno.engine.legal import cards_left
from uno.engine.position import Standing
from uno.engine.state import Penalty
from uno.engine.view import SeatView, View

_DENIES_A_TURN = {
    Symbol.SKIP,
    Symbol.SKIP_EVERYONE,
    Symbol.WILD_COLOR_ROULETTE,
    Symbol.WILD_DRAW_COLOR,
}


def choose(view: View, rng: Random) -> TurnAction:
    if plays := way_out(view) or [action for action in view.legal if isinstance(action, Play)]:
        # The jitter only breaks ties, so that two bots with one hand do not play alike.
        best = max(spared(view, plays), key=lambda play: _score(view, play) + rng.random() / 10)
        return holds_back(view, best) or best
    if spins := [action for action in view.legal if isinstance(action, SpinRoulette)]:
        return min(spins, key=lambda spin: _seen(view, spin.color) + rng.random())
    return next(action for action in view.legal if isinstance(action, TurnAction))


def _score(view: View, play: Play) -> float:
    left = cards_left(view.hand, play.face)
    if left == 0:
        return 1000
    return (
        6 * (len(view.hand) - left)
        + _thrift(view, play.face)
        + _colour_strength(view, play)
        + _attack(view, play.face)
        + _trade(view, play, left)
        + (_flip(view) if play.face.symbol is Symbol.FLIP else 0)
        + teamwork(view, play)
    )


def _thrift(view: View, face: Face) -> float:
    """Keep wilds back, and spend the lowest draw card that will do."""
    if isinstance(view.phase, Penalty):
        return -face.penalty - 2 * face.is_wild
    return -20 * face.is_wild - (face.penalty if view.rules.stacking else 0)


def _colour_strength(view: View, play: Play) -> float:
    """Leave a colour that this hand can follow, best of all one that the next player lacks."""
    color = play.color or play.face.color
    rival = view.preceding if view.following == view.partner else view.following
    if play.face.symbol is Symbol.FLIP:
        # Its own backs are unknown to it, so it names what the others hold least of.
        return -_count(view.seats[rival].backs, play.color) / 4 if play.color else 0
    if play.face.symbol is Symbol.DISCARD_ALL:
        return 0
    held = _count(view.hand, color) - (not play.face.is_wild)
    return min(held, 6) + held / 10 + 0.8 * (color in view.memory.drew_on[rival])


def _attack(view: View, face: Face) -> float:
    """Hit whoever is close to winning, and do not hand them the turn."""
    ahead, behind = (
        seat != view.partner and view.seats[seat].cards <= CLOSE_TO_WINNING
        for seat in (view.following, view.preceding)
    )
    head_to_head = view.following == view.preceding
    if face.symbol is Symbol.WILD_REVERSE_DRAW4:
        return 30 * behind + 10 * ahead
    if face.symbol is Symbol.REVERSE and not head_to_head:
        return 12 * (ahead - behind)
    if face.penalty or face.symbol in _DENIES_A_TURN or face.symbol is Symbol.REVERSE:
        plays_again = head_to_head or face.symbol is Symbol.SKIP_EVERYONE
        return 30 * ahead + 2 * bool(ahead and face.penalty) + (3 if plays_again else 0)
    return 0


def _trade(view: View, play: Play, left: int) -> float:
    """Move hands when the one that comes back is smaller, unless it is the partner's."""
    if play.target is not None and play.target != view.partner:
        return 5 * (left - view.seats[play.target].cards)
    if play.face.symbol is Symbol.ZERO and view.rules.seven_zero:
        return 5 * (left - view.seats[view.preceding].cards)
    return 0


def _flip(view: View) -> float:
    """Flip when the backs show that the leader's hand gets worse, and not when it gets better."""
    rivals = [
        seat
        for number, seat in enumerate(view.seats)
        if number not in (view.seat, view.partner) and seat.standing is Standing.PLAYING
    ]
    leader = min(rivals, key=lambda seat: seat.cards)
    weight = 10 if leader.cards <= CLOSE_TO_WINNING else 2
    return -weight if _could_follow(leader, view.underside) else weight


def _could_follow(seat: SeatView, rising: Face | None) -> bool:
    return any(
        back.is_wild or (rising and (back.color is rising.color or back.symbol is rising.symbol))
        for back in seat.backs
    )


def _seen(view: View, color: Color) -> int:
    """The fewer cards of a colour are accounted for, the sooner a roulette will turn one up."""
    return _count(view.hand, color) + _count(view.memory.played, color)


def _count(faces: Iterable[Face], color: Color | None) -> int:
    return sum(face.color is color for face in faces)
