"""Reasons that come with stacks, with 7s and 0s, and with two-sided cards."""

from uno.bots.advice import own_hand
from uno.bots.advice.comparison import Comparison, Option
from uno.bots.advice.reasons import Point, Reason
from uno.bots.shape import follows
from uno.engine.cards import Face

_MIXED = 3
"""A hand of this many colours is awkward to play out."""


def stack(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    if other.takes_stack:
        point = Point.AVOIDS_KNOCKOUT if other["knocked_out"] else Point.PASSES_STACK
        return Reason(point, best.victim, count=pair.reading.stack)
    if best.takes_stack and other.victim == pair.partner:
        return Reason(Point.SPARES_PARTNER, pair.partner, other.face)
    keeps = best["shield"] > other["shield"]
    returns = other["stack_returns"] > best["stack_returns"]
    if keeps and not (returns and pair.gain("stack_returns") > pair.gain("shield")):
        return Reason(Point.KEEPS_ANSWER, face=max(best.rest, key=lambda it: it.penalty))
    if returns:
        return Reason(Point.STACK_MAY_RETURN, other.victim, other.face)
    if (best["stack_covered"] and not other["stack_covered"]) or best.takes_stack:
        return Reason(Point.KEEPS_ANSWER, face=max(best.rest, key=lambda it: it.penalty))
    if best.face and other.face and best.face.penalty > other.face.penalty > 0:
        return Reason(Point.HARD_TO_ANSWER, best.victim)
    if other.face and other.face.penalty and other.face in best.rest:
        return Reason(Point.KEEPS_ANSWER, face=other.face)
    return None


def knockout(pair: Comparison) -> Reason | None:
    best, limit = pair.best, pair.view.rules.knockout_at
    if not (limit and best.face and best.face.penalty and best.victim in pair.rivals):
        return None
    assert best.victim is not None
    total = pair.cards[best.victim] + pair.reading.stack + best.face.penalty
    point = Point.KNOCKS_OUT if total >= limit else Point.NEARS_KNOCKOUT
    return Reason(point, best.victim, count=total, other_count=limit)


def trade(pair: Comparison) -> Reason | None:
    best, other, me = pair.best, pair.other, pair.view.turn
    if not (best.trades or other.trades):
        return None
    gets, would_get, gives = best.sizes[me], other.sizes[me], len(pair.view.hand) - 1
    if best.trades and gets < would_get:
        point = Point.TRADES_DOWN if gets < gives else Point.SMALLER_HAND
        return Reason(point, _giver(pair, best), count=gets, other_count=gives)
    if other.trades and would_get > max(gets, gives):
        return Reason(
            Point.BAD_TRADE, _giver(pair, other), other.face, count=would_get, other_count=gives
        )
    if not best.trades:
        kept = other.face in best.rest
        return own_hand.size(pair) or (Reason(Point.KEEPS_TRADE, face=other.face) if kept else None)
    if not other.trades and best.shape.colors >= _MIXED:
        return Reason(Point.TRADES_MIXED_HAND, count=best.shape.colors)
    return None


def _giver(pair: Comparison, option: Option) -> int:
    return pair.view.preceding if option.target is None else option.target


def traded_wilds(pair: Comparison) -> Reason | None:
    other = pair.other
    taker = pair.view.following if other.target is None else other.target
    wilds = [face for face in other.rest if face.is_wild and other.trades]
    return Reason(Point.GIVES_WILD, taker, other.face, count=len(wilds)) if wilds else None


def partners_hand(pair: Comparison) -> Reason | None:
    partner = pair.partner
    assert partner is not None, "only a bot with a partner has these features"
    now, gets, would_get = pair.cards[partner], pair.best.sizes[partner], pair.other.sizes[partner]
    if gets < min(now, would_get):
        return Reason(Point.PARTNER_GETS_FEWER, partner, count=gets, other_count=now)
    if would_get > max(now, gets):
        return Reason(Point.PARTNER_GETS_MORE, partner, count=would_get, other_count=now)
    return trade(pair)


def flip(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    if best.flips and other.flips:
        return None
    if best.flips:
        if other.face and other.face.is_wild and pair.gain(other.symbol) > pair.gain("colors"):
            return Reason(Point.FLIP_SPARES_WILD, face=other.face)
        mixed = best.shape.colors > 1 and pair.gain("colors") > 0
        return Reason(Point.FLIP_MIXED_HAND, count=best.shape.colors) if mixed else None
    wilds = [face for face in best.rest if face.is_wild]
    found = [
        (pair.gain("has_wild"), Reason(Point.FLIP_LOSES_WILD, face=wilds[0]) if wilds else None),
        (pair.gain("again_plain", "again_held"), own_hand.again(pair) if best.again else None),
        (
            pair.gain("follows", "follows_share", "follows_twice", "can_play", "comes_back"),
            Reason(Point.HOLDS_MORE, color=best.color, count=best.held) if best.held else None,
        ),
        (pair.gain("flip", "number", best.symbol), own_hand.card(pair)),
    ]
    ranked = sorted(found, key=lambda it: -it[0])
    return next((reason for gain, reason in ranked if reason and gain > 0), None)


def next_back(pair: Comparison) -> Reason | None:
    return Reason(Point.WILD_ON_BACK) if pair.best["draws_wild_back"] else None


def _following_a_flip(pair: Comparison, option: Option, seat: int) -> list[Face]:
    """The seat's backs that would fit the card which the Flip brings up."""
    rising = pair.view.underside
    assert rising is not None, "a Flip is a two-sided card"
    color = rising.color or option.named
    return [back for back in pair.view.seats[seat].backs if follows(back, color, rising.symbol)]


def rivals_backs(pair: Comparison) -> Reason | None:
    best, other, seats = pair.best, pair.other, pair.view.seats
    following, leader = pair.view.following, pair.reading.leader
    if best.flips:
        if best["flip_blocks"] > other["flip_blocks"]:
            return Reason(Point.FLIP_BLOCKS, following)
        if other.flips and best["flip_feeds"] < other["flip_feeds"]:
            return Reason(Point.FLIP_STARVES, following, color=best.named, other_color=other.named)
        return None
    fitting = _following_a_flip(pair, other, following)
    arms = [it for it in seats[following].backs if it.penalty or it.is_wild]
    wilds = [it for it in seats[leader].backs if it.is_wild]
    found = [
        (pair.gain("flip_feeds"), Reason(Point.FLIP_FEEDS, following, count=len(fitting))),
        (pair.gain("flip_arms_next"), arms and Reason(Point.FLIP_ARMS, following, arms[-1])),
        (pair.gain("flip_gives_wild"), wilds and Reason(Point.FLIP_ARMS, leader, wilds[-1])),
    ]
    gain, reason = max(found, key=lambda it: it[0])
    return reason if reason and gain > 0 else None


def partners_backs(pair: Comparison) -> Reason | None:
    best, other, partner = pair.best, pair.other, pair.partner
    assert partner is not None, "only a bot with a partner has these features"
    if best.flips and (fitting := _following_a_flip(pair, best, partner)):
        return Reason(Point.FLIP_SUITS_PARTNER, partner, fitting[-1])
    if not best.flips and other["flip_partner_wild"] < 0:
        return Reason(Point.FLIP_COSTS_PARTNER, partner)
    return None
