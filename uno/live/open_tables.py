"""The list of public tables, shared by everyone who is looking until it changes."""

from uno.live.clock import Clock
from uno.live.operating.blocked_words import BlockedWords
from uno.storage import tables as stored
from uno.storage.database import Database
from uno.table.naming.public import fault_in
from uno.table.view import Listing

_FRESH_SECONDS = 1
"""How late another process's change may be."""


class OpenTables:
    def __init__(self, database: Database, clock: Clock, blocked_words: BlockedWords) -> None:
        self._database = database
        self._clock = clock
        self._blocked_words = blocked_words
        self._read: tuple[float, list[Listing]] | None = None

    async def listings(self) -> list[Listing]:
        now = self._clock.now()
        if (read := self._read) is None or now - read[0] >= _FRESH_SECONDS:
            read = self._read = now, await self._fit_to_show()
        return read[1]

    def forget(self) -> None:
        self._read = None

    async def _fit_to_show(self) -> list[Listing]:
        """A title or a host's name may be older than the word that now rules it out."""
        if not (listings := await stored.listings(self._database)):
            return []
        words = await self._blocked_words.current()
        return [
            it for it in listings if not (fault_in(it.title, words) or fault_in(it.host, words))
        ]
