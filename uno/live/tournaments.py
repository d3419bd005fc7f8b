"""Run tournaments: carry out their commands, keep their deadlines, and give their tables orders."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from weakref import WeakValueDictionary

from uno.engine.refusal import RefusedError
from uno.live.clock import Alarm, Clock
from uno.live.expiring_cache import ExpiringCache
from uno.live.tables import CODE_TRIES, Tables
from uno.live.tasks import Tasks
from uno.live.uptime import BEAT_SECONDS, Uptime
from uno.storage.batching import looking_up
from uno.storage.codec import UnreadableError
from uno.storage.database import Database, UnavailableError
from uno.storage.people.players import new_id
from uno.storage.saving import ConflictError
from uno.storage.tournaments import changing, rows
from uno.storage.tournaments.rows import Edition
from uno.table.commands import MoveOn, Obey
from uno.table.naming.codes import new_code
from uno.tournaments import heats
from uno.tournaments.apply import give_back_downtime
from uno.tournaments.commands import (
    Advance,
    End,
    EndBreak,
    OrdersGiven,
    TournamentCommand,
    Withdraw,
)
from uno.tournaments.model import Tournament

_CACHED = 200


class Tournaments:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        rng: Random,
        uptime: Uptime,
        tasks: Tasks,
        tables: Tables,
    ) -> None:
        self._database = database
        self._clock = clock
        self._rng = rng
        self._uptime = uptime
        self._tasks = tasks
        self._tables = tables
        self._editions = looking_up(partial(rows.editions, database))
        self._cache = ExpiringCache[str, Tournament](_CACHED)
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._alarms: dict[str, Alarm] = {}

    async def open(self, blank: Tournament) -> Tournament:
        for _ in range(CODE_TRIES):
            code, now = new_code(self._rng), self._clock.now()
            tournament = replace(blank, id=new_id(), code=code, updated_at=now)
            with suppress(ConflictError):
                await changing.create(self._database, tournament)
                return tournament
        raise UnavailableError("no free tournament code")

    async def find(self, code: str) -> Tournament | None:
        """As it is in the database now."""
        edition = await self._editions.ask(code)
        return await self._read(edition) if edition else None

    async def read_all(self, editions: list[Edition]) -> list[Tournament]:
        """For a list, which one that cannot be read must not take with it."""
        found = []
        for edition in editions:
            with suppress(UnreadableError):
                found.append(await self._read(edition))
        return [it for it in found if it]

    async def submit(self, tournament_id: str, command: TournamentCommand) -> Tournament:
        """Return once it is committed and the tables have been told, or raise a `RefusedError`."""
        return await self._tasks.shielded(self._submit(tournament_id, command))

    def with_downtime_given_back(self, tournament: Tournament) -> Tournament:
        """For showing its clocks. It is stored that way at its next command."""
        return give_back_downtime(tournament, self._tables.step())

    async def tell_all(self, player: str, command: TournamentCommand) -> None:
        """Submit to every tournament that this player is in or has organised."""
        for edition in await rows.of_player(self._database, player, unfinished=False):
            with suppress(RefusedError, UnreadableError):
                await self.submit(edition.id, command)

    async def withdraw_from_club(self, club_id: str, player: str) -> None:
        entered = await rows.of_player(self._database, player, unfinished=True)
        for it in await self.read_all(entered):
            if it.club == club_id:
                await self.submit(it.id, Withdraw(player))

    async def end_for_club(self, club_id: str) -> None:
        for it in await self.read_all(await rows.of_club(self._database, club_id)):
            with suppress(RefusedError):  # It is over already.
                await self.submit(it.id, End(it.organiser))

    async def set_alarms(self) -> None:
        """For whatever is due before the next sweep. Every process does, which is harmless."""
        due = await rows.due_by(self._database, self._clock.now() + BEAT_SECONDS)
        for tournament_id in due.keys() - self._alarms.keys():
            ring = partial(self._ring, tournament_id)
            self._alarms[tournament_id] = self._clock.call_at(due[tournament_id], ring)

    def stop(self) -> None:
        for alarm in self._alarms.values():
            alarm.cancel()

    def _ring(self, tournament_id: str) -> None:
        async def advance() -> None:
            try:
                await self._submit(tournament_id, Advance())
            finally:
                del self._alarms[tournament_id]

        self._tasks.in_background(advance())

    async def _read(self, edition: Edition) -> Tournament | None:
        if (cached := self._current(edition)) is None:
            # A change makes a whole room's pages ask at once, and only the first need load it.
            async with self._queues.setdefault(f"reading {edition.id}", asyncio.Lock()):
                cached = self._current(edition) or await rows.load(self._database, edition.id)
                if cached:
                    self._cache.put(cached.id, cached)
        return cached

    def _current(self, edition: Edition) -> Tournament | None:
        cached = self._cache.get(edition.id)
        return cached if cached and cached.version >= edition.version else None

    async def _submit(self, tournament_id: str, command: TournamentCommand) -> Tournament:
        tournament, opened = await self._change(tournament_id, command)
        # Holding a table sets its alarm.
        await asyncio.gather(*map(self._tables.by_id, opened))
        if isinstance(command, EndBreak):
            ended = (it for heat in tournament.heats[-2:-1] for it in heat.bouts)
            await asyncio.gather(*(self._order(it.table_id, MoveOn()) for it in ended))
        if tournament.orders_given < tournament.orders:
            await asyncio.gather(*(self._order(*it) for it in heats.orders(tournament).items()))
            tournament, _ = await self._change(tournament_id, OrdersGiven(tournament.orders))
        return tournament

    async def _order(self, table_id: str, orders: Obey | MoveOn) -> None:
        with suppress(RefusedError, UnreadableError):  # Neither can be playing on.
            await self._tables.submit(await self._tables.by_id(table_id), orders)

    async def _change(
        self, tournament_id: str, command: TournamentCommand
    ) -> tuple[Tournament, list[str]]:
        # Queueing here keeps a crowd at one tournament from holding every connection.
        async with self._queues.setdefault(tournament_id, asyncio.Lock()):
            await self._uptime.ensure_known()
            for _ in range(CODE_TRIES):
                step = self._tables.step()
                with suppress(ConflictError):
                    after, opened = await changing.change(
                        self._database, tournament_id, command, step
                    )
                    self._cache.put(after.id, after)
                    return after, opened
        raise UnavailableError("no free table code")
