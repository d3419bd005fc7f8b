"""Lay out the operator's graph of the last week: the most people and tables in each hour."""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from typing import NamedTuple

from babel.dates import format_date

from uno.storage.operating.activity import HOUR, Busyness
from uno.web.text.language import current_language

DAYS = 7
HOURS = 24 * DAYS
HEIGHT = 100
_DAY = 24 * HOUR


class Day(NamedTuple):
    date: date
    weekday: str
    highest: Busyness


class ActivityGraph(NamedTuple):
    """`people` and `tables` are SVG paths, in which an hour is one unit wide."""

    people: str
    tables: str
    top: int
    """The figure at the top edge."""
    days: list[Day]
    width: int = HOURS
    height: int = HEIGHT


def first_hour(now: float) -> int:
    """The days are whole ones in UTC, the last of them today."""
    return (int(now // _DAY) - DAYS + 1) * _DAY


def draw(by_hour: Mapping[int, Busyness], now: float) -> ActivityGraph:
    start = first_hour(now)
    hours = [by_hour.get(start + number * HOUR, Busyness()) for number in range(HOURS)]
    top = max(1, *(max(it) for it in hours))
    days = [_day(start + at * HOUR, hours[at : at + 24]) for at in range(0, HOURS, 24)]
    people, tables = zip(*hours, strict=True)
    return ActivityGraph(_bars(people, top), _bars(tables, top), top, days)


def _day(start: int, hours: list[Busyness]) -> Day:
    day = datetime.fromtimestamp(start, UTC).date()
    highest = Busyness(max(it.people for it in hours), max(it.tables for it in hours))
    return Day(day, format_date(day, "EEE", current_language()), highest)


def _bars(figures: Iterable[int], top: int) -> str:
    steps = "".join(f"V{HEIGHT - HEIGHT * it / top:.3g}h1" for it in figures)
    return f"M0 {HEIGHT}{steps}V{HEIGHT}z"
