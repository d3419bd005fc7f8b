"""Carry out a command on a stored tournament. A heat and its tables are stored together."""

from dataclasses import replace

from sqlalchemy import exc, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.refusal import N_, NotFoundError
from uno.storage import saving
from uno.storage.database import Database
from uno.storage.saving import Change, ConflictError
from uno.storage.schema import tables
from uno.storage.tournaments import rows
from uno.table.model import Step
from uno.tournaments.apply import apply
from uno.tournaments.commands import Advance, TournamentCommand
from uno.tournaments.heats import new_tables
from uno.tournaments.model import Tournament


class UnknownTournamentError(NotFoundError):
    def __init__(self) -> None:
        super().__init__(N_("There is no tournament with that code. Check it and try again."))


async def create(database: Database, tournament: Tournament) -> None:
    """Raises `ConflictError` if its code is taken."""
    try:
        await database.write(lambda it: rows.write(it, None, tournament, tournament.updated_at))
    except exc.IntegrityError:
        raise ConflictError from None


async def change(
    database: Database, tournament_id: str, command: TournamentCommand, step: Step
) -> tuple[Tournament, list[str]]:
    """Gives the ids of any new tables too. Raises `ConflictError` if one's code is taken."""

    async def work(connection: AsyncConnection) -> tuple[Tournament, list[str]]:
        if (before := await rows.lock(connection, tournament_id)) is None:
            raise UnknownTournamentError
        informed = command
        if isinstance(command, Advance):
            informed = replace(command, closed=await _closed(connection, before))
        after = apply(before, informed, step)
        await rows.write(connection, before, after, step.now)
        opened = [Change(None, table, deal) for table, deal in new_tables(before, after, step)]
        if opened:
            await saving.write(database, opened, connection)
        return after, [it.after.id for it in opened]

    return await database.write(work)


async def _closed(connection: AsyncConnection, tournament: Tournament) -> frozenset[str]:
    awaited = tables.c.id.in_([it.table_id for it in tournament.in_play])
    query = select(tables.c.id).where(awaited, tables.c.closed_at.is_not(None))
    return frozenset(await connection.scalars(query))
