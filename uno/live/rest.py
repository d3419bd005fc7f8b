"""With nobody here and nothing due soon, upkeep rests, so that a database which sleeps can."""

import asyncio

from uno.live.clock import Clock
from uno.live.uptime import BEAT_SECONDS, Uptime
from uno.storage.database import Database
from uno.storage.uptime import NEAR_SECONDS, next_due

QUIET_SECONDS = 5
"""How long after the last sign of life a rest may begin."""
LONGEST_SECONDS = 6 * 60 * 60
"""It then wakes to prune, and to look for deadlines that another process has left."""
_UNUSED_SECONDS = 60
"""How long a connection that a health check opened is kept for the next one."""


class Rest:
    def __init__(self, database: Database, clock: Clock, uptime: Uptime) -> None:
        self._database = database
        self._clock = clock
        self._uptime = uptime
        self.awake = asyncio.Event()
        self._until = 0.0
        self._stamp: tuple[int, int] | None = None
        self.wake()

    def wake(self) -> None:
        self.awake.set()
        self._active_at, self._uses = self._clock.now(), self._database.uses

    @property
    def is_quiet(self) -> bool:
        unused = self._database.uses == self._uses
        return unused and self._clock.now() - self._active_at >= QUIET_SECONDS

    async def begin_if_idle(self) -> None:
        if not self.is_quiet:
            return
        now, self._stamp = self._clock.now(), self._database.file_stamp()
        due = await next_due(self._database, now)
        if due > now + NEAR_SECONDS:
            self._until = min(due - BEAT_SECONDS, now + LONGEST_SECONDS)
            await self._uptime.begin_rest(self._until)
            if self.is_quiet:
                self.awake.clear()
                await self._database.disconnect_if_unused(0)

    async def continues(self) -> bool:
        """Whether this turn of upkeep can be left out. Asking sends the database nothing."""
        if self._database.uses != self._uses:
            self.wake()
        if self.awake.is_set():
            return False
        if not self._uptime.still_running() or self._clock.now() >= self._until:
            self.wake()
        elif (stamp := self._database.file_stamp()) != self._stamp:
            # SQLite has no notices. Another process has written, perhaps a nearer deadline.
            self._stamp = stamp
            if await next_due(self._database, self._clock.now()) < self._until:
                self.wake()
        await self._database.disconnect_if_unused(_UNUSED_SECONDS)
        return not self.awake.is_set()
