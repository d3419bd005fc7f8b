"""A tournament's row: finding it, and changing it under its lock."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage import codec, uptime
from uno.storage.database import Database
from uno.storage.formats import FORMAT
from uno.storage.schema import tournament_players, tournaments
from uno.table.model import Result, Step, Table
from uno.tournaments.apply import apply, due_at
from uno.tournaments.commands import Count
from uno.tournaments.model import Progress, Tournament

_UNFINISHED = tournaments.c.progress != Progress.OVER.value
_LATEST_FIRST = tournaments.c.changed_at.desc()


class Edition(NamedTuple):
    """Enough of a row to tell whether a cached tournament is current."""

    id: str
    version: int


async def editions(database: Database, codes: Sequence[str]) -> dict[str, Edition]:
    query = select(*tournaments.c["code", "id", "version"]).where(tournaments.c.code.in_(codes))
    return {row.code: Edition(row.id, row.version) for row in await database.rows(query)}


async def load(database: Database, tournament_id: str) -> Tournament | None:
    query = select(*tournaments.c["snapshot", "format"]).where(tournaments.c.id == tournament_id)
    row = await database.row(query)
    return codec.decode_tournament(row.snapshot, row.format) if row else None


async def due_by(database: Database, moment: float) -> dict[str, float]:
    query = select(*tournaments.c["id", "due_at"]).where(tournaments.c.format <= FORMAT)
    rows = await database.rows(query.where(tournaments.c.due_at <= moment))
    return {row.id: row.due_at for row in rows}


async def of_player(database: Database, player: str, *, unfinished: bool) -> list[Edition]:
    """Those that they are in or have organised, the latest first."""
    theirs = select(tournament_players.c.tournament_id).where(
        tournament_players.c.player_id == player
    )
    which = tournaments.c.id.in_(theirs)
    return await _latest(database, which & _UNFINISHED if unfinished else which)


async def of_club(database: Database, club_id: str, most: int | None = None) -> list[Edition]:
    return await _latest(database, tournaments.c.club_id == club_id, most)


async def count_unfinished(database: Database, organiser: str, network: str) -> tuple[int, int]:
    """This organiser's, and those that were opened from this network."""
    own, nearby = (
        select(func.count()).where(_UNFINISHED, which).scalar_subquery()
        for which in (tournaments.c.organiser == organiser, tournaments.c.network == network)
    )
    (row,) = await database.rows(select(own.label("own"), nearby.label("nearby")))
    return row.own, row.nearby


async def lock(connection: AsyncConnection, tournament_id: str) -> Tournament | None:
    """Until the transaction ends. A write that changes nothing locks on both databases."""
    touch = update(tournaments).where(tournaments.c.id == tournament_id)
    touch = touch.values(version=tournaments.c.version)
    row = (await connection.execute(touch.returning(*tournaments.c["snapshot", "format"]))).first()
    return codec.decode_tournament(row.snapshot, row.format) if row else None


async def write(
    connection: AsyncConnection, before: Tournament | None, after: Tournament, now: float
) -> None:
    values: dict[str, Any] = {
        "version": after.version,
        "due_at": due_at(after, now),
        "changed_at": after.updated_at,
        "progress": after.progress.value,
        "organiser": after.organiser,
        "format": FORMAT,
        "snapshot": codec.dumps(after),
    }
    if before:
        await connection.execute(update(tournaments).where(tournaments.c.id == after.id), values)
    else:
        named = {"id": after.id, "code": after.code, "network": after.network}
        await connection.execute(insert(tournaments), named | {"club_id": after.club} | values)
    were, are = _players(before), _players(after)
    if gone := were - are:
        here = delete(tournament_players).where(tournament_players.c.tournament_id == after.id)
        await connection.execute(here.where(tournament_players.c.player_id.in_(gone)))
    if come := [{"tournament_id": after.id, "player_id": it} for it in are - were]:
        await connection.execute(insert(tournament_players), come)


async def add_result(
    _: Database, connection: AsyncConnection, table: Table, result: Result
) -> None:
    tournament_id = table.parent and table.parent.tournament
    if tournament_id and (before := await lock(connection, tournament_id)):
        step = Step(table.updated_at, Random(), outages=await uptime.recent_outages(connection))
        after = apply(before, Count(table.id, result, table.round_id), step)
        await write(connection, before, after, step.now)


async def _latest(
    database: Database, which: ColumnElement[bool], most: int | None = None
) -> list[Edition]:
    query = select(*tournaments.c["id", "version"]).where(which).order_by(_LATEST_FIRST)
    return [Edition(row.id, row.version) for row in await database.rows(query.limit(most))]


def _players(tournament: Tournament | None) -> set[str]:
    if tournament is None:
        return set()
    return {tournament.organiser, *(it.player for it in tournament.entries)} - {""}
