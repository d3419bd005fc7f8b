"""Check and change what the host has chosen."""

from dataclasses import replace
from enum import StrEnum

from uno.engine.refusal import N_, InvalidError
from uno.engine.rules import OFFERED_IN, HouseRule, Mode, rules_for
from uno.table import match
from uno.table.commands import AllowFreeText, AutoDraw, Configure, Lock, SetPace
from uno.table.model import TURN_SECONDS, Options, Table


class Preset(StrEnum):
    STANDARD = "by_the_book"
    """No house rules. The value is public, though the printed rules are `PRINTED`."""
    PRINTED = "printed"
    FAMILY = "family"
    PARTY = "party"
    CUT_THROAT = "cut_throat"


PRESETS = {
    Preset.STANDARD: (),
    Preset.PRINTED: (HouseRule.CHALLENGE, HouseRule.LAST_CARD_BITES),
    Preset.FAMILY: (HouseRule.STACKING, HouseRule.NO_ACTION_FINISH),
    Preset.PARTY: (HouseRule.STACKING, HouseRule.SEVEN_ZERO, HouseRule.JUMP_IN),
    Preset.CUT_THROAT: (HouseRule.CHALLENGE, HouseRule.DRAW_UNTIL_FIT, HouseRule.LAST_CARD_BITES),
}

TARGET_PROBLEM = N_("The target score is a whole number up to 100,000, or empty for none.")
PASSWORD_IS_PRIVATE = N_(
    "A table with a password is private. To make it public, remove the password."
)
_OPEN_TO_THE_CLUB = N_("The club decides who may come to this table.")


def preset_rules(preset: Preset, mode: Mode) -> tuple[HouseRule, ...]:
    return tuple(rule for rule in PRESETS[preset] if mode in OFFERED_IN[rule])


def is_built_in(rule: HouseRule, mode: Mode) -> bool:
    return bool(getattr(rules_for(mode), rule))


def checked(options: Options, *, chosen_code: bool) -> Options:
    if options.turn_seconds not in TURN_SECONDS:
        raise InvalidError(N_("The turn timer can be off, or 15, 30 or 60 seconds."))
    if not 0 <= options.target_score <= match.HIGHEST_TARGET:
        raise InvalidError(TARGET_PROBLEM)
    rules_for(options.mode, options.house_rules)
    if chosen_code and not options.password_hash:
        raise InvalidError(N_("A code of your own is easy to guess, so it needs a password."))
    return replace(options, private=True) if options.password_hash else options


def switch(table: Table, change: Lock | AllowFreeText | SetPace | AutoDraw) -> Table:
    """The options that can change in mid-round."""
    match change:
        case Lock(_, True) if table.parent:
            raise InvalidError(_OPEN_TO_THE_CLUB)
        case Lock(_, on):
            options = replace(table.options, locked=on)
        case AllowFreeText(_, on):
            options = replace(table.options, free_text=on)
        case SetPace(_, pace):
            options = replace(table.options, pace=pace)
        case AutoDraw(_, on):
            options = replace(table.options, auto_draw=on)
    return replace(table, options=options)


def configure(table: Table, change: Configure) -> Table:
    old = table.options
    if table.parent and (change.password_hash or change.private is False):
        raise InvalidError(_OPEN_TO_THE_CLUB)
    password_hash = old.password_hash if change.password_hash is None else change.password_hash
    if password_hash and old.private and change.private is False:
        raise InvalidError(PASSWORD_IS_PRIVATE)
    options = replace(
        old,
        mode=change.mode or old.mode,
        title=old.title if change.title is None else change.title,
        turn_seconds=old.turn_seconds if change.turn_seconds is None else change.turn_seconds,
        private=old.private if change.private is None else change.private,
        password_hash=password_hash or None,
        house_rules=_house_rules(old, change),
        target_score=old.target_score if change.target_score is None else change.target_score,
    )
    table = replace(table, options=checked(options, chosen_code=table.chosen_code))
    if options.target_score != old.target_score:
        # With a higher target, or none, a match that had been won goes on.
        table = replace(table, champion=None)
    if old.private and not table.options.private:
        # Typed messages were meant for a private table, so erase them when it becomes public.
        table = replace(table, chat=tuple(line for line in table.chat if not line.text))
    return table


def adopt(table: Table, chosen: Options) -> Table:
    """Take on a club's settings."""
    change = Configure(
        by="",
        mode=chosen.mode,
        title=chosen.title,
        turn_seconds=chosen.turn_seconds,
        house_rules=chosen.house_rules,
        target_score=chosen.target_score,
    )
    return switch(configure(table, change), SetPace("", chosen.pace))


def _house_rules(old: Options, change: Configure) -> tuple[HouseRule, ...]:
    """A new mode keeps those of the old rules that it offers."""
    if change.house_rules is not None:
        return change.house_rules
    return tuple(rule for rule in old.house_rules if (change.mode or old.mode) in OFFERED_IN[rule])
