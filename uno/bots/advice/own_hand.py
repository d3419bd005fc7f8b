"""Reasons that lie in the player's own hand: what a move spends, and what it keeps."""

from uno.bots.advice import other_hands
from uno.bots.advice.comparison import Comparison
from uno.bots.advice.groups import Group
from uno.bots.advice.reasons import Point, Reason
from uno.bots.partner import CLOSE_TO_WINNING, has_victim
from uno.bots.shape import follows
from uno.engine.cards import Symbol

_FEW_CARDS = 3


def card(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    spent, kept = best.face, other.face
    if kept is None:
        return _attack(pair) or Reason(Point.PLAY_BEATS_HOLDING)
    if spent == kept:
        return None
    if kept.is_wild and not (spent and spent.is_wild):
        pressed = pair.gain("threat", "close", "out") > pair.shares()[Group.CARD] / 2
        return (_attack(pair) if pressed else None) or _keep(pair)
    if spent is None:
        partner = pair.partner
        if partner is not None and pair.cards[partner] < len(pair.view.hand):
            return Reason(Point.PARTNER_LEADS, partner, count=pair.cards[partner])
        return _keep(pair)
    if attack := _attack(pair):
        return attack
    if best.again and other.again and not (spent.penalty or kept.penalty or kept.is_wild):
        return None  # Between two players, a Skip and a Reverse do the same.
    if not kept.is_number:
        return _keep(pair)
    if best.again:
        return Reason(Point.GOES_AGAIN)
    if spent.is_wild:
        return Reason(Point.SPEND_WILD) if best.shape.wilds else None
    return size(pair) or other_hands.next_turn(pair)


def _attack(pair: Comparison) -> Reason | None:
    """The best move hits a rival, where the other would not, or not as hard."""
    best, other = pair.best, pair.other
    victim = best.victim
    if victim is None or victim == pair.partner:
        return None
    assert best.face is not None, "only a card has a victim"
    cards, skips = pair.cards[victim], best.symbol is Symbol.SKIP
    if other.face and other.victim == victim and other.symbol is not Symbol.SKIP:
        harder = best.face.penalty > other.face.penalty > 0
        return Reason(Point.HITS_HARDER, victim, count=cards) if harder else None
    if skips and (other.again or other.victim == victim):
        return None
    if cards <= _FEW_CARDS:
        return Reason(Point.SKIPS_CLOSE if skips else Point.HITS_CLOSE, victim, count=cards)
    return Reason(Point.SKIPS if skips else Point.HITS, victim)


def _keep(pair: Comparison) -> Reason | None:
    """Why the other move's card is better left in the hand."""
    kept = pair.other.face
    if kept is None or kept not in pair.best.rest:
        return None
    calm = min(pair.cards[seat] for seat in pair.rivals) > CLOSE_TO_WINNING
    if has_victim(kept) and calm:
        return Reason(Point.KEEP_FOR_THREAT, face=kept)
    if kept.is_wild and not (pair.best.face and pair.best.face.is_wild):
        return Reason(Point.KEEP_WILD, face=kept)
    return None if kept.is_number else Reason(Point.KEEP_CARD, face=kept)


def bluff(pair: Comparison) -> Reason | None:
    if not pair.other["bluffs"]:
        return None
    return Reason(Point.AVOIDS_BLUFF, face=pair.other.face, color=pair.view.color)


def size(pair: Comparison) -> Reason | None:
    gone = len(pair.view.hand) - len(pair.best.rest)
    if gone > 1 and len(pair.best.rest) < len(pair.other.rest):
        return Reason(Point.SHEDS, count=gone)
    return None


def own_color(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    if best.held > other.held:
        return Reason(Point.HOLDS_MORE, color=best.color, count=best.held)
    if best.color is other.color:
        return size(pair) or other_hands.unseen_symbol(pair) or _keep(pair)
    saved = sum(face.color is other.color for face in best.rest)
    if other.face and other.face.color and best.shape.longest > other.shape.longest:
        return Reason(Point.SAVES_COLOR, color=other.color, count=saved)
    if best.held == other.held > 0:
        # The two hands follow equally well, so what counts is whether the colour lasts.
        return other_hands.unseen_symbol(pair) or other_hands.rivals_color(pair)
    return _keep(pair) if best.shape.wilds > other.shape.wilds else None


def colors(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    if best.shape.colors < other.shape.colors:
        if best.symbol is Symbol.DISCARD_ALL and (sheds := size(pair)):
            return sheds
        return Reason(Point.LAST_OF_COLOR, color=best.color)
    if best.shape.colors > other.shape.colors:
        return Reason(Point.KEEPS_COLOR, face=other.face, color=other.color)
    return None


def links(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    spent, kept = best.face, other.face
    if kept and kept.color and kept in best.rest:
        twins = [it for it in best.rest if it.symbol is kept.symbol and it.color is not kept.color]
        if twins and (
            best.shape.links > other.shape.links or best.shape.symbols < other.shape.symbols
        ):
            return Reason(Point.KEEPS_LINK, face=kept, other_color=twins[0].color)
    if spent and spent.color:
        twins = [it for it in best.rest if it.symbol is spent.symbol]
        if twins and (
            best.shape.symbols > other.shape.symbols or best.shape.links >= other.shape.links
        ):
            return Reason(Point.HAS_TWIN, face=twins[0])
        if not twins:
            return Reason(Point.ODD_ONE, face=spent)
    return None


def combination(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    if other.face is None or other.face.color is None:
        return None
    if pair.gain("sheds") > pair.gain("backed"):
        more = best.shape.sheds > other.shape.sheds
        return Reason(Point.KEEPS_FOR_DISCARD, color=other.color) if more else None
    suit = [face for face in best.rest if face.color is other.color]
    openers = [face for face in suit if face.symbol in pair.reading.tempo.again]
    if best.shape.backed > other.shape.backed and openers:
        opener = other.face if other.face in openers else openers[0]
        return Reason(Point.KEEPS_PAIR, face=opener, color=other.color)
    return None


def finish(pair: Comparison) -> Reason | None:
    best = pair.best
    if best["runs_out"]:
        return Reason(Point.RUNS_OUT)
    if len(best.rest) == 1 and best.rest[0].is_wild:
        return Reason(Point.WILD_LAST, face=best.rest[0])
    return Reason(Point.READY) if best.face and best.shape.ready > pair.other.shape.ready else None


def number_last(pair: Comparison) -> Reason | None:
    return Reason(Point.KEEP_NUMBER) if any(it.is_number for it in pair.best.rest) else None


def again(pair: Comparison) -> Reason | None:
    best, other = pair.best, pair.other
    follow_ups = [it for it in best.rest if follows(it, best.color, best.symbol)]
    if best.again and follow_ups:
        if other.again and other["again_plain"] and best.held > other.held:
            return Reason(Point.HOLDS_MORE, color=best.color, count=best.held)
        if not (other.again and other["again_plain"]):
            return Reason(Point.GOES_AGAIN_AND_FOLLOWS, face=follow_ups[0])
    if other.again and not other["again_plain"]:
        point = Point.NO_FOLLOW_UP if other["again_stuck"] else Point.ONLY_WILD_FOLLOWS
        return Reason(point, face=other.face)
    if best.again:
        return None if other.again else Reason(Point.GOES_AGAIN)
    if best.held > other.held:
        return Reason(Point.HOLDS_MORE, color=best.color, count=best.held)
    return other_hands.unseen_color(pair) or _keep(pair)
