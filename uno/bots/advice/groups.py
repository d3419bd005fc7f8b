"""Sort the hard bot's features into the groups that a player would think of as one matter."""

from enum import StrEnum, auto
from functools import cache

from uno.engine.cards import Symbol


class Group(StrEnum):
    CARD = auto()
    """Which kind of card to spend now, and which to keep."""
    BLUFF = auto()
    NEXT_BACK = auto()
    SIZE = auto()
    OWN_COLOR = auto()
    """How much of the colour left in play the hand holds."""
    COLORS = auto()
    LINKS = auto()
    COMBINATION = auto()
    FINISH = auto()
    NUMBER_LAST = auto()
    AGAIN = auto()
    """Having the next turn too."""
    RIVALS_COLOR = auto()
    UNSEEN_COLOR = auto()
    UNSEEN_SYMBOL = auto()
    NEXT_TURN = auto()
    STACK = auto()
    KNOCKOUT = auto()
    TRADE = auto()
    TRADED_WILDS = auto()
    FLIP = auto()
    """The hand as it is, against its unknown other side."""
    RIVALS_BACKS = auto()
    PARTNERS_BACKS = auto()
    PARTNERS_COLOR = auto()
    PARTNER_HIT = auto()
    PARTNERS_HAND = auto()


def _lap(*roles: str) -> str:
    noticed = ("plays", "share", "named", "turned_to", "followed", "left")
    return " ".join(f"{role}_{what}" for role in roles for what in noticed)


_KINDS = " ".join(symbol for symbol in Symbol if not symbol.isdigit())
_MEMBERS = {
    Group.CARD: f"{_KINDS} number draw dig pass take has_wild hits_rival skips_rival",
    Group.BLUFF: "bluffs",
    Group.NEXT_BACK: "draws_wild_back",
    Group.SIZE: "grows grows_by_ratio near_knockout knocked_out",
    Group.OWN_COLOR: "follows follows_twice follows_share can_play comes_back longest",
    Group.COLORS: "colors",
    Group.LINKS: "links symbols",
    Group.COMBINATION: "backed sheds",
    Group.FINISH: "ready runs_out",
    Group.NUMBER_LAST: "no_finish",
    Group.AGAIN: "again_stuck again_plain again_held",
    Group.RIVALS_COLOR: "rival_holds rival_blocked rival_chose leader_holds previous_holds "
    + _lap("next", "later"),
    Group.UNSEEN_COLOR: "unseen_color",
    Group.UNSEEN_SYMBOL: "unseen_symbol rival_changes next_changes",
    Group.NEXT_TURN: "gives_turn next_first partner_first",
    Group.STACK: "shield stack_lands stack_returns stack_covered stack_answer risks_knockout",
    Group.KNOCKOUT: "knocks_out victim_near_knockout",
    Group.TRADE: "swap rotate has_trade trade_gets_close trade_gets_color trade_gives_stuck "
    "trade_with_next trade_leader_closer trade_next_close",
    Group.TRADED_WILDS: "trade_gives_wilds",
    Group.FLIP: "flip_to_dark",
    Group.RIVALS_BACKS: "flip_blocks flip_feeds flip_arms_next flip_gives_wild flip_leader_colors",
    Group.PARTNERS_BACKS: "flip_partner_fits flip_partner_wild flip_partner_colors "
    "flip_arms_partner",
    Group.PARTNERS_COLOR: "partner_changes partner_keeps_wilds partner_ends_color partner_can_hit "
    "partner_sheds " + _lap("partner"),
    Group.PARTNER_HIT: "hits_partner skips_partner stack_on_partner knocks_out_partner",
    Group.PARTNERS_HAND: "swaps_partner trade_partner_grows trade_partner_closer",
}
_BY_STEM = {stem: group for group, stems in _MEMBERS.items() for stem in stems.split()}

LEFT_ON_TOP = frozenset(
    {Group.OWN_COLOR, Group.RIVALS_COLOR, Group.PARTNERS_COLOR, Group.NEXT_TURN, Group.AGAIN}
    | {Group.UNSEEN_COLOR, Group.UNSEEN_SYMBOL}
)
"""The groups about the card that a move leaves on the pile."""
LEFT_IN_HAND = frozenset({Group.CARD, Group.COLORS, Group.LINKS, Group.COMBINATION, Group.STACK})
"""The groups about the cards that a move keeps."""


@cache
def group_of(feature: str) -> Group:
    """A product, such as `wild*threat`, goes with its first part."""
    return _BY_STEM[feature.partition("*")[0]]
