"""Reasons that lie in the other hands: who plays next, and what they are likely to hold."""

from collections import Counter

from uno.bots.advice.comparison import Comparison
from uno.bots.advice.reasons import Point, Reason
from uno.bots.team_odds import hints
from uno.engine.cards import Color
from uno.engine.history import Kind
from uno.engine.view import View

_UNLIKELY = 0.4
_CLEAR_GAP = 0.02
"""Two chances that are nearer than this are not worth telling apart."""


def rivals_color(pair: Comparison) -> Reason | None:
    ours, theirs = pair.best.color, pair.other.color
    if ours is theirs:
        return unseen_symbol(pair)
    rivals = _rivals_that_count(pair)
    lately = hints(pair.view)
    chosen = pair.gain("rival_chose", "next_named", "later_named")
    named = [
        Reason(Point.NAMED_OTHER, seat, color=theirs)
        for seat in rivals
        if chosen > 0 and (lately.get((seat, theirs)) == "named" or _chose(pair, seat, theirs))
    ]
    lacking = [
        Reason(Point.DREW_ON, seat, color=ours)
        for seat in rivals
        if _lacks(pair, seat, ours) and _likelier(pair, seat, theirs, ours)
    ]
    left = [
        Reason(Point.LEFT_COLOR, seat, color=ours)
        for seat in rivals
        if pair.gain("next_left", "later_left") > 0 and lately.get((seat, ours)) == "left"
    ]
    turned = [
        Reason(Point.TURNED_TO_OTHER, seat, color=theirs)
        for seat in rivals
        if pair.gain("next_turned_to", "later_turned_to") > 0
        and lately.get((seat, theirs)) == "turned_to"
    ]
    unlikely = [
        Reason(Point.LESS_LIKELY, seat, color=ours, other_color=theirs)
        for seat in rivals
        if _likelier(pair, seat, theirs, ours)
    ]
    found = [*named, *lacking, *turned, *left, *unlikely]
    return found[0] if found else unseen_color(pair)


def _rivals_that_count(pair: Comparison) -> list[int]:
    """The rivals whose hands the bot weighed, the most pressing first."""
    if pair.partner is not None:
        return sorted(pair.rivals, key=lambda seat: (pair.cards[seat], seat != pair.best.next))
    gains = [
        (pair.gain("rival_holds", "rival_blocked", "rival_chose"), pair.best.next),
        (pair.gain("leader_holds"), pair.reading.leader),
        (pair.gain("previous_holds"), pair.view.preceding),
    ]
    return [seat for gain, seat in sorted(gains, reverse=True) if gain > 0 and seat in pair.rivals]


def _chose(pair: Comparison, seat: int, color: Color) -> bool:
    return pair.reading.chosen.get(seat) is color


def _lacks(pair: Comparison, seat: int, color: Color) -> bool:
    """Whether the hand drew on this colour, and has taken in too few cards since to have it."""
    view = pair.view
    if color not in view.memory.drew_on[seat] or pair.odds.holds(seat, color) >= _UNLIKELY:
        return False
    # What is remembered goes with a hand when it moves, so it may have been another who drew.
    return not view.rules.seven_zero or _seen_to_draw(view, seat, color)


def _seen_to_draw(view: View, seat: int, color: Color) -> bool:
    in_play, drew = None, False
    for note in view.recent:
        if note.kind is Kind.PLAYED:
            in_play = note.color
        elif note.kind in (Kind.SWAPPED, Kind.ROTATED):
            drew = False
        elif note.kind is Kind.DREW and note.seat == seat and in_play is color:
            drew = True
    return drew


def _likelier(pair: Comparison, seat: int, color: Color, than: Color) -> bool:
    return pair.odds.holds(seat, color) > pair.odds.holds(seat, than) + _CLEAR_GAP


def unseen_color(pair: Comparison) -> Reason | None:
    ours, theirs = pair.best.color, pair.other.color
    count, other_count = _unseen(pair.view, ours), _unseen(pair.view, theirs)
    if count >= other_count:
        return None
    return Reason(
        Point.SCARCE_COLOR, color=ours, count=count, other_color=theirs, other_count=other_count
    )


def _unseen(view: View, color: Color) -> int:
    """How many cards of a colour have been seen in no hand, and not on the pile."""
    deck = view.rules.deck
    shown = [face for seat in view.seats for face in seat.shown]
    seen = Counter([*view.hand, *shown, *view.memory.played])
    side = deck.dark if view.dark else deck.light
    return (Counter(face for face in side if face.color is color) - seen).total()


def unseen_symbol(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    ours = pair.odds.bridges(best.color, best.symbol)
    theirs = pair.odds.bridges(other.color, other.symbol)
    if ours == theirs:
        return None
    point = Point.COLOR_STAYS if ours < theirs else Point.COLOR_MAY_CHANGE
    return Reason(point, face=best.face or pair.view.top, color=best.color)


def next_turn(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    ours, theirs, cards = best.next, other.next, pair.cards
    if ours == theirs or pair.view.turn in (ours, theirs):
        return None
    if ours == pair.partner:
        return Reason(Point.PARTNERS_TURN, ours, count=cards[ours])
    if cards[ours] > cards[theirs] and theirs != pair.partner:
        return Reason(
            Point.TURN_TO_BIGGER,
            ours,
            count=cards[ours],
            other_seat=theirs,
            other_count=cards[theirs],
        )
    if _lacks(pair, ours, best.color):
        return Reason(Point.TURN_TO_STUCK, ours, color=best.color)
    if best.color is not other.color:
        return partners_color(pair) or rivals_color(pair)
    by_symbol = pair.gain("unseen_symbol", "rival_changes", "next_changes")
    return unseen_symbol(pair) if by_symbol > 0 else None


def partners_color(pair: Comparison) -> Reason | None:
    best, partner = pair.best, pair.partner
    ours, theirs = best.color, pair.other.color
    if partner is None:
        return None
    if shown := pair.view.seats[partner].shown:
        colors = [face.color for face in shown]
        if colors.count(ours) > colors.count(theirs):
            return Reason(Point.PARTNER_HOLDS, partner, color=ours, count=colors.count(ours))
        matches = [it for it in shown if it.color and it.symbol is best.symbol]
        suit = [it for it in shown if it.color is ours and ours is not theirs]
        follow_ups = (matches if best.next == partner else []) or suit[::-1]
        return Reason(Point.PARTNER_MATCHES, partner, follow_ups[0]) if follow_ups else None
    if ours is theirs:
        return unseen_symbol(pair)
    lately = hints(pair.view)
    if lately.get((partner, ours)) in ("named", "turned_to"):
        return Reason(Point.PARTNER_CHOSE, partner, color=ours)
    if _lacks(pair, partner, theirs) and _likelier(pair, partner, ours, theirs):
        return Reason(Point.PARTNER_LACKS, partner, color=theirs)
    if lately.get((partner, theirs)) == "left":
        return Reason(Point.PARTNER_LEFT, partner, color=theirs)
    if _likelier(pair, partner, ours, theirs):
        return Reason(Point.PARTNER_LIKELIER, partner, color=ours, other_color=theirs)
    return None


def partner_hit(pair: Comparison) -> Reason | None:
    other, partner = pair.other, pair.partner
    if other.victim == partner and pair.best.victim != partner:
        return Reason(Point.SPARES_PARTNER, partner, other.face)
    if other["stack_on_partner"] > pair.best["stack_on_partner"]:
        return Reason(Point.STACK_REACHES_PARTNER, partner, other.face)
    return None
