"""The tables that this process holds, and the path of a command: lock, apply, store, then show."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from sqlalchemy import Row

from uno.bots.policy import Level
from uno.engine.refusal import N_, NotFoundError, NotNowError, RefusedError
from uno.live.clock import Clock
from uno.live.open_tables import OpenTables
from uno.live.pacing import OverloadedError, Pacer
from uno.live.room import Room
from uno.live.tasks import Tasks
from uno.live.uptime import Uptime
from uno.storage import tables as stored
from uno.storage.batching import looking_up
from uno.storage.codec import UnreadableError
from uno.storage.database import Database, UnavailableError, chunks
from uno.storage.people.players import new_id
from uno.storage.saving import Change, ConflictError, Saver
from uno.table.apply import ClosedError, apply, open_table
from uno.table.clock import give_back_downtime
from uno.table.commands import Act, Appear, Command, Tick
from uno.table.deadlines import due_at
from uno.table.model import Options, Outage, Parent, Person, Step, Table
from uno.table.naming.codes import new_code
from uno.table.view import listing

logger = logging.getLogger(__name__)

NEGLECTED_SECONDS = 60
"""A deadline that is this late was missed because no running build could serve its table."""
CODE_TRIES = 20
_CONFLICT_TRIES = 20
_TOLD_AT_ONCE = 10
_IDLE_SECONDS = 90
_TICK_MILLISECONDS = 4


class UnknownTableError(NotFoundError):
    def __init__(self) -> None:
        super().__init__(N_("There is no table with that code. Check it and try again."))


class SetAsideError(RefusedError):
    """The first release closed this table. `uno reopen-tables` brings it back."""

    def __init__(self) -> None:
        super().__init__(N_("This table was damaged and had to be closed. Sorry about that."))


class Tables:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        rng: Random,
        bot_delay: float,
        uptime: Uptime,
        tasks: Tasks,
        open_tables: OpenTables,
        pacer: Pacer,
    ) -> None:
        self._database = database
        self._saver = Saver(database)
        self._heads = looking_up(partial(stored.heads, database))
        self._snapshots = looking_up(partial(stored.snapshots, database))
        self._versions = looking_up(partial(stored.versions, database))
        self._clock = clock
        self._rng = rng
        self._bot_delay = bot_delay
        self._uptime = uptime
        self._tasks = tasks
        self._open_tables = open_tables
        self._pacer = pacer
        self.stopping = False
        self._logged_unreadable: set[str] = set()
        self._by_code: dict[str, Room] = {}
        self.rooms: dict[str, Room] = {}
        self.on_move: Callable[[], None] | None = None
        """Called in the task that submitted a person's move, once the move is committed."""

    @property
    def backlog(self) -> int:
        return self._saver.backlog

    async def open(
        self,
        options: Options,
        host: Person,
        bots: Sequence[Level] = (),
        code: str | None = None,
        network: str = "",
    ) -> Room:
        blank = Table("", code or "", options, chosen_code=bool(code), network=network)
        return await self.open_blank(blank, host, bots)

    async def open_blank(self, blank: Table, host: Person, bots: Sequence[Level]) -> Room:
        """`blank` has no id and no members yet."""
        return await self._tasks.shielded(self._open(blank, host, bots))

    def step(self, table: Table | None = None) -> Step:
        """If `table` has been neglected, all the time since its last change counts as an outage."""
        step = Step(self._clock.now(), self._rng, self._bot_delay, self._uptime.outages)
        if table and _neglected(table, step):
            step.outages = [Outage(table.updated_at, step.now)]
        return step

    def opening(self, blank: Table, host: Person, bots: Sequence[Level] = ()) -> Change:
        """A new table, yet to be saved."""
        step = self.step()
        named = replace(blank, id=new_id(), code=blank.code or new_code(self._rng))
        return Change(None, open_table(named, host, step, bots), step)

    async def parent_of_closed(self, code: str) -> Parent | None:
        with suppress(UnreadableError, SetAsideError):
            if head := await self._heads.ask(code):
                return (await self.by_id(head.id)).table.parent
        return None

    def cached(self, code: str) -> Room | None:
        """Possibly out of date, which suits `submit`: it checks the stored version itself."""
        return self._by_code.get(code)

    async def find(self, code: str) -> Room:
        """The open table with this code, as it is in the database now."""
        head = await self._heads.ask(code)
        if head is None:
            raise UnknownTableError
        if head.closed:
            raise SetAsideError if head.damaged else ClosedError
        room = await self.by_id(head.id)
        await self.catch_up(room, head.version)
        return room

    async def by_id(self, table_id: str) -> Room:
        room = self.rooms.get(table_id)
        if room is None:
            row = await self._snapshots.ask(table_id)
            # Another of its players may have loaded it while we waited for the row.
            room = self.rooms.get(table_id) or self._hold(self._read(row))
        room.used_at = self._clock.now()
        return room

    async def submit(self, room: Room, command: Command) -> Table:
        """Return the table once the command is committed, or raise a `RefusedError`."""
        work = self._tick(room) if isinstance(command, Tick) else self._submit(room, command)
        table = await self._tasks.shielded(work)
        if self.on_move and isinstance(command, Act):
            self.on_move()
        return table

    async def tell_all(self, player: str, command: Command) -> None:
        """Submit to every table where this player has a place."""

        async def tell(table_id: str) -> None:
            # It may have closed, or they have left. An unreadable one catches up at their visit.
            with suppress(RefusedError, UnreadableError):
                await self.submit(await self.by_id(table_id), command)

        for some in chunks(await stored.tables_of(self._database, player), _TOLD_AT_ONCE):
            await asyncio.gather(*map(tell, some))

    async def visit(self, room: Room, player: str) -> None:
        """Note that a member has opened a table that was just found. Usually that is no change.

        A shared screen is never present, so that it keeps no table awake.
        """
        if room.table.screen(player):
            return
        if apply(room.table, Appear(player), self.step(room.table)) is not room.table:
            await self.submit(room, Appear(player))

    async def catch_up(self, room: Room, version: int) -> None:
        """Reload if another process has written `version`."""
        if version > room.table.version:
            async with room.lock:
                if version > room.table.version:
                    await self._reload(room)

    def drop_idle(self) -> None:
        """Forget tables that nobody here is using. The sweep fires their far-off deadlines."""
        before = self._clock.now() - _IDLE_SECONDS
        for room in [it for it in self.rooms.values() if it.used_at < before and not it.watchers]:
            self._drop(room)

    def stop(self) -> None:
        self.stopping = True
        self._pacer.stop()
        for room in self.rooms.values():
            room.disarm()

    async def _open(self, blank: Table, host: Person, bots: Sequence[Level]) -> Room:
        for _ in range(CODE_TRIES):
            change = self.opening(blank, host, bots)
            try:
                await self._saver.save(change)
            except ConflictError:
                if blank.chosen_code:
                    raise NotNowError(N_("Another table is using that code.")) from None
            else:
                self._open_tables.forget()
                return self.rooms.get(change.after.id) or self._hold(change.after)
        raise UnavailableError("no free table code")

    async def _tick(self, room: Room) -> Table:
        """Bots and clocks give way to people. If the line is full, the sweep will try again."""
        if room.tick_waiting:
            return room.table
        room.tick_waiting = True
        try:
            if network := room.table.network:
                await self._pacer.turn(f"bots {network}", _TICK_MILLISECONDS)
        except OverloadedError:
            return room.table
        finally:
            room.tick_waiting = False
        return room.table if self.stopping else await self._submit(room, Tick())

    async def _submit(self, room: Room, command: Command) -> Table:
        async with room.lock:
            await self._uptime.ensure_known()
            for _ in range(_CONFLICT_TRIES):
                before, step = room.table, self.step(room.table)
                room.used_at = step.now
                # Compare-and-set guards only writes. A refusal, or having nothing to do,
                # may come of a stale cache, so the stored version is checked first.
                try:
                    after = apply(before, command, step)
                except RefusedError:
                    if await self._is_current(before):
                        raise
                else:
                    if after is before and await self._is_current(before):
                        if isinstance(command, Tick):
                            self._arm(room, due_at(before))
                        return before
                    if after is not before and await self._saved(it := Change(before, after, step)):
                        self._show(room, after)
                        self._arm(room, it.due_at)
                        return after
                await self._reload(room)
        raise UnavailableError("the table kept changing under this command")

    async def _saved(self, change: Change) -> bool:
        try:
            await self._saver.save(change)
        except ConflictError:
            return False
        return True

    async def _is_current(self, table: Table) -> bool:
        return await self._versions.ask(table.id) == table.version

    def _read(self, row: Row[Any] | None) -> Table:
        """A table that cannot be read is left as it is, for a build that can read it."""
        if row is None or row.damaged:
            raise SetAsideError
        try:
            table = stored.read_row(row, row.version)
        except UnreadableError as error:
            if row.id not in self._logged_unreadable:
                self._logged_unreadable.add(row.id)
                details = {"table": row.id, "code": row.code, "error": str(error)}
                logger.error("cannot read a table", extra=details)
            raise
        self._logged_unreadable.discard(row.id)
        return table

    async def _reload(self, room: Room) -> None:
        room.disarm()  # The next deadline is now the other process's to fire.
        try:
            self._show(room, self._read(await self._snapshots.ask(room.table.id)))
        except (SetAsideError, UnreadableError):
            self._drop(room)
            raise

    def _hold(self, table: Table) -> Room:
        room = Room(table, self._clock.now())
        if not table.closed:
            self.rooms[table.id] = self._by_code[table.code] = room
            self._arm(room, due_at(table))
        return room

    def _show(self, room: Room, table: Table) -> None:
        if listing(table) != listing(room.table):
            self._open_tables.forget()
        room.show(table)
        if table.closed:
            self._drop(room)

    def _drop(self, room: Room) -> None:
        room.disarm()
        for watcher in room.watchers:
            watcher.end()
        for index, key in ((self.rooms, room.table.id), (self._by_code, room.table.code)):
            if index.get(key) is room:
                del index[key]

    def _arm(self, room: Room, due: float | None) -> None:
        def ring() -> None:
            self._tasks.in_background(self._tick(room), room.table.id)

        room.disarm()
        if not self.stopping and due is not None:
            room.alarm = self._clock.call_at(due, ring)


def _neglected(table: Table, step: Step) -> bool:
    """As after a rollback: the servers were up, so no outage covers the time that it lost."""
    long_ago = step.now - NEGLECTED_SECONDS
    if table.updated_at > long_ago:
        return False
    due = due_at(give_back_downtime(table, step))
    return due is not None and due < long_ago
