"""Open a club's table. Under the club's lock, so that everyone who comes gets the same one."""

from collections.abc import Callable

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.clubs.model import MOST_ROUNDS, Club
from uno.engine.refusal import N_, NotNowError
from uno.storage import saving
from uno.storage.clubs import rows
from uno.storage.database import Database
from uno.storage.saving import Change
from uno.storage.schema import tables


async def open_code(database: Database, club: Club) -> str | None:
    """The code of its table, if that is open."""
    return await database.read(lambda connection: _open_code(connection, club))


async def open_table(
    database: Database, club_id: str, now: float, make: Callable[[Club], Change]
) -> str:
    """The code of its open table, which is made if need be. Raises `ConflictError`."""

    async def work(connection: AsyncConnection) -> str:
        club = await rows.lock_and_use(connection, club_id, now)
        if code := await _open_code(connection, club):
            return code
        if club.rounds >= MOST_ROUNDS:
            message = N_("This club has played %(most)d rounds, which is all that one can keep.")
            raise NotNowError(message, most=MOST_ROUNDS)
        change = make(club)
        await saving.write(database, [change], connection)
        await connection.execute(rows.changing(club_id, table_id=change.after.id))
        return change.after.code

    return await database.write(work)


async def _open_code(connection: AsyncConnection, club: Club) -> str | None:
    query = select(tables.c.code).where(tables.c.id == club.table_id, tables.c.closed_at.is_(None))
    return (await connection.execute(query)).scalar_one_or_none()
