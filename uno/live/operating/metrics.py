"""Count what this process does, and pool it with the other processes' figures in the database."""

import asyncio
from bisect import bisect_left
from collections import defaultdict
from contextlib import suppress
from contextvars import ContextVar
from math import inf
from typing import NamedTuple

from uno.live.clock import Alarm, Clock
from uno.live.presence import Presence
from uno.live.tables import Tables
from uno.live.tasks import Tasks
from uno.live.uptime import BEAT_SECONDS
from uno.storage.database import Database, LockedError, routine
from uno.storage.operating import figures
from uno.storage.operating.figures import Figures
from uno.storage.people.players import new_id

_BOUNDS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, inf)
_MOVES_WITHIN = [f"moves within {it}" for it in _BOUNDS]
_MOVE_SECONDS = "move seconds"
_REFUSED = "refused with "
_STREAMS = "streams"
_BACKLOG = "backlog"
_REQUEST_BEGAN_AT = ContextVar[float]("request_began_at")


class SiteFigures(NamedTuple):
    moves: dict[float, float]
    """By the least bound, in seconds, that they were committed within."""
    move_seconds: float
    refusals: dict[str, float]
    """By HTTP status."""
    streams: float
    backlog: float


class Metrics:
    def __init__(
        self, database: Database, clock: Clock, presence: Presence, tables: Tables
    ) -> None:
        self._database = database
        self._clock = clock
        self._presence = presence
        self._tables = tables
        self._process = new_id()
        self._counters: dict[str, float] = defaultdict(float)
        self._reported = Figures({}, {})
        self._reporting = asyncio.Lock()
        self._tasks: Tasks | None = None
        self._reminder: Alarm | None = None

    def switch_on(self, tasks: Tasks) -> None:
        """Until then it counts nothing and writes nothing."""
        self._tasks = tasks
        self._tables.on_move = self._count_move

    def note_request(self) -> None:
        """Call it in the request's own task, so that a move can be timed from here."""
        _REQUEST_BEGAN_AT.set(self._clock.now())

    def count_refusal(self, status: int) -> None:
        self._counters[f"{_REFUSED}{status}"] += 1
        # A refusal need not end a rest, and during one no sweep comes to report it.
        if self._reminder is None and not self._tables.stopping:
            self._reminder = self._clock.call_at(self._clock.now() + BEAT_SECONDS, self._remind)

    async def upkeep(self) -> None:
        """Called by every sweep, and once more as the process stops."""
        if self._tasks is None:
            return
        if self._reminder is not None:
            self._reminder.cancel()
            self._reminder = None
        async with self._reporting:
            own = Figures(dict(self._counters), self._gauges())
            # Gauges above zero are written again and again, to show that the process is alive.
            if own != self._reported or own.gauges:
                with routine(), suppress(LockedError):
                    await figures.report(
                        self._database,
                        self._process,
                        own,
                        self._reported.counters,
                        self._clock.now(),
                    )
                    self._reported = own

    async def of_the_site(self) -> SiteFigures:
        """Only what is stored, so that no other process can give a smaller count afterwards."""
        await self.upkeep()
        with routine():
            counters, gauges = await figures.of_the_site(self._database, self._clock.now())
        return SiteFigures(
            moves={
                it: counters.get(name, 0) for it, name in zip(_BOUNDS, _MOVES_WITHIN, strict=True)
            },
            move_seconds=counters.get(_MOVE_SECONDS, 0),
            refusals={
                name.removeprefix(_REFUSED): count
                for name, count in counters.items()
                if name.startswith(_REFUSED)
            },
            streams=gauges.get(_STREAMS, 0),
            backlog=gauges.get(_BACKLOG, 0),
        )

    def _count_move(self) -> None:
        now = self._clock.now()
        seconds = max(0, now - _REQUEST_BEGAN_AT.get(now))
        self._counters[_MOVES_WITHIN[bisect_left(_BOUNDS, seconds)]] += 1
        self._counters[_MOVE_SECONDS] += seconds

    def _gauges(self) -> dict[str, float]:
        """Those that are above zero. A process that is stopping takes its own away at once."""
        gauges = {_STREAMS: self._presence.connections, _BACKLOG: self._tables.backlog}
        return {name: it for name, it in gauges.items() if it and not self._tables.stopping}

    def _remind(self) -> None:
        assert self._tasks is not None
        self._tasks.in_background(self.upkeep())
