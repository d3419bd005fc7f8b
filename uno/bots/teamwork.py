"""The `normal` bot's habits towards its partner, scored on the scale of its other habits."""

from uno.bots.partner import (
    close_partner,
    harms_partner,
    has_victim,
    hits_partner,
    others_after,
    partner_in_play,
    sizes_after,
)
from uno.bots.shape import follows
from uno.bots.team_odds import hints
from uno.engine.actions import Draw, Pass, Play
from uno.engine.cards import Symbol
from uno.engine.legal import cards_left
from uno.engine.state import Penalty
from uno.engine.view import View


def spared(view: View, plays: list[Play]) -> list[Play]:
    """The plays that do not hit the partner, if there are any. Going out hits nobody."""
    kind = [
        play
        for play in plays
        if not hits_partner(view, play.face) or cards_left(view.hand, play.face) == 0
    ]
    return kind or plays


def holds_back(view: View, best: Play) -> Draw | Pass | None:
    """Draw or pass, if even the best play would stop a partner who is about to go out."""
    if close_partner(view) is None or not harms_partner(view, best):
        return None
    if not hits_partner(view, best.face) and _keeps_the_lead(view, best):
        return None
    stack = view.phase.total if isinstance(view.phase, Penalty) else 0
    if (limit := view.rules.knockout_at) and len(view.hand) + stack + 1 >= limit:
        return None
    return next((action for action in view.legal if isinstance(action, Draw | Pass)), None)


def _keeps_the_lead(view: View, play: Play) -> bool:
    """Whether the team still has a hand as small as the partner's, once the hands have moved."""
    assert view.seat is not None
    assert view.partner is not None
    return sizes_after(view, play)[view.seat] <= view.seats[view.partner].cards


def teamwork(view: View, play: Play) -> float:
    partner = partner_in_play(view)
    if partner is None:
        return 0
    score = _trade(view, play, partner)
    if close_partner(view) is not None:
        score += _colour(view, play, partner) + _turn(view, play, partner)
    return score


def _trade(view: View, play: Play, partner: int) -> float:
    """Mind the size of the hand that a 7 or a 0 leaves the partner with."""
    grows = sizes_after(view, play)[partner] - view.seats[partner].cards
    close = close_partner(view) is not None
    if play.target == partner:
        # Both hands stay in the team, but a small one should be with the partner, who plays first.
        return -min(4 * grows, 25) if close and grows > 0 else -grows / 4
    return -5 * grows - 30 * (close and grows > 0)


def _colour(view: View, play: Play, partner: int) -> float:
    """Leave a colour that the partner can use, which outweighs this hand's own."""
    seat = view.seats[partner]
    if play.face.symbol is Symbol.FLIP and view.underside:
        rising = view.underside.color or play.color
        return 8 if any(follows(back, rising, view.underside.symbol) for back in seat.backs) else -4
    color = play.face.color or play.color
    if seat.shown:
        return 8 * any(face.color is color for face in seat.shown)
    if color in view.memory.drew_on[partner]:
        return -8
    return 8 * (hints(view).get((partner, color)) == "named")


def _turn(view: View, play: Play, partner: int) -> float:
    """Bring the turn straight to the partner, with a skip or a reverse if need be."""
    if play.face.symbol is Symbol.SKIP_EVERYONE:
        return 0
    return 10 * (others_after(view, play.face)[has_victim(play.face)] == partner)
