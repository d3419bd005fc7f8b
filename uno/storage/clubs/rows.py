"""A club's own row: finding it, locking it, and what its founder can change."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Executable, Row, Table, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.clubs import addresses
from uno.clubs.model import Belonging, Club
from uno.engine.refusal import N_, NotFoundError, NotNowError
from uno.storage import codec
from uno.storage.database import Database
from uno.storage.schema import (
    club_players,
    club_results,
    clubmates,
    clubs,
    tournament_players,
    tournaments,
)
from uno.table.model import Options


class UnknownClubError(NotFoundError):
    def __init__(self) -> None:
        super().__init__(N_("There is no club at that address. Check it and try again."))


async def at_address(database: Database, typed: str) -> Club | None:
    return await _one(database, clubs.c.address_key == addresses.key(typed))


async def by_id(database: Database, club_id: str) -> Club | None:
    return await _one(database, clubs.c.id == club_id)


async def of_player(database: Database, player: str, most: int) -> list[Club]:
    """The most lately used first."""
    joined = club_players.join(clubmates, clubmates.c.id == club_players.c.clubmate_id)
    query = select(clubs).select_from(joined.join(clubs, clubs.c.id == club_players.c.club_id))
    theirs = club_players.c.player_id == player, clubmates.c.belonging == Belonging.IN.value
    rows = await database.rows(query.where(*theirs).order_by(clubs.c.used_at.desc()).limit(most))
    return [_club(row) for row in rows]


async def lock(connection: AsyncConnection, club_id: str) -> None:
    """Until the transaction ends. Whatever changes a club's members takes this lock first."""
    await connection.execute(changing(club_id, used_at=clubs.c.used_at))


async def lock_and_use(connection: AsyncConnection, club_id: str, now: float) -> Club:
    """As `lock`, for what counts as a use of the club, and so puts off its pruning."""
    touch = update(clubs).where(clubs.c.id == club_id).values(used_at=now)
    row = (await connection.execute(touch.returning(clubs))).first()
    if row is None:
        raise UnknownClubError
    return _club(row)


def changing(club_id: str, **values: Any) -> Executable:
    return update(clubs).where(clubs.c.id == club_id).values(**values)


async def configure(
    database: Database, club: Club, options: Options, password_hash: str | None
) -> None:
    change = changing(club.id, options=codec.dumps(options), password_hash=password_hash)
    await database.execute(change)


async def begin_season(database: Database, club_id: str, now: float) -> None:
    async def work(connection: AsyncConnection) -> None:
        club = await lock_and_use(connection, club_id, now)
        played = club_results.c.club_id == club_id, club_results.c.season == club.season
        if not await connection.scalar(select(exists().where(*played))):
            raise NotNowError(N_("This season has no rounds yet, so it is as good as new."))
        await connection.execute(changing(club_id, season=club.season + 1))

    await database.write(work)


def disbanding(club_id: str) -> list[Executable]:
    return [delete(clubs).where(clubs.c.id == club_id), *remains_of([club_id])]


def remains_of(club_ids: Sequence[str]) -> list[Executable]:
    """What to delete after these clubs' own rows. Any club that is still there is left alone."""
    kept = select(clubs.c.id).where(clubs.c.id.in_(club_ids))

    def theirs(table: Table) -> ColumnElement[bool]:
        return table.c.club_id.in_(club_ids) & table.c.club_id.not_in(kept)

    held = select(tournaments.c.id).where(theirs(tournaments))
    return [
        delete(tournament_players).where(tournament_players.c.tournament_id.in_(held)),
        *(
            delete(it).where(theirs(it))
            for it in (tournaments, club_results, club_players, clubmates)
        ),
    ]


async def _one(database: Database, which: ColumnElement[bool]) -> Club | None:
    row = await database.row(select(clubs).where(which))
    return _club(row) if row else None


def _club(row: Row[Any]) -> Club:
    fields = {name: getattr(row, name) for name in Club._fields}
    return Club(**fields)._replace(options=codec.loads(row.options, Options))
