"""What this process has done, for Prometheus."""

from uno.live.clock import Clock
from uno.live.presence import Presence
from uno.live.tables import Tables
from uno.storage.database import Database


class Metrics:
    def __init__(
        self, database: Database, clock: Clock, presence: Presence, tables: Tables
    ) -> None:
        self._database = database

    async def upkeep(self) -> None:
        """Called by every sweep, and once more as the process stops."""
