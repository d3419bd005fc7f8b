"""How a lesson's bots play. They never call UNO, and always catch a learner who has not."""

from uno.engine.actions import CatchUno, Play, TurnAction
from uno.engine.legal import legal_actions
from uno.engine.state import Round

LEARNER = 0
"""Their seat."""


def choose(state: Round) -> TurnAction | CatchUno:
    """Play the longest held card that fits, so that the order of a set hand is its script.

    A wild names the colour of the newest card in the hand.
    """
    seat = state.position.turn
    if state.exposed == LEARNER:
        return CatchUno(LEARNER)
    held = [card.face for card in state.position.hands[seat]]
    moves = [it for it in legal_actions(state, seat) if isinstance(it, TurnAction)]
    plays = [it for it in moves if isinstance(it, Play)]
    if not plays:
        return moves[0]
    return min(plays, key=lambda it: (held.index(it.face), it.color is not held[-1].color))
