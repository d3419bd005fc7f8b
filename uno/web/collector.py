"""Collect garbage at times of our choosing.

With thousands of streams open, a full collection pauses every game for a second or more. Python's
own schedule counts allocations, and so makes several just when a crowd is arriving.
"""

import asyncio
import gc
import sys
from itertools import count

_TURN_SECONDS = 0.25
"""What has been made in this time takes a few milliseconds to scan."""
_TURNS_BETWEEN_SAMPLES = 7
_TURNS_AFTER_A_FIND = 40
_TURNS_BETWEEN_CHECKS = 120
_LITTLE = 50
_CROWD = 12_000
"""So many more objects in one turn are players arriving, and not worth scanning."""
_GROWTH = 1.25
_STEADY = 1.1


async def collect() -> None:
    """Until cancelled. Each turn's objects are set aside, to wait for a full collection.

    Moves and closed connections leave no cycles, so a turn is scanned first only as a sample, or
    for a while after a scan has found garbage.
    """
    gc.collect()
    gc.disable()
    gauge, scan_until = Gauge(sys.getallocatedblocks()), 0
    try:
        for turn in count(1):
            gc.freeze()
            await asyncio.sleep(_TURN_SECONDS)
            wanted = turn < scan_until or turn % _TURNS_BETWEEN_SAMPLES == 0
            if wanted and gc.get_count()[0] < _CROWD and gc.collect(1) > _LITTLE:
                scan_until = turn + _TURNS_AFTER_A_FIND
            if turn % _TURNS_BETWEEN_CHECKS == 0 and gauge.is_due(sys.getallocatedblocks()):
                gc.unfreeze()
                gc.collect()
                gauge = Gauge(sys.getallocatedblocks())
    finally:
        gc.enable()


class Gauge:
    """Watches the size of the heap from one full collection to the next."""

    def __init__(self, size: int) -> None:
        self._least = self._last = size

    def is_due(self, size: int) -> bool:
        """Once it has grown by a quarter, but not while it is growing fast: that is a crowd."""
        steady = size < self._last * _STEADY
        self._least, self._last = min(self._least, size), size
        return steady and size > self._least * _GROWTH
