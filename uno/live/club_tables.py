"""A club's one table: find it, open it, and pass on what the founder decides."""

from contextlib import suppress
from dataclasses import replace

from uno.clubs.model import Club, is_left_over
from uno.live.room import Room
from uno.live.tables import CODE_TRIES, Tables
from uno.storage.clubs import evenings
from uno.storage.database import Database, UnavailableError
from uno.storage.saving import ConflictError
from uno.table.apply import ClosedError, StrangerError
from uno.table.commands import Close, FromParent, Join, Leave, Pardon
from uno.table.model import Person, Table


class ClubTables:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def find(self, club: Club) -> Room | None:
        with suppress(ClosedError):
            if code := await evenings.open_code(self._database, club):
                return await self._tables.find(code)
        return None

    async def seat(self, club: Club, person: Person, network: str, now: float) -> Room:
        """Bring a member or a screen to the club's table, and open it if there is none."""
        for _ in range(CODE_TRIES):
            # The last person may leave, and so close the table, at any point of this.
            with suppress(ClosedError, ConflictError):
                code = await evenings.open_table(
                    self._database,
                    club.id,
                    now,
                    lambda it: self._tables.opening(_blank(it, network), person),
                )
                room = await self._tables.find(code)
                if is_left_over(room.table, person.player, now):
                    await self._tables.submit(room, Close())
                    continue
                if person.player == club.founder:
                    await self._tables.submit(room, Pardon(person.player))
                await self._tables.submit(room, Join(person))
                return room
        raise UnavailableError("the club's table kept closing")

    async def tell(self, club: Club, command: FromParent | Leave | Close) -> None:
        with suppress(ClosedError, StrangerError):
            if room := await self.find(club):
                await self._tables.submit(room, command)


def _blank(club: Club, network: str) -> Table:
    options = replace(club.options, private=True)
    return Table("", "", options, network=network, parent=club.as_parent)
