from functools import cache
from random import Random

import pytest

from tests.support.daily import go_to
from tests.support.process import FakeClock
from uno.daily.choosing import Search
from uno.daily.deals import day_at, mode_of
from uno.engine.rules import Mode
from uno.live import daily


@cache
def first_deal_found(day):
    search = Search(day, Random(day))
    return next(search.best for _ in search.moves() if search.best)


@pytest.fixture(autouse=True)
def _deals_are_chosen_once_for_all_tests(monkeypatch):
    async def choose(day, *_):
        return first_deal_found(day)

    monkeypatch.setattr(daily, "choose", choose)


@pytest.fixture
def clock():
    """Noon on 17 January, a day of the Normal game."""
    clock = FakeClock()
    while mode_of(day_at(clock.time)) is not Mode.NORMAL:
        go_to(clock, 12, days=1)
    return clock
