"""This process's copy of the operator's word list."""

from uno.live.clock import Clock
from uno.storage.database import Database
from uno.storage.moderation.words import all_words
from uno.table.naming.word_list import WordList

_FRESH_SECONDS = 2
"""How late a change to the list may be."""


class BlockedWords:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._list = WordList(())
        self._read_at: float | None = None

    async def current(self) -> WordList:
        now = self._clock.now()
        if self._read_at is None or now - self._read_at >= _FRESH_SECONDS:
            entries = tuple(await all_words(self._database))
            if entries != self._list.entries:
                self._list = WordList(entries)
            self._read_at = now
        return self._list
