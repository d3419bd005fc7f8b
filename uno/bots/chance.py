"""The `random` policy: the yardstick that other policies and other engines are measured by."""

from random import Random

from uno.engine.actions import Play, TurnAction
from uno.engine.view import View


def choose(view: View, rng: Random) -> TurnAction:
    """Play any card that fits, each held copy as likely as the next; failing that, draw."""
    plays = [action for action in view.legal if isinstance(action, Play)]
    if not plays:
        return rng.choice([action for action in view.legal if isinstance(action, TurnAction)])
    playable = {play.face for play in plays}
    face = rng.choice([face for face in view.hand if face in playable])
    return rng.choice([play for play in plays if play.face == face])
