"""What operators have to tell players, held in memory so that showing it costs no query."""

import logging
from collections.abc import Iterator

from uno.live.clock import Clock
from uno.live.tables import Tables
from uno.storage.database import Database
from uno.storage.operating import log, site_notice
from uno.storage.operating.log import LoggedAct, Renaming
from uno.storage.operating.site_notice import PostedNotice
from uno.storage.people.accounts import name_key

logger = logging.getLogger(__name__)

RENAMING_TOLD_SECONDS = 30 * 24 * 60 * 60


def write_to_server_log(entry: LoggedAct) -> None:
    details = {"deed": entry.deed, "subject": entry.subject, "detail": entry.detail}
    logger.info("an operator acted", extra={"operator": entry.operator or "(command)", **details})


class Bulletin:
    def __init__(self, database: Database, clock: Clock, tables: Tables) -> None:
        self._database = database
        self._clock = clock
        self._tables = tables
        self._notice: PostedNotice | None = None
        self._renamings: list[Renaming] = []
        self._latest_act: str | None = None
        self._file_stamp: tuple[int, int] | None = None

    @property
    def notice(self) -> PostedNotice | None:
        notice = self._notice
        return notice if notice and notice.shows_at(self._clock.now()) else None

    def renaming_to(self, username: str) -> Renaming | None:
        return next((it for it in self._recent_renamings() if it.new == username), None)

    def renaming_from(self, typed: str) -> Renaming | None:
        key = name_key(typed)
        return next((it for it in self._recent_renamings() if name_key(it.old) == key), None)

    async def refresh(self) -> None:
        """One query, unless an operator has acted since the last."""
        file_stamp = self._database.file_stamp()
        stored, latest_act = await site_notice.read_with_latest_act(self._database)
        self._show(stored if stored and stored.shows_at(self._clock.now()) else None)
        if latest_act != self._latest_act:
            await self._catch_up(latest_act)
        self._file_stamp = file_stamp

    async def refresh_at_rest(self) -> None:
        """SQLite's file shows whether anyone has written. PostgreSQL is left to sleep."""
        if self._database.file_stamp() != self._file_stamp:
            await self.refresh()

    def _show(self, notice: PostedNotice | None) -> None:
        if notice != self._notice:
            self._notice = notice
            for room in self._tables.rooms.values():
                room.show(room.table)

    async def _catch_up(self, latest_act: str) -> None:
        since = self._clock.now() - RENAMING_TOLD_SECONDS
        self._renamings = await log.renamed_accounts(self._database, since)
        seen, self._latest_act = self._latest_act, latest_act
        if seen is not None:
            # A command runs in a process of its own, whose output is not the server's log.
            for entry in await log.between(self._database, seen, latest_act):
                if entry.operator == log.COMMAND_LINE:
                    write_to_server_log(entry)

    def _recent_renamings(self) -> Iterator[Renaming]:
        since = self._clock.now() - RENAMING_TOLD_SECONDS
        return (it for it in self._renamings if it.at > since)
