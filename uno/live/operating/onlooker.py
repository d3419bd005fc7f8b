"""The sense of outages that an operator's command needs, which is not itself a server."""

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.live.uptime import SILENCE_SECONDS, Uptime
from uno.storage import uptime
from uno.storage.schema import heartbeat
from uno.table.model import Outage


class Onlooker(Uptime):
    """Writes no heartbeat, which would hide an outage from the next server to start."""

    async def ensure_known(self) -> None:
        self.outages = await self._database.read(self._outages_until_now)

    async def _outages_until_now(self, connection: AsyncConnection) -> list[Outage]:
        """If no server is running, that outage has yet to be recorded."""
        outages, now = await uptime.recent_outages(connection), self._clock.now()
        last_beat = await connection.scalar(select(heartbeat.c.at))
        if last_beat is not None and now - last_beat > SILENCE_SECONDS:
            outages.append(Outage(last_beat, now))
        return outages
