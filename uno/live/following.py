"""Keep the tables that are watched here up to date with what other processes write."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

from uno.live.clock import Clock
from uno.live.rest import Rest
from uno.live.room import Room
from uno.live.tables import Tables
from uno.live.tasks import Tasks
from uno.storage import tables as stored
from uno.storage.database import Database, UnavailableError
from uno.storage.listening import Listener

_CHECKED_AT_ONCE = 400
_BETWEEN_POLLS_SECONDS = 3
"""How long a table is still followed after its last watcher, who may be about to poll again."""
_POLL_SECONDS = 0.25
"""How often versions are checked where a pooler drops the notices."""


class Following:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        tables: Tables,
        tasks: Tasks,
        rest: Rest,
        on_sessions: Callable[[], None],
    ) -> None:
        self._database = database
        self._clock = clock
        self._tables = tables
        self._tasks = tasks
        self._rest = rest
        self._listener = Listener(database, self._noticed, on_sessions)
        self._unchecked: list[str] = []

    def add(self, room: Room) -> None:
        room.watched_at = self._clock.now()
        self._listener.follow(room.table.id)

    def __contains__(self, room: Room) -> bool:
        """If so, the cached table is as fresh as a stream's."""
        return room.table.id in self._listener.followed

    async def run(self) -> None:
        """Hear of changes by their notices or, failing that, by asking often."""
        await self._listener.run(self._rest.awake)
        while not self._database.is_sqlite:
            await self._rest.awake.wait()
            with suppress(UnavailableError):  # The sweep reports it.
                await self.check_some()
            await asyncio.sleep(_POLL_SECONDS)

    def drop_unwatched(self) -> None:
        now, rooms = self._clock.now(), self._tables.rooms
        for room in rooms.values():
            if room.watchers:
                room.watched_at = now
        lately = now - _BETWEEN_POLLS_SECONDS
        self._listener.follow_only({key for key, it in rooms.items() if it.watched_at > lately})

    async def check_some(self) -> list[Room]:
        """In case a notice was lost, check the next few hundred versions. Gives their rooms."""
        waiting = self._unchecked or list(self._listener.followed)
        ids, self._unchecked = waiting[:_CHECKED_AT_ONCE], waiting[_CHECKED_AT_ONCE:]
        self._catch_up(await stored.versions(self._database, ids))
        return [room for table_id in ids if (room := self._tables.rooms.get(table_id))]

    def _noticed(self, versions: Mapping[str, int]) -> None:
        self._rest.wake()  # Whoever wrote may die, and leave its deadlines to us.
        self._catch_up(versions)

    def _catch_up(self, versions: Mapping[str, int]) -> None:
        for table_id, version in versions.items():
            room = self._tables.rooms.get(table_id)
            if room and room in self and version > room.table.version:
                self._tasks.in_background(self._tables.catch_up(room, version), table_id)
