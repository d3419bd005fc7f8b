"""Keep bots with huge hands from trading draw cards for ever.

When two hands hold most of the deck, each draw card played is reshuffled straight into its
victim's hand. Bots that like to attack then play it back, and neither hand shrinks.
"""

from uno.engine.actions import Play
from uno.engine.view import View

GLUT = 25


def way_out(view: View) -> list[Play]:
    """The plays that a hand of `GLUT` cards or more should keep to. Empty means any will do."""
    if len(view.hand) < GLUT:
        return []
    plays = (action for action in view.legal if isinstance(action, Play))
    return [play for play in plays if not (play.face.penalty or play.face.is_wild)]
