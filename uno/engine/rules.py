"""A rule set is a deck plus options; the three modes are presets, and house rules adjust them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from uno.engine.decks import CLASSIC, MERCILESS, TWO_SIDED, Deck
from uno.engine.refusal import N_, InvalidError

MIN_SEATS = 2
MAX_SEATS = 10
HAND_SIZE = 7
CATCH_PENALTY = 2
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


class Mode(StrEnum):
    NORMAL = "normal"
    NO_MERCY = "no_mercy"
    FLIP = "flip"


class HouseRule(StrEnum):
    """Each is named for the option of `Rules` that it turns on."""

    STACKING = "stacking"
    DRAW_UNTIL_FIT = "draw_until_fit"
    SEVEN_ZERO = "seven_zero"


_PRESETS = {
    Mode.NORMAL: Rules(CLASSIC),
    Mode.NO_MERCY: Rules(
        MERCILESS, stacking=True, draw_until_fit=True, seven_zero=True, knockout_at=25
    ),
    Mode.FLIP: Rules(TWO_SIDED),
}

_OFFERED_IN = {
    HouseRule.STACKING: {Mode.NORMAL, Mode.FLIP},
    HouseRule.DRAW_UNTIL_FIT: {Mode.NORMAL, Mode.FLIP},
    HouseRule.SEVEN_ZERO: {Mode.NORMAL},
}


def rules_for(mode: Mode, house_rules: Collection[HouseRule] = ()) -> Rules:
    rules = _PRESETS[mode]
    for rule in house_rules:
        if mode not in _OFFERED_IN[rule]:
            raise InvalidError(N_("The rule %(rule)s is not offered in this mode."), rule=rule)
        rules = replace(rules, **{rule.value: True})  # type: ignore[arg-type]
    return rules
