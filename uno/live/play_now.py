"""Seat strangers together, and count who is playing and who is looking."""

import asyncio
from contextlib import suppress

from uno.engine.rules import Mode
from uno.live.clock import Clock
from uno.live.room import Room
from uno.live.tables import CODE_TRIES, Tables
from uno.storage.database import Database, UnavailableError
from uno.storage.matching import seats
from uno.storage.saving import Change, ConflictError
from uno.table.apply import ClosedError, StrangerError, apply
from uno.table.commands import Assign, Leave, Tick
from uno.table.dealer import PLAY_NOW, TURN_SECONDS
from uno.table.model import Dealer, Options, Person, Table

_FRESH_SECONDS = 1
"""How old the numbers may be."""


class PlayNow:
    def __init__(self, database: Database, clock: Clock, tables: Tables) -> None:
        self._database = database
        self._clock = clock
        self._tables = tables
        # Waiting here holds no connection, as waiting for the database's lock would.
        self._queue = asyncio.Lock()
        self._counted: tuple[float, seats.Crowd] | None = None

    async def seat(self, person: Person, mode: Mode, network: str) -> Room:
        def sit(table: Table | None) -> Change:
            if table is None:
                return self._tables.opening(self._blank(mode, network), person)
            step = self._tables.step(table)
            return Change(table, apply(table, Assign(person), step), step)

        await self._leave_another_mode(person.player, mode)
        for _ in range(CODE_TRIES):
            with suppress(ConflictError, ClosedError):
                async with self._queue:
                    code = await seats.seat(
                        self._database, person.player, mode, self._clock.now(), sit
                    )
                self._counted = None
                room = await self._tables.find(code)
                # This deals if they were the fourth, and otherwise sets the alarm for the deal.
                await self._tables.submit(room, Tick())
                return room
        raise UnavailableError("the tables kept changing")

    async def headcount(self) -> seats.Crowd:
        now = self._clock.now()
        if (counted := self._counted) is None or now - counted[0] >= _FRESH_SECONDS:
            counted = self._counted = now, await seats.headcount(self._database)
        return counted[1]

    async def _leave_another_mode(self, player: str, mode: Mode) -> None:
        """Unless they hold cards there, in which case they are led back to them."""
        with suppress(ClosedError, StrangerError):
            if code := await seats.own_table(self._database, player):
                room = await self._tables.find(code)
                if room.table.options.mode is not mode and not room.table.is_playing(player):
                    await self._tables.submit(room, Leave(player))

    def _blank(self, mode: Mode, network: str) -> Table:
        options, dealer = Options(mode, turn_seconds=TURN_SECONDS), Dealer(self._clock.now())
        return Table("", "", options, network=network, parent=PLAY_NOW, dealer=dealer)
