"""The live parts of one process, and the upkeep that backs up their alarms and notices."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress
from random import Random

from uno.engine.refusal import RefusedError
from uno.engine.rules import MAX_SEATS
from uno.live.clock import Clock
from uno.live.club_tables import ClubTables
from uno.live.daily import Daily
from uno.live.following import Following
from uno.live.open_tables import OpenTables
from uno.live.operating.activity import ActivitySampler
from uno.live.operating.blocked_words import BlockedWords
from uno.live.operating.bulletin import Bulletin
from uno.live.operating.metrics import Metrics
from uno.live.operating.onlooker import Onlooker
from uno.live.pacing import Pacer
from uno.live.play_now import PlayNow
from uno.live.presence import Presence
from uno.live.replays import Replays
from uno.live.rest import Rest
from uno.live.reviews import Reviews
from uno.live.room import Room, Watcher
from uno.live.sessions import Sessions
from uno.live.tables import NEGLECTED_SECONDS, Tables
from uno.live.tasks import Tasks
from uno.live.tournaments import Tournaments
from uno.live.uptime import BEAT_SECONDS, Uptime
from uno.storage import presence, pruning, uptime
from uno.storage import tables as stored
from uno.storage.batching import Batcher
from uno.storage.database import Database, UnavailableError, routine
from uno.table.commands import Appear, Command, Tick, WentAway
from uno.table.seating import MAX_WATCHERS

logger = logging.getLogger(__name__)

_PER_SWEEP = 400
_CROWD = 100
"""So many new connections between two sweeps mean that everyone is coming back from a restart."""
_OVERDUE_SECONDS = 1
"""How long a deadline is left to the process that set it."""
_RETRY_SECONDS = 30
"""How long the sweep leaves a table that it could not read, or that raised an error."""
_PRUNE_SECONDS = 60 * 60
_LAST_BEAT_SECONDS = 1.5


class Service:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        rng: Random,
        bot_delay: float,
        *,
        serving: bool = True,
    ) -> None:
        """An operator's command is not `serving`: it writes no heartbeat and sets no alarm."""
        self.database = database
        self.clock = clock
        self.rng = rng
        self.tasks = Tasks()
        self.presence = Presence()
        self.sessions = Sessions(database, clock, self.presence)
        self._uptime = Uptime(database, clock) if serving else Onlooker(database, clock)
        self.pacer = Pacer(clock)
        self.replays = Replays(database, self.pacer)
        self.reviews = Reviews(database, self.pacer, self.tasks)
        self._rest = Rest(database, clock, self._uptime)
        self._health = Batcher[None, bool](self._check_health, sys.maxsize)
        self.blocked_words = BlockedWords(database, clock)
        self.open_tables = OpenTables(database, clock, self.blocked_words)
        self.tables = Tables(
            database, clock, rng, bot_delay, self._uptime, self.tasks, self.open_tables, self.pacer
        )
        self.following = Following(
            database, clock, self.tables, self.tasks, self._rest, self._heard_revoked
        )
        self.club_tables = ClubTables(database, self.tables)
        self.daily = Daily(database, clock, rng, self.pacer, self.tables)
        self.play_now = PlayNow(database, clock, self.tables)
        self.tournaments = Tournaments(database, clock, rng, self._uptime, self.tasks, self.tables)
        self.metrics = Metrics(database, clock, self.presence, self.tables)
        self.bulletin = Bulletin(database, clock, self.tables)
        self._activity = ActivitySampler(database)
        self._connected = 0
        self._retry_at: dict[str, float] = {}
        self._prune_at = clock.now() + 60
        self._has_pruned = False
        self._loops: list[asyncio.Task[None]] = []
        if not serving:
            self.tables.stop()

    async def start(self) -> None:
        with suppress(UnavailableError):  # The loop reports it, and keeps trying.
            await self.upkeep()
        self._loops = [
            asyncio.create_task(self.pacer.keep_pulse()),
            asyncio.create_task(self._repeat(self._keep_in_touch)),
            asyncio.create_task(self._repeat(self._sweep, reporting=True)),
            asyncio.create_task(self.following.run()),
        ]

    async def stop(self, *, end_streams: bool = True) -> None:
        """End the streams, fire no more deadlines, and finish the writes in hand."""
        for loop in self._loops:
            loop.cancel()
        if end_streams:
            self.presence.stop()
        self.tables.stop()
        self.tournaments.stop()
        await self.tasks.finished()
        with suppress(UnavailableError, TimeoutError):
            async with asyncio.timeout(_LAST_BEAT_SECONDS):
                await self._uptime.stop()
                await self.metrics.upkeep()

    def watching(self, room: Room, viewer: str, session: str) -> AbstractContextManager[Watcher]:
        """For as long as a stream or a poll waits on this table."""
        self.following.add(room)
        return self.presence.watching(room, viewer, session, self.clock.now())

    async def is_healthy(self) -> bool:
        """Whether a move could be saved. Those who ask together share one query."""
        return await self._health.ask(None)

    async def upkeep(self) -> None:
        """Run each of the periodic jobs once."""
        await self._keep_in_touch()
        await self._sweep()

    async def _keep_in_touch(self) -> None:
        """Ping the streams and renew their leases. It can be slow, so it runs beside the sweep."""
        now = self.clock.now()
        await self.presence.send_heartbeats(now)
        with self.presence.renewing(now) as leases:
            await presence.renew(self.database, leases)

    async def _sweep(self) -> None:
        with routine():
            if self.presence.connections:
                self._rest.wake()
            self.tables.drop_idle()
            self.following.drop_unwatched()
            if await self._rest.continues():
                await self.bulletin.refresh_at_rest()
                return
            now = self.clock.now()
            await self._uptime.beat()
            await self.sessions.drop_revoked()
            await self._fire_missed(now)
            await self.tournaments.set_alarms()
            await self._check_watched()
            await self.bulletin.refresh()
            await self._activity.upkeep(now)
            await self.metrics.upkeep()
            # The first pruning comes early if that saves breaking a rest for it.
            if now >= self._prune_at or (self._rest.is_quiet and not self._has_pruned):
                self._prune_at, self._has_pruned = now + _PRUNE_SECONDS, True
                self.tasks.in_background(self._prune(now))
            else:
                await self._rest.begin_if_idle()

    async def _check_health(self, askers: list[None]) -> list[bool]:
        try:
            with routine():
                await uptime.check(self.database)
        except UnavailableError:
            self._rest.wake()  # So that the outage is logged and measured.
            return [False] * len(askers)
        return [True] * len(askers)

    async def _fire_missed(self, now: float) -> None:
        """Lapsed leases and overdue deadlines, whichever process left them."""
        self._retry_at = {key: at for key, at in self._retry_at.items() if at > now}
        # Tables that are being left alone stay at the head of both lists, so read past them.
        limit = _PER_SWEEP + len(self._retry_at) * (MAX_SEATS + MAX_WATCHERS)
        arrived = self.presence.connections - self._connected
        self._connected = self.presence.connections
        # While a crowd is pouring back in, those who are missing are queueing, not away.
        lapses = await presence.lapsed(self.database, now, limit) if arrived < _CROWD else []
        # On a busy server a renewal can be late, for an open stream or between two polls.
        lapses = [it for it in lapses if not self._is_connected(it.table_id, it.player)]
        overdue = await stored.overdue(self.database, now - _OVERDUE_SECONDS, limit)
        # Nobody is blamed for an absence from a table that was not being served.
        earliest = now - presence.LEASE_SECONDS - NEGLECTED_SECONDS
        missed: list[tuple[str, Command]] = [
            *((it.table_id, WentAway(it.player, max(it.since, earliest))) for it in lapses),
            *((table_id, Tick()) for table_id in overdue),
        ]
        for table_id, command in missed:
            if table_id not in self._retry_at:
                self._submit_later(table_id, command)

    def _is_connected(self, table_id: str, player: str) -> bool:
        room = self.tables.rooms.get(table_id)
        watching = room is not None and room.is_watched_by(player)
        return watching or self.presence.awaits_renewal(table_id, player)

    async def _prune(self, now: float) -> None:
        with routine():
            if await pruning.prune(self.database, now):
                self._prune_at = now
                self._rest.wake()

    async def _repeat(self, job: Callable[[], Awaitable[None]], *, reporting: bool = False) -> None:
        down = False
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            try:
                await job()
            except UnavailableError as error:
                if reporting and not down:
                    logger.error("the database is unavailable", extra={"error": str(error)})
                down = True
            except Exception:
                logger.exception("upkeep failed")
            else:
                if reporting and down:
                    logger.info("the database is back")
                down = False

    async def _check_watched(self) -> None:
        for room in await self.following.check_some():
            # Another process may have marked someone away just as they connected here.
            for player in {watcher.player for watcher in room.watchers}:
                if (person := room.table.person(player)) and person.absent:
                    self._submit_later(room.table.id, Appear(player))

    def _heard_revoked(self) -> None:
        self.tasks.in_background(self.sessions.drop_revoked())

    def _submit_later(self, table_id: str, command: Command) -> None:
        async def submit() -> None:
            try:
                await self.tables.submit(await self.tables.by_id(table_id), command)
            except (RefusedError, UnavailableError):
                raise
            except Exception:
                self._retry_at[table_id] = self.clock.now() + _RETRY_SECONDS
                raise

        self.tasks.in_background(submit(), table_id)
