"""Finished rounds, unfolded once into all of their moments, so that any step costs the same."""

import asyncio
from weakref import WeakValueDictionary

from uno.live.expiring_cache import ExpiringCache
from uno.live.pacing import Pacer
from uno.storage import tables as stored
from uno.storage.database import Database
from uno.table.telling import replay
from uno.table.telling.replay import Moment

_KEPT = 16
_MOVES_AT_ONCE = 100
_MILLISECONDS_FOR_THEM = 5


class Replays:
    def __init__(self, database: Database, pacer: Pacer) -> None:
        self._database = database
        self._pacer = pacer
        self._unfolded = ExpiringCache[tuple[str, int], list[Moment]](_KEPT)
        self._unfolding: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    async def moments(self, table_id: str, number: int) -> list[Moment]:
        key = table_id, number
        async with self._unfolding.setdefault(key, asyncio.Lock()):
            if (moments := self._unfolded.get(key)) is None:
                moments = await self._unfold(table_id, number)
                self._unfolded.put(key, moments)
        return moments

    async def _unfold(self, table_id: str, number: int) -> list[Moment]:
        """A little at a time, since a round can have thousands of moves."""
        moments: list[Moment] = []
        async for moves in stored.round_log_in_parts(
            self._database, table_id, number, _MOVES_AT_ONCE
        ):
            for move in moves:
                replay.extend(moments, move)
            await self._pacer.turn("replays", _MILLISECONDS_FOR_THEM)
        return moments
