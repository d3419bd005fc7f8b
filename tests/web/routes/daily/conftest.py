import pytest

from tests.support.daily import go_to
from tests.support.process import FakeClock
from uno.daily.deals import day_at, mode_of
from uno.engine.rules import Mode
from uno.live import daily


@pytest.fixture(autouse=True)
def _first_deal_will_do(monkeypatch):
    monkeypatch.setattr(daily, "MOST_MOVES", 0)


@pytest.fixture
def clock():
    """Noon on a day of the Normal game, whose deals are the quickest to choose."""
    clock = FakeClock()
    while mode_of(day_at(clock.time)) is not Mode.NORMAL:
        go_to(clock, 12, days=1)
    return clock
