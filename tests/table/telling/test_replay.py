"""A stored log is enough to show a round."""

from random import Random

import pytest

from tests.support.positions import random_mix, random_walk
from uno.engine.events import Event
from uno.engine.rules import Mode, rules_for
from uno.storage.codec import encode_events, loads
from uno.table.telling.replay import extend


@pytest.mark.parametrize("batch", range(4))
def test_a_replay_ends_on_the_rounds_last_position_for_a_thousand_rounds(batch):
    # Odd seeds, since a walk with a seed that 4 divides hoards cards and is five times as long.
    for seed in range(1 + 2 * batch, 2000, 8):
        mode = list(Mode)[seed % 3]
        rules = rules_for(mode, random_mix(mode, Random(seed)) if seed % 5 == 0 else ())
        steps = list(random_walk(rules, 2 + seed % 7 // 2, seed))
        moves = [loads(encode_events(events), list[Event]) for _, events in steps]
        moments = []
        for move in moves:
            extend(moments, move)
        last, middle = moments[-1], len(moves) // 2
        assert last.position == steps[-1][0].position
        assert last.won.seat == steps[-1][0].phase.winner
        assert moments[middle].position == steps[middle][0].position
