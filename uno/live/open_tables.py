"""The list of public tables, shared by everyone who is looking until it changes."""

from uno.live.clock import Clock
from uno.storage import tables as stored
from uno.storage.database import Database
from uno.table.view import Listing

_FRESH_SECONDS = 1
"""How late another process's change may be."""


class OpenTables:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._read: tuple[float, list[Listing]] | None = None

    async def listings(self) -> list[Listing]:
        now = self._clock.now()
        if (read := self._read) is None or now - read[0] >= _FRESH_SECONDS:
            read = self._read = now, await stored.listings(self._database)
        return read[1]

    def forget(self) -> None:
        self._read = None
