"""Share a process between the people who are playing and the work that can wait a moment.

Bots' moves, and pages other than a game's, wait in a line for the network that they come from.
A line moves at once while the process has time to spare, and otherwise at a trickle. So one
network can use up what is spare, and no more, and it holds up nobody but itself.
"""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field

from uno.live.clock import Clock

SHARE = 0.55
"""Lines slow down while the process uses more than this much of a core. Past it, moves queue."""
TRICKLE = 0.1
"""The share of a core that a line gets past that. It dwindles as the rest of the core fills."""
_LEAST_OF_A_TRICKLE = 0.2
MOST_WAITING = 3000
"""In one line. A school of 500 that opens the site together asks for about this many files."""
_PAUSE_SECONDS = 0.002
"""Between turns, so that the cost of one shows before the next is let in."""
_MOST_DEBT_SECONDS = 0.2
_PULSE_SECONDS = 0.1
_LATE_PULSES = 10
"""So many in a row, each a whole pulse late, mean that moves are taking about a second."""


class OverloadedError(Exception):
    """Nothing was done, because the process has more work than it can do."""


@dataclass
class _Line:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    moved_at: float = 0
    trickles_at: float = 0


class Pacer:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lines: dict[str, _Line] = {}
        self._debt = 0.0
        self._measured = time.monotonic(), clock.cpu_seconds()
        self._late: deque[bool] = deque([False], _LATE_PULSES)
        self._busy = 0.0
        """The share of a core that has been used over the last half second or so."""
        self._stopping = False

    @property
    def overloaded(self) -> bool:
        return all(self._late)

    async def turn(self, name: str, milliseconds: float) -> None:
        """Wait in the line `name`, before work that takes about so much CPU."""
        line = self._lines.setdefault(name, _Line())
        if line.waiting >= MOST_WAITING:
            raise OverloadedError
        line.waiting += 1
        try:
            async with line.lock:
                while pause := self._pause_for(line):  # noqa: ASYNC110 (nothing signals spare time)
                    await asyncio.sleep(pause)
                line.moved_at = time.monotonic()
                line.trickles_at = line.moved_at + milliseconds / 1000 / self._trickle()
        finally:
            line.waiting -= 1

    async def give_way(self, name: str, milliseconds: float) -> None:
        """Between two pieces of a long job. A turn that comes at once lets nothing else run."""
        await self.turn(name, milliseconds)
        await asyncio.sleep(0)

    async def keep_pulse(self) -> None:
        """Until cancelled: note how late and busy the event loop is, and forget the empty lines."""
        while True:
            then, used_then = time.monotonic(), self._clock.cpu_seconds()
            await asyncio.sleep(_PULSE_SECONDS)
            now, used = time.monotonic(), self._clock.cpu_seconds()
            self._late.append(now - then > 2 * _PULSE_SECONDS)
            self._busy = 0.8 * self._busy + 0.2 * (used - used_then) / (now - then)
            self._lines = {
                name: it for name, it in self._lines.items() if it.waiting or it.trickles_at > now
            }

    def stop(self) -> None:
        self._stopping = True

    def _trickle(self) -> float:
        return TRICKLE * min(max((1 - self._busy) / (1 - SHARE), _LEAST_OF_A_TRICKLE), 1)

    def _pause_for(self, line: _Line) -> float:
        now, used = time.monotonic(), self._clock.cpu_seconds()
        then, used_then = self._measured
        self._measured = now, used
        owed = self._debt + used - used_then - (now - then) * SHARE
        self._debt = min(max(owed, 0), _MOST_DEBT_SECONDS)
        if self._stopping or now >= line.trickles_at:
            return 0
        if self._debt or now - line.moved_at < _PAUSE_SECONDS:
            return max(_PAUSE_SECONDS, min(self._debt / SHARE, line.trickles_at - now))
        return 0
