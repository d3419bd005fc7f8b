"""Days in a row on which someone played the daily deal to its end."""

from collections.abc import Iterable
from typing import NamedTuple


class RunOfDays(NamedTuple):
    first_day: int
    last_day: int

    @property
    def days(self) -> int:
        return self.last_day - self.first_day + 1


class Streak(NamedTuple):
    current: int = 0
    best: int = 0


def joined(spans: Iterable[RunOfDays]) -> list[RunOfDays]:
    """In order, with those that touch or overlap made one."""
    found: list[RunOfDays] = []
    for span in sorted(spans):
        if found and span.first_day <= found[-1].last_day + 1:
            found[-1] = RunOfDays(found[-1].first_day, max(found[-1].last_day, span.last_day))
        else:
            found.append(span)
    return found


def streak(spans: Iterable[RunOfDays], still_playable: int) -> Streak:
    """A streak is current until a day is missed. `still_playable` is the first day not yet lost."""
    whole = joined(spans)
    alive = bool(whole) and whole[-1].last_day >= still_playable - 1
    return Streak(whole[-1].days if alive else 0, max((it.days for it in whole), default=0))
