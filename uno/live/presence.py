"""Who is connected to this process, and which of their leases need renewing."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from uno.live.room import Room, Watcher
from uno.storage.presence import LEASE_SECONDS, Renewal, lease_id

STREAMS_PER_PERSON = 8
"""At one table. Past it the oldest is closed: it is usually left from a dead connection."""
THINKING_SECONDS = 10 * 60
"""How long someone counts as present after opening a page that will not be in touch again."""
HEARTBEAT_SECONDS = 14
UNREAD_HEARTBEATS = 3
"""A stream that falls this far behind has stopped reading, and no longer counts."""
_BEATS_AT_ONCE = 50
_BETWEEN_BEATS_SECONDS = 0.02


class Presence:
    def __init__(self) -> None:
        self._renew_at: dict[Watcher, float] = {}
        self._seen: dict[str, tuple[int, bool]] = {}
        self._being_renewed: dict[str, tuple[int, bool]] = {}
        self._stopping = False

    @property
    def connections(self) -> int:
        return len(self._renew_at)

    def seen(self, room: Room, player: str) -> None:
        """By a page that will be in touch again soon, so its silence means that they have gone."""
        self._seen[lease_id(room.table.id, player)] = LEASE_SECONDS, True

    def awaits_renewal(self, table_id: str, player: str) -> bool:
        """They have been in touch since their stored lease was written."""
        lease = lease_id(table_id, player)
        return lease in self._seen or lease in self._being_renewed

    def reading(self, room: Room, player: str) -> None:
        """They have opened a page that may never be in touch again."""
        self._seen[lease_id(room.table.id, player)] = THINKING_SECONDS, False

    @contextmanager
    def watching(self, room: Room, player: str, session: str, now: float) -> Iterator[Watcher]:
        theirs = [it for it in room.watchers if it.player == player]
        if len(theirs) >= STREAMS_PER_PERSON:
            self._release(theirs[0])
        watcher = Watcher(room, player, session)
        room.watchers.append(watcher)
        # Spread renewals over time by table: one table's leases are cheaper to write together.
        self._renew_at[watcher] = now + HEARTBEAT_SECONDS - crc32(room.table.id.encode()) % 7
        self.seen(room, player)
        if self._stopping:
            watcher.end()
        try:
            yield watcher
        finally:
            self._release(watcher)

    async def send_heartbeats(self, now: float) -> None:
        """A few at a time, so that moves are not held up behind them."""
        due = [it for it, at in self._renew_at.items() if at <= now]
        for number, watcher in enumerate(due, start=1):
            if watcher.quiet_beats >= UNREAD_HEARTBEATS:
                self._release(watcher)
            elif watcher in self._renew_at:
                self._renew_at[watcher] = now + HEARTBEAT_SECONDS - 1
                self._still_here(watcher)
                watcher.nudge()
            if number % _BEATS_AT_ONCE == 0:
                await asyncio.sleep(_BETWEEN_BEATS_SECONDS)

    @contextmanager
    def renewing(self, now: float) -> Iterator[dict[Renewal, list[str]]]:
        """The leases to renew, by their new expiry. If the block fails, they are given again."""
        seen = self._being_renewed = self._seen
        self._seen = {}
        leases = defaultdict(list)
        for lease, (seconds, may_shorten) in seen.items():
            leases[Renewal(now + seconds, may_shorten)].append(lease)
        try:
            yield leases
        except Exception:
            self._seen = seen | self._seen
            raise
        finally:
            self._being_renewed = {}

    def end_sessions(self, sessions: set[str]) -> None:
        for watcher in [it for it in self._renew_at if it.session in sessions]:
            self._release(watcher)

    def stop(self) -> None:
        self._stopping = True
        for watcher in self._renew_at:
            watcher.end()

    def _still_here(self, watcher: Watcher) -> None:
        """A stream outlasts its page a little, and must not cut the next page's time short."""
        lease = lease_id(watcher.room.table.id, watcher.player)
        self._seen.setdefault(lease, (LEASE_SECONDS, False))

    def _release(self, watcher: Watcher) -> None:
        if self._renew_at.pop(watcher, None) is not None:
            watcher.room.watchers.remove(watcher)
            watcher.end()
            self._still_here(watcher)
