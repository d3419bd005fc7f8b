"""A rule set is a deck plus options; the three modes are presets, and house rules adjust them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from uno.engine.decks import CLASSIC, MERCILESS, TWO_SIDED, Deck
from uno.engine.refusal import N_, InvalidError

MIN_SEATS = 2
MAX_SEATS = 10
HAND_SIZE = 7
CATCH_PENALTY = 2
FAILED_CHALLENGE_PENALTY = 2
KNOCKOUT_POINTS = 250


@dataclass(frozen=True, slots=True)
class Rules:
    deck: Deck
    stacking: bool = False
    """A draw card may be answered with one at least as high."""
    draw_until_fit: bool = False
    """One draw brings cards until one fits, and that card must be played."""
    seven_zero: bool = False
    """A 7 swaps hands and a 0 passes them all along."""
    knockout_at: int | None = None
    """The hand size that puts a player out of the round."""
    challenge: bool = False
    """A wild draw card may be challenged, as a bluff by someone who held the colour in play."""
    draw_ends_turn: bool = False
    jump_in: bool = False
    """A card identical to the top one may be played out of turn."""
    last_card_bites: bool = False
    """The penalty on the winning card is drawn before scoring."""
    no_action_finish: bool = False
    """Only a number may empty a hand."""
    partners: bool = False
    """Opposite seats win and lose together."""
    open_partners: bool = False
    """Partners see each other's hands."""


class Mode(StrEnum):
    NORMAL = "normal"
    NO_MERCY = "no_mercy"
    FLIP = "flip"


class HouseRule(StrEnum):
    """Each is named for the option of `Rules` that it turns on."""

    STACKING = "stacking"
    CHALLENGE = "challenge"
    DRAW_UNTIL_FIT = "draw_until_fit"
    DRAW_ENDS_TURN = "draw_ends_turn"
    SEVEN_ZERO = "seven_zero"
    JUMP_IN = "jump_in"
    LAST_CARD_BITES = "last_card_bites"
    NO_ACTION_FINISH = "no_action_finish"
    PARTNERS = "partners"
    OPEN_PARTNERS = "open_partners"


_PRESETS = {
    Mode.NORMAL: Rules(CLASSIC),
    Mode.NO_MERCY: Rules(
        MERCILESS, stacking=True, draw_until_fit=True, seven_zero=True, knockout_at=25
    ),
    Mode.FLIP: Rules(TWO_SIDED),
}

OFFERED_IN = {
    HouseRule.STACKING: (Mode.NORMAL, Mode.FLIP),
    HouseRule.CHALLENGE: (Mode.NORMAL, Mode.FLIP),
    HouseRule.DRAW_UNTIL_FIT: (Mode.NORMAL, Mode.FLIP),
    HouseRule.DRAW_ENDS_TURN: (Mode.NORMAL, Mode.FLIP),
    HouseRule.SEVEN_ZERO: (Mode.NORMAL,),
    HouseRule.JUMP_IN: tuple(Mode),
    HouseRule.LAST_CARD_BITES: tuple(Mode),
    HouseRule.NO_ACTION_FINISH: tuple(Mode),
    HouseRule.PARTNERS: tuple(Mode),
    HouseRule.OPEN_PARTNERS: tuple(Mode),
}

EXCLUSIVE = (
    (HouseRule.DRAW_UNTIL_FIT, HouseRule.DRAW_ENDS_TURN),
    (HouseRule.LAST_CARD_BITES, HouseRule.NO_ACTION_FINISH),
)


def rules_for(mode: Mode, house_rules: Collection[HouseRule] = ()) -> Rules:
    for rule in house_rules:
        if mode not in OFFERED_IN[rule]:
            message = N_("The house rule “%(rule)s” is not offered in %(mode)s.")
            if getattr(_PRESETS[mode], rule):
                message = N_("“%(rule)s” is not offered in %(mode)s, which has it built in.")
            raise InvalidError(message, rule=rule, mode=mode)
    for one, other in EXCLUSIVE:
        if one in house_rules and other in house_rules:
            message = N_("“%(rule)s” and “%(other)s” exclude each other. Choose one.")
            raise InvalidError(message, rule=one, other=other)
    switched_on: dict[str, Any] = {rule.value: True for rule in house_rules}
    if HouseRule.OPEN_PARTNERS in house_rules:
        switched_on[HouseRule.PARTNERS.value] = True
    return replace(_PRESETS[mode], **switched_on)
