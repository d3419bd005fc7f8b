"""Finished rounds, each unfolded, checked and written out once, however many people ask."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar
from weakref import WeakValueDictionary

from uno.engine.events import Event
from uno.live.expiring_cache import ExpiringCache
from uno.live.pacing import Pacer
from uno.review.seal import record_file
from uno.review.seal.record import CheckFailedError, check, record_of
from uno.storage import tables as stored
from uno.storage.database import Database
from uno.storage.people.records import Ended
from uno.table.telling import replay
from uno.table.telling.replay import Moment

T = TypeVar("T")

_KEPT = 16
_MILLISECONDS_AT_ONCE = 5
# Each of these takes about that long.
_MOVES_AT_ONCE = 100
_DECISIONS_AT_ONCE = 40
_LINES_AT_ONCE = 500


@dataclass
class _Unfolded:
    log: list[Event] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    checks_out: bool | None = None
    record_json: str | None = None
    """These two are None until someone asks."""
    working: asyncio.Lock = field(default_factory=asyncio.Lock)


class Replays:
    def __init__(self, database: Database, pacer: Pacer) -> None:
        self._database = database
        self._pacer = pacer
        self._unfolded = ExpiringCache[tuple[str, int], _Unfolded](_KEPT)
        self._unfolding: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    async def moments(self, table_id: str, number: int) -> list[Moment]:
        """All of them, so that any step costs the same."""
        return (await self._find(table_id, number)).moments

    async def checks_out(self, ended: Ended) -> bool:
        """Whether the round has a seal, and playing it again from its seed gives its log."""
        found = await self._find(ended.table_id, ended.number)
        async with found.working:
            if found.checks_out is None:
                decisions = check(record_of(ended.summary, found.log))
                try:
                    await self._paced((it.start for it in decisions), _DECISIONS_AT_ONCE)
                except CheckFailedError:
                    found.checks_out = False
                else:
                    found.checks_out = True
        return found.checks_out

    async def record_json(self, ended: Ended) -> str:
        found = await self._find(ended.table_id, ended.number)
        async with found.working:
            if found.record_json is None:
                lines = record_file.lines(record_of(ended.summary, found.log))
                found.record_json = "".join(await self._paced(lines, _LINES_AT_ONCE))
        return found.record_json

    async def _find(self, table_id: str, number: int) -> _Unfolded:
        key = table_id, number
        async with self._unfolding.setdefault(key, asyncio.Lock()):
            if (found := self._unfolded.get(key)) is None:
                found = await self._unfold(table_id, number)
                self._unfolded.put(key, found)
        return found

    async def _unfold(self, table_id: str, number: int) -> _Unfolded:
        """A little at a time, since a round can have thousands of moves."""
        unfolded = _Unfolded()
        async for moves in stored.round_log_in_parts(
            self._database, table_id, number, _MOVES_AT_ONCE
        ):
            for move in moves:
                unfolded.log += move
                replay.extend(unfolded.moments, move)
            await self._pacer.turn("replays", _MILLISECONDS_AT_ONCE)
        return unfolded

    async def _paced(self, work: Iterator[T], at_once: int) -> list[T]:
        """Run through `work`, and let the games move between its pieces."""
        done: list[T] = []
        while piece := list(islice(work, at_once)):
            done += piece
            await self._pacer.give_way("replays", _MILLISECONDS_AT_ONCE)
        return done
