"""Reviews of finished rounds, each worked out once, a little at a time, and then stored."""

import asyncio
import time
from collections.abc import Generator
from weakref import WeakValueDictionary

from uno.engine.events import Event
from uno.live.pacing import Pacer
from uno.live.tasks import Tasks
from uno.review.model import Review
from uno.review.reviewing import work_out
from uno.storage import tables
from uno.storage.database import Database
from uno.storage.people import reviews as stored
from uno.storage.people.records import Ended

_MILLISECONDS_AT_ONCE = 3
_MOVES_READ_AT_ONCE = 60
"""Decoding them takes about that long."""
_LOOK_SECONDS = 0.1
_LOOKS = 30
"""After so many looks at another process's claim, take it that the process has died."""


class Reviews:
    def __init__(self, database: Database, pacer: Pacer, tasks: Tasks) -> None:
        self._database = database
        self._pacer = pacer
        self._tasks = tasks
        self._working: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def of(self, ended: Ended) -> Review:
        if review := stored.decode(await stored.read(self._database, ended.id)):
            return review
        # Shielded, so that a reader who hangs up leaves no claim behind.
        return await self._tasks.shielded(self._wait_or_work(ended))

    async def _wait_or_work(self, ended: Ended) -> Review:
        async with self._working.setdefault(ended.id, asyncio.Lock()):
            for _ in range(_LOOKS):
                seen = await stored.read(self._database, ended.id)
                if review := stored.decode(seen):
                    return review
                if seen != stored.CLAIMED and await stored.claim(self._database, ended.id, seen):
                    break
                await asyncio.sleep(_LOOK_SECONDS)
            review = await self._paced(work_out(ended.summary, await self._moves(ended)))
            await stored.save(self._database, ended.id, review)
            return review

    async def _moves(self, ended: Ended) -> list[list[Event]]:
        moves: list[list[Event]] = []
        async for part in tables.round_log_in_parts(
            self._database, ended.table_id, ended.number, _MOVES_READ_AT_ONCE
        ):
            moves += part
            await self._pacer.turn("reviews", _MILLISECONDS_AT_ONCE)
        return moves

    async def _paced(self, work: Generator[None, None, Review]) -> Review:
        while True:
            await self._pacer.give_way("reviews", _MILLISECONDS_AT_ONCE)
            until = time.perf_counter() + _MILLISECONDS_AT_ONCE / 1000
            try:
                next(work)
                while time.perf_counter() < until:
                    next(work)
            except StopIteration as finished:
                review: Review = finished.value
                return review
