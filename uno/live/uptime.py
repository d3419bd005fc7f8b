"""This process's heartbeat, and what it knows of the times when no process had one."""

import asyncio
from collections.abc import Sequence
from contextvars import Context

from sqlalchemy.ext.asyncio import AsyncConnection

from uno.live.clock import Clock
from uno.storage import uptime
from uno.storage.database import Database
from uno.table.model import Outage

BEAT_SECONDS = 2
SILENCE_SECONDS = 2.5 * BEAT_SECONDS
"""A gap in the heartbeat longer than this is an outage."""


class Uptime:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._beat_at: float | None = None
        self._catching_up: asyncio.Task[None] | None = None
        self.outages: Sequence[Outage] = ()

    async def beat(self) -> None:
        async def work(connection: AsyncConnection) -> tuple[float, list[Outage]]:
            # At start-up any gap counts, since a quick restart is an outage too.
            now, tolerance = self._clock.now(), 0 if self._beat_at is None else SILENCE_SECONDS
            return now, await uptime.beat(self._database, connection, now, tolerance)

        self._beat_at, self.outages = await self._database.write(work)

    async def ensure_known(self) -> None:
        """After a silence, no clock may run out until the outage has been recorded."""
        if self._beat_at is None or self._clock.now() - self._beat_at > SILENCE_SECONDS:
            if self._catching_up is None or self._catching_up.done():
                self._catching_up = asyncio.create_task(self.beat(), context=Context())
            await asyncio.shield(self._catching_up)
