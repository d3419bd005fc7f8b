"""Collect garbage at times of our choosing.

With thousands of streams open, a full collection pauses every game for a second or more. Python's
own schedule counts allocations, and so makes several just when a crowd is arriving.
"""

import asyncio
import gc
import sys

_YOUNG_SECONDS = 1
"""Often enough that what has been made since the last time takes a few milliseconds to scan."""
_CROWD = 50_000
"""So many more objects in that time are players arriving, and are set aside unscanned."""
_TURNS_BETWEEN_CHECKS = 30
_GROWTH = 1.25
_STEADY = 1.1


async def collect() -> None:
    """Until cancelled. Closed connections leave no cycles, so the old objects can mostly wait."""
    gc.collect()
    gc.freeze()
    gc.disable()
    gauge = Gauge(sys.getallocatedblocks())
    try:
        while True:
            for _ in range(_TURNS_BETWEEN_CHECKS):
                await asyncio.sleep(_YOUNG_SECONDS)
                if gc.get_count()[0] < _CROWD:
                    gc.collect(1)
                else:
                    gc.freeze()
            if gauge.calls_for_collection(sys.getallocatedblocks()):
                gc.unfreeze()
                gc.collect()
                gauge = Gauge(sys.getallocatedblocks())
    finally:
        gc.enable()


class Gauge:
    """Watches the size of the heap from one full collection to the next."""

    def __init__(self, size: int) -> None:
        self._least = self._last = size

    def calls_for_collection(self, size: int) -> bool:
        """Once it has grown by a quarter, but not while it is growing fast: that is a crowd."""
        steady = size < self._last * _STEADY
        self._least, self._last = min(self._least, size), size
        return steady and size > self._least * _GROWTH
