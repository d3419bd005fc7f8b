"""Run Python's garbage collector in short pauses.

Left to itself it walks every object from time to time, and an open stream has about 240, so
thousands of players would all wait a second. Reference counts free nearly everything, and the
few cycles die young. So only young objects are walked, unless memory shows that old cycles have
piled up.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

_SECONDS = 0.5
_BLOCKS_PER_PLAYER = 700
"""A little more than a connected player holds, with their share of a table."""
_UNEXPLAINED_GROWTH = 1.5


class Collector:
    def __init__(self, count_players: Callable[[], int]) -> None:
        self._count_players = count_players
        self._blocks_besides_players = self._without_players(sys.getallocatedblocks())

    async def run(self) -> None:
        """In place of Python's own schedule, for as long as the process serves."""
        gc.disable()
        while True:
            await asyncio.sleep(_SECONDS)
            self.collect()

    def collect(self) -> None:
        gc.collect(generation=1)
        expected = self._blocks_besides_players + _BLOCKS_PER_PLAYER * self._count_players()
        if sys.getallocatedblocks() > expected * _UNEXPLAINED_GROWTH:
            gc.collect()
            self._blocks_besides_players = self._without_players(sys.getallocatedblocks())

    def _without_players(self, blocks: int) -> int:
        return blocks - _BLOCKS_PER_PLAYER * self._count_players()
