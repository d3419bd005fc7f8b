"""One table as this process holds it: the cached state, its lock, its alarm and its watchers."""

import asyncio
import math

from uno.live.clock import Alarm
from uno.table.model import Table


class Watcher:
    """One open stream or poll. It holds flags rather than a queue, so it never grows."""

    __slots__ = ("_waking", "changed", "ended", "player", "quiet_beats", "room", "session")

    def __init__(self, room: "Room", player: str, session: str) -> None:
        self.room = room
        self.player = player
        self.session = session
        self.changed = True
        self.quiet_beats = 0
        """Heartbeats that are due and have not been sent yet."""
        self.ended = False
        self._waking: asyncio.Future[None] | None = None

    async def wait(self) -> None:
        """Return when there is a change, a heartbeat or an end to deal with."""
        if not (self.changed or self.quiet_beats or self.ended):
            self._waking = asyncio.get_running_loop().create_future()
            await self._waking

    def wake(self) -> None:
        if self._waking is not None and not self._waking.done():
            self._waking.set_result(None)

    def nudge(self) -> None:
        self.quiet_beats += 1
        self.wake()

    def end(self) -> None:
        self.ended = True
        self.wake()


class Room:
    __slots__ = ("alarm", "lock", "table", "tick_waiting", "used_at", "watched_at", "watchers")

    def __init__(self, table: Table, now: float) -> None:
        self.table = table
        self.used_at = now
        self.watched_at = -math.inf
        self.lock = asyncio.Lock()
        self.alarm: Alarm | None = None
        self.tick_waiting = False
        self.watchers: list[Watcher] = []

    def show(self, table: Table) -> None:
        """Take on a state that has been committed, and wake everyone who is watching."""
        self.table = table
        for watcher in self.watchers:
            watcher.changed = True
            watcher.wake()

    def is_watched_by(self, player: str) -> bool:
        return any(watcher.player == player for watcher in self.watchers)

    def disarm(self) -> None:
        if self.alarm is not None:
            self.alarm.cancel()
            self.alarm = None
