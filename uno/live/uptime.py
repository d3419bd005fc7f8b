"""This process's heartbeat, and what it knows of the times when no process had one."""

import asyncio
import secrets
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
        self._running_at = 0.0
        self._name = secrets.token_hex(8)
        self._rest_on_record = False
        self._catching_up: asyncio.Task[None] | None = None
        self.outages: Sequence[Outage] = ()

    async def beat(self) -> None:
        ending_rest = self._rest_on_record

        async def work(connection: AsyncConnection) -> tuple[float, list[Outage]]:
            now, witness = self._clock.now(), None
            if self._beat_at is not None:
                witness = uptime.Witness(self._beat_at, self._running_at)
            if ending_rest:
                await uptime.end_rest(connection, self._name)
            # At start-up any gap counts, since a quick restart is an outage too.
            tolerance = SILENCE_SECONDS if witness else 0
            return now, await uptime.beat(self._database, connection, now, tolerance, witness)

        self._beat_at, self.outages = await self._database.write(work)
        if ending_rest:
            self._rest_on_record = False

    async def begin_rest(self, until: float) -> None:
        """Tell processes that start meanwhile that the gap in the heartbeat is no outage."""
        self._rest_on_record = True
        await uptime.begin_rest(self._database, self._name, until + SILENCE_SECONDS)

    def still_running(self) -> bool:
        """In place of a beat, while resting. False after a gap, as when a laptop has slept."""
        now = self._clock.now()
        if now - max(self._running_at, self._beat_at or 0) > SILENCE_SECONDS:
            return False
        self._running_at = now
        return True

    async def stop(self) -> None:
        """After a rest, one last beat shows when the downtime began."""
        if self._rest_on_record:
            await self.beat()

    async def ensure_known(self) -> None:
        """After a silence, no clock may run out until the outage has been recorded."""
        if self._beat_at is None or self._clock.now() - self._beat_at > SILENCE_SECONDS:
            if self._catching_up is None or self._catching_up.done():
                self._catching_up = asyncio.create_task(self.beat(), context=Context())
            await asyncio.shield(self._catching_up)
