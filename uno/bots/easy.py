"""The `easy` policy: a beginner, who minds their own hand and never plans or watches the table."""

from random import Random

from uno.bots import normal
from uno.bots.partner import harms_partner
from uno.engine.actions import Play, SpinRoulette, TurnAction
from uno.engine.legal import cards_left
from uno.engine.view import View


def choose(view: View, rng: Random) -> TurnAction:
    if plays := [action for action in view.legal if isinstance(action, Play)]:
        plays = [play for play in plays if not _picks_on_partner(view, play)] or plays
        whims = {face: rng.random() for face in dict.fromkeys(play.face for play in plays)}
        face = max(plays, key=lambda play: _appeal(view, play) + whims[play.face]).face
        ways = [play for play in plays if play.face == face]
        return max(ways, key=lambda play: _sense(view, play) + rng.random())
    if spins := [action for action in view.legal if isinstance(action, SpinRoulette)]:
        return rng.choice(spins)
    return normal.choose(view, rng)


def _picks_on_partner(view: View, play: Play) -> bool:
    return harms_partner(view, play) or (play.target is not None and play.target == view.partner)


def _appeal(view: View, play: Play) -> float:
    """The colour in play catches the eye first, and an exciting card is hard to keep."""
    if cards_left(view.hand, play.face) == 0:
        return 10
    return 0.3 * (play.face.color is view.color) + 0.4 * play.face.is_wild


def _sense(view: View, play: Play) -> float:
    """Even a beginner names a colour that they hold, and swaps for one of the smaller hands."""
    if play.target is not None:
        return -view.seats[play.target].cards / 3
    return sum(face.color is play.color for face in view.hand)
