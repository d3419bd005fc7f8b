"""Young cycles are collected at each turn, and old ones once players do not explain the memory."""

import gc
import sys
import weakref

import pytest

from uno.server.collector import Collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def no_other_collections():
    gc.disable()
    yield
    gc.enable()


def test_old_cycles_wait_for_growth_that_is_not_the_players(monkeypatch):
    blocks, players = 1_000_000, 0
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: blocks)
    collector, kept = Collector(lambda: players), Cycle()
    old, young = weakref.ref(kept), weakref.ref(Cycle())
    collector.collect()
    assert young() is None

    del kept
    blocks, players = 4_000_000, 4000
    collector.collect()
    assert old() is not None

    players = 100
    collector.collect()
    assert old() is None


def test_growth_that_a_full_collection_leaves_does_not_cause_another(monkeypatch):
    collector = Collector(lambda: 0)
    grown = 2 * sys.getallocatedblocks()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: grown)
    before = gc.get_stats()[2]["collections"]
    collector.collect()
    collector.collect()
    assert gc.get_stats()[2]["collections"] == before + 1
