"""The daily deal: choose each day's once, and give each player one table at which to play it."""

import asyncio
from contextlib import suppress
from random import Random

from uno.daily.choosing import Search
from uno.daily.deals import BOTS, Deal, blank_table
from uno.live.clock import Clock
from uno.live.expiring_cache import ExpiringCache
from uno.live.pacing import Pacer
from uno.live.tables import CODE_TRIES, Tables
from uno.storage.daily import deals, entries
from uno.storage.database import Database, UnavailableError
from uno.storage.saving import ConflictError
from uno.table.model import Person

MOST_MOVES = 5000
MOST_SECONDS = 1.5
"""Past either of these, the search stops as soon as it has a deal whose par is a win."""
_MOVES_AT_ONCE = 8
_MILLISECONDS_FOR_THEM = 2
_DAYS_KEPT = 4


class Daily:
    def __init__(
        self, database: Database, clock: Clock, rng: Random, pacer: Pacer, tables: Tables
    ) -> None:
        self._database = database
        self._clock = clock
        self._rng = rng
        self._pacer = pacer
        self._tables = tables
        self._deals = ExpiringCache[int, Deal](_DAYS_KEPT)
        self._choosing = asyncio.Lock()

    async def deal(self, day: int) -> Deal:
        """The day's first visitor waits for it to be chosen."""
        if deal := self._deals.get(day):
            return deal
        async with self._choosing:
            deal = self._deals.get(day) or await deals.find(self._database, day)
            if deal is None:
                chosen = await choose(day, self._rng, self._clock, self._pacer)
                deal = await deals.offer(self._database, day, chosen)
            self._deals.put(day, deal)
        return deal

    async def enter(self, day: int, person: Person, network: str) -> str:
        """The code of this person's table for the day, which is opened if they have none."""
        deal = await self.deal(day)
        blank = blank_table(day, deal.mode, deal.seed, network)
        for _ in range(CODE_TRIES):
            with suppress(ConflictError):
                opening = self._tables.opening(blank, person, BOTS)
                return await entries.enter(self._database, person.player, day, opening)
        raise UnavailableError("no free table code")


async def choose(day: int, rng: Random, clock: Clock, pacer: Pacer) -> Deal:
    """A few moves at a time, so that no game waits for it."""
    search, enough_at = Search(day, rng), clock.now() + MOST_SECONDS
    for moves, _ in enumerate(search.moves(), start=1):
        if search.best and (moves >= MOST_MOVES or clock.now() >= enough_at):
            break
        if moves % _MOVES_AT_ONCE == 0:
            await pacer.give_way("daily deal", _MILLISECONDS_FOR_THEM)
    if search.best is None:
        raise UnavailableError("the hard bot won none of the candidate deals")
    return search.best
