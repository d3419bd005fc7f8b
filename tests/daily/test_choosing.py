"""The search for a deal on which skill matters."""

import asyncio
from random import Random

from tests.support.process import FakeClock
from uno.daily.choosing import CARELESS, EXPERT, Search, trial
from uno.daily.deals import mode_of
from uno.engine.rules import Mode
from uno.live import daily
from uno.live.pacing import Pacer

DAY = 3


def wins(deal, policy, luck):
    def run():
        found.append((yield from trial(deal.mode, deal.seed, policy, luck)))

    found = []
    for _ in range(10):
        list(run())
    return sum(found)


async def choose(seed, clock=None):
    clock = clock or FakeClock()
    return await daily.choose(DAY, Random(seed), clock, Pacer(clock))


def test_the_mode_rotates():
    assert [mode_of(day) for day in range(DAY, DAY + 6)] == [*Mode, *Mode]


async def test_on_fresh_luck_the_hard_bot_wins_a_chosen_deal_far_more_often_than_careless_play():
    deal, luck = await choose(1), Random(2)
    assert deal.par.won
    assert wins(deal, EXPERT, luck) >= wins(deal, CARELESS, luck) + 5


async def test_the_deal_depends_on_the_randomness_and_not_only_on_the_day(monkeypatch):
    monkeypatch.setattr(daily, "MOST_MOVES", 0)
    first, again, other = [await choose(seed) for seed in (1, 1, 2)]
    assert first == again
    assert first.seed != other.seed


async def test_other_work_goes_on_and_a_slow_search_settles_for_its_first_deal():
    search, clock, turns = Search(DAY, Random(1)), FakeClock(), 0
    moves = next(count for count, _ in enumerate(search.moves()) if search.best)
    choosing = asyncio.create_task(choose(1, clock))
    while not choosing.done():
        await asyncio.sleep(0)
        clock.time += daily.MOST_SECONDS
        turns += 1
    assert choosing.result() == search.best
    assert turns > moves / 10
