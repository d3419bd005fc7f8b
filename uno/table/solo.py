"""What sets apart a table for one: a lesson, or the daily deal."""

from random import Random

from uno.engine.refusal import N_
from uno.table.model import Solo, Step, Table

DAY_SECONDS = 24 * 60 * 60
_GRACE_SECONDS = 60 * 60

FOR_ONE = N_("This table is for one player.")
SET_UP_FOR_YOU = N_("This round has a set deal and set bots, so that cannot be changed.")


def opens_at(day: int) -> float:
    """When a daily deal's unfinished rounds stop counting, and its finished ones can be seen."""
    return (day + 1) * DAY_SECONDS + _GRACE_SECONDS


def is_late(table: Table) -> bool:
    """A daily round that has gone on past the moment when its deal could be looked up."""
    day = table.parent.day if table.parent else 0
    return bool(day) and table.updated_at >= opens_at(day)


def luck(table: Table, step: Step, purpose: str) -> Random:
    """The bots' randomness. In the daily deal it depends only on the seed and on the turn."""
    if table.solo is not Solo.DAILY:
        return step.rng
    moment = f"{table.round.turns} {type(table.round.phase).__name__}" if table.round else ""
    return Random(f"{table.seed} {purpose} {moment}")
