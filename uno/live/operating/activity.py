"""Sample how many people are at tables, for the operator's graph."""

from uno.storage.database import Database
from uno.storage.operating import activity
from uno.storage.operating.activity import Busyness

_EVERY_SECONDS = 20
"""Shorter than a lease, so that everyone who sits down is counted at least once."""


class ActivitySampler:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._due_at = 0.0
        self._noted = 0, Busyness()

    async def upkeep(self, now: float) -> None:
        """Writes only a new high for the hour. A resting process does not call it."""
        if now < self._due_at:
            return
        # By the clock, so that every process samples the same moments.
        self._due_at = (now // _EVERY_SECONDS + 1) * _EVERY_SECONDS
        hour = activity.hour_of(now)
        before = self._noted[1] if self._noted[0] == hour else Busyness()
        highest = Busyness(*map(max, before, await activity.present(self._database, now)))
        if highest != before:
            await activity.note(self._database, hour, highest)
            self._noted = hour, highest
