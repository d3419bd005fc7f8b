"""Find the fact behind the group that tipped a choice.

Tuned weights can have odd signs, so no fact is taken from a weight. Each is checked against the
view, in the direction in which the two moves really differ. None means that there is none.
"""

from collections.abc import Callable

from uno.bots.advice import other_hands, own_hand, special_cards
from uno.bots.advice.comparison import Comparison
from uno.bots.advice.groups import Group
from uno.bots.advice.reasons import Reason

_FINDERS: dict[Group, Callable[[Comparison], Reason | None]] = {
    Group.CARD: own_hand.card,
    Group.BLUFF: own_hand.bluff,
    Group.SIZE: own_hand.size,
    Group.OWN_COLOR: own_hand.own_color,
    Group.COLORS: own_hand.colors,
    Group.LINKS: own_hand.links,
    Group.COMBINATION: own_hand.combination,
    Group.FINISH: own_hand.finish,
    Group.NUMBER_LAST: own_hand.number_last,
    Group.AGAIN: own_hand.again,
    Group.RIVALS_COLOR: other_hands.rivals_color,
    Group.UNSEEN_COLOR: other_hands.unseen_color,
    Group.UNSEEN_SYMBOL: other_hands.unseen_symbol,
    Group.NEXT_TURN: other_hands.next_turn,
    Group.PARTNERS_COLOR: other_hands.partners_color,
    Group.PARTNER_HIT: other_hands.partner_hit,
    Group.STACK: special_cards.stack,
    Group.KNOCKOUT: special_cards.knockout,
    Group.TRADE: special_cards.trade,
    Group.TRADED_WILDS: special_cards.traded_wilds,
    Group.PARTNERS_HAND: special_cards.partners_hand,
    Group.FLIP: special_cards.flip,
    Group.NEXT_BACK: special_cards.next_back,
    Group.RIVALS_BACKS: special_cards.rivals_backs,
    Group.PARTNERS_BACKS: special_cards.partners_backs,
}


def grounds(group: Group, pair: Comparison) -> Reason | None:
    return _FINDERS[group](pair)
