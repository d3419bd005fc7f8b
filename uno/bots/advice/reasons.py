"""A reason for a move, as data: the point that it makes, and the facts that go with it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from uno.engine.cards import Color, Face


class Point(StrEnum):
    """Each has a sentence in `uno/web/text/advice.py`, which shows the facts that it needs."""

    # No one thing was weighed against another.
    GOES_OUT = auto()
    NOTHING_FITS = auto()
    NO_ANSWER = auto()
    ONLY_MOVE = auto()
    MUST_PLAY = auto()
    ONLY_CARD = auto()
    DRAWN_CARD_FITS = auto()
    HUGE_HAND = auto()
    ROULETTE = auto()
    RISKY_CHALLENGE = auto()
    PARTNERS_CARD = auto()
    CLOSE_CALL = auto()
    ON_BALANCE = auto()

    # Which card to spend.
    PLAY_BEATS_HOLDING = auto()
    KEEP_WILD = auto()
    KEEP_FOR_THREAT = auto()
    KEEP_CARD = auto()
    KEEP_NUMBER = auto()
    SPEND_WILD = auto()
    HITS_CLOSE = auto()
    HITS = auto()
    HITS_HARDER = auto()
    SKIPS_CLOSE = auto()
    SKIPS = auto()
    AVOIDS_BLUFF = auto()
    WILD_ON_BACK = auto()
    SHEDS = auto()

    # The hand that stays.
    HOLDS_MORE = auto()
    SAVES_COLOR = auto()
    LAST_OF_COLOR = auto()
    KEEPS_COLOR = auto()
    KEEPS_LINK = auto()
    HAS_TWIN = auto()
    ODD_ONE = auto()
    KEEPS_PAIR = auto()
    KEEPS_FOR_DISCARD = auto()
    WILD_LAST = auto()
    READY = auto()
    RUNS_OUT = auto()
    GOES_AGAIN = auto()
    GOES_AGAIN_AND_FOLLOWS = auto()
    NO_FOLLOW_UP = auto()
    ONLY_WILD_FOLLOWS = auto()

    # The other hands.
    DREW_ON = auto()
    NAMED_OTHER = auto()
    TURNED_TO_OTHER = auto()
    LEFT_COLOR = auto()
    LESS_LIKELY = auto()
    SCARCE_COLOR = auto()
    COLOR_STAYS = auto()
    COLOR_MAY_CHANGE = auto()
    TURN_TO_BIGGER = auto()
    TURN_TO_STUCK = auto()

    # Stacks.
    PASSES_STACK = auto()
    AVOIDS_KNOCKOUT = auto()
    KNOCKS_OUT = auto()
    NEARS_KNOCKOUT = auto()
    KEEPS_ANSWER = auto()
    STACK_MAY_RETURN = auto()
    HARD_TO_ANSWER = auto()

    # 7s and 0s.
    TRADES_DOWN = auto()
    SMALLER_HAND = auto()
    TRADES_MIXED_HAND = auto()
    BAD_TRADE = auto()
    KEEPS_TRADE = auto()
    GIVES_WILD = auto()

    # Flip.
    FLIP_MIXED_HAND = auto()
    FLIP_LOSES_WILD = auto()
    FLIP_BLOCKS = auto()
    FLIP_FEEDS = auto()
    FLIP_STARVES = auto()
    FLIP_ARMS = auto()
    FLIP_SPARES_WILD = auto()
    FLIP_SUITS_PARTNER = auto()
    FLIP_COSTS_PARTNER = auto()

    # Partners.
    PARTNER_LEADS = auto()
    PARTNERS_TURN = auto()
    PARTNER_HOLDS = auto()
    PARTNER_CHOSE = auto()
    PARTNER_LACKS = auto()
    PARTNER_LEFT = auto()
    PARTNER_LIKELIER = auto()
    PARTNER_MATCHES = auto()
    SPARES_PARTNER = auto()
    STACK_REACHES_PARTNER = auto()
    PARTNER_GETS_FEWER = auto()
    PARTNER_GETS_MORE = auto()


@dataclass(frozen=True, slots=True)
class Reason:
    point: Point
    seat: int | None = None
    face: Face | None = None
    color: Color | None = None
    count: int = 0
    other_seat: int | None = None
    other_color: Color | None = None
    other_count: int = 0
