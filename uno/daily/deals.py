"""A day's deal, and the table that deals it. Days are counted in UTC from 1 January 1970."""

from dataclasses import dataclass

from uno.bots.policy import Level
from uno.daily.scores import Score
from uno.engine.rules import Mode
from uno.table.model import Options, Parent, Table
from uno.table.solo import DAY_SECONDS

PATH = "/daily"
BOTS = (Level.HARD, Level.HARD)
"""Hard bots never forget to call UNO, so no result turns on how fast someone taps to catch one."""
_ROTATION = (Mode.NORMAL, Mode.NO_MERCY, Mode.FLIP)


@dataclass(frozen=True, slots=True)
class Deal:
    mode: Mode
    seed: str
    """In hex, and secret until the day's replays open."""
    bots: tuple[str, ...]
    """Their names."""
    par: Score
    """The hard bot's, in the player's seat. Always a win."""


def day_at(now: float) -> int:
    return int(now // DAY_SECONDS)


def begins_at(day: int) -> float:
    return day * DAY_SECONDS


def mode_of(day: int) -> Mode:
    return _ROTATION[day % len(_ROTATION)]


def blank_table(day: int, mode: Mode, seed: str, network: str = "") -> Table:
    options = Options(mode, turn_seconds=0, private=True)
    return Table("", "", options, network=network, parent=Parent(PATH, day=day), seed=seed)
