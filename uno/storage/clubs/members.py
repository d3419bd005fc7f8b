"""A club's members, and which players they are. A name never says who someone is."""

import secrets
from typing import Any

from sqlalchemy import Executable, Row, Select, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.clubs.model import MOST_MEMBERS, Belonging, Clubmate
from uno.engine.refusal import N_, NotAllowedError, NotNowError
from uno.storage.clubs import rows
from uno.storage.database import Database
from uno.storage.schema import club_players, club_results, clubmates, clubs, players
from uno.table.model import Person
from uno.table.naming import names

REMOVED = N_("You have been removed from this club.")
NO_SUCH_MEMBER = N_("That is not a member of this club.")

_WITH_PLAYERS = clubmates.join(club_players, club_players.c.clubmate_id == clubmates.c.id)


async def everyone(database: Database, club_id: str) -> list[Clubmate]:
    """In the order that they came, with those who have left or been removed."""
    return await database.read(lambda connection: _everyone(connection, club_id))


async def who_is(database: Database, club_id: str, player: str) -> Clubmate | None:
    return await database.read(lambda connection: _who_is(connection, club_id, player))


async def players_of(database: Database, member: Clubmate) -> list[str]:
    query = select(club_players.c.player_id).where(club_players.c.clubmate_id == member.id)
    return [row.player_id for row in await database.rows(query)]


def accounts_query(club_id: str, member_id: str | None = None) -> Select[Any]:
    """The accounts in the club, or those of one member, the longest-standing first."""
    joined = _WITH_PLAYERS.join(players, players.c.id == club_players.c.player_id)
    query = select(players.c.id).select_from(joined).where(players.c.password_hash.is_not(None))
    query = query.where(clubmates.c.club_id == club_id, clubmates.c.belonging == Belonging.IN.value)
    if member_id:
        query = query.where(clubmates.c.id == member_id)
    return query.order_by(clubmates.c.joined_at, players.c.name != clubmates.c.name)


async def enrol(
    database: Database, club_id: str, person: Person, now: float, *, rename: bool
) -> Clubmate:
    """Make them a member, or bring their face up to date. Their password has been checked."""

    async def work(connection: AsyncConnection) -> Clubmate:
        club = await rows.lock(connection, club_id, now)
        member = await _who_is(connection, club_id, person.player)
        if member and member.belonging is Belonging.REMOVED:
            raise NotAllowedError(REMOVED)
        if club.founder is None and person.account:
            await connection.execute(rows.changing(club_id, founder=person.player))
        if member is None:
            return await add(connection, club_id, person, now)
        member = member._replace(avatar=person.avatar, belonging=Belonging.IN)
        if rename and not member.account:
            member = member._replace(name=await _free_name(connection, club_id, person, member))
        await connection.execute(_saving(member))
        return member

    return await database.write(work)


async def add(connection: AsyncConnection, club_id: str, person: Person, now: float) -> Clubmate:
    others = [it for it in await _everyone(connection, club_id) if _is_listed(it)]
    if len(others) >= MOST_MEMBERS:
        raise NotNowError(N_("This club is full, with %(most)d members."), most=MOST_MEMBERS)
    name = names.distinct(person.name, (it.name for it in others))
    member = Clubmate(secrets.token_hex(8), name, person.avatar, person.account)
    await connection.execute(
        insert(clubmates), _columns(member) | {"club_id": club_id, "joined_at": now}
    )
    await _link(connection, club_id, person.player, member)
    return member


async def set_belonging(database: Database, member: Clubmate, belonging: Belonging) -> None:
    await database.execute(_saving(member._replace(belonging=belonging)))


async def join_names(
    database: Database, club_id: str, extra: Clubmate, kept: Clubmate, now: float
) -> None:
    async def work(connection: AsyncConnection) -> None:
        await rows.lock(connection, club_id, now)
        if not {extra.id, kept.id} <= {it.id for it in await _everyone(connection, club_id)}:
            raise NotNowError(NO_SUCH_MEMBER)
        await _merge(connection, extra, kept)

    await database.write(work)


async def add_device(database: Database, club_id: str, player: str, same_as: str) -> None:
    """A guest has moved their seat to a browser that was no member."""

    async def work(connection: AsyncConnection) -> None:
        member = await _who_is(connection, club_id, same_as)
        if member and not await _who_is(connection, club_id, player):
            await _link(connection, club_id, player, member)

    await database.write(work)


async def follow_sign_in(connection: AsyncConnection, guest: str, account: Person) -> None:
    """A guest who signs up or in keeps their place in every club, and their history."""
    for row in (await connection.execute(_memberships(guest))).all():
        was = _clubmate(row)
        member = await _who_is(connection, row.club_id, account.player)
        if member is None:
            member = was
            await _link(connection, row.club_id, account.player, was)
        elif member.id != was.id:
            if not (_is_listed(was) and _is_listed(member)):
                continue
            member = await _merge(connection, was, member)
        name = await _free_name(connection, row.club_id, account, member)
        await connection.execute(
            _saving(member._replace(name=name, avatar=account.avatar, account=True))
        )


async def forget(connection: AsyncConnection, account: str) -> None:
    """Erase a deleted account. Each of its clubs passes to the longest-standing account there."""
    for row in (await connection.execute(_memberships(account))).all():
        for column in (club_results.c.clubmate_id, club_players.c.clubmate_id, clubmates.c.id):
            await connection.execute(delete(column.table).where(column == row.id))
    for club_id in (
        await connection.scalars(select(clubs.c.id).where(clubs.c.founder == account))
    ).all():
        heir = await connection.scalar(accounts_query(club_id))
        await connection.execute(rows.changing(club_id, founder=heir))


async def _merge(connection: AsyncConnection, extra: Clubmate, kept: Clubmate) -> Clubmate:
    """Of a round that both played, the result of the name that is kept counts."""
    own = club_results.alias()
    played_too = club_results.c.round.in_(select(own.c.round).where(own.c.clubmate_id == kept.id))
    await connection.execute(
        delete(club_results).where(club_results.c.clubmate_id == extra.id, played_too)
    )
    for it in (club_results, club_players):
        moved = update(it).where(it.c.clubmate_id == extra.id).values(clubmate_id=kept.id)
        await connection.execute(moved)
    await connection.execute(delete(clubmates).where(clubmates.c.id == extra.id))
    belonging = Belonging.IN if extra.belonging is Belonging.IN else kept.belonging
    kept = kept._replace(account=kept.account or extra.account, belonging=belonging)
    await connection.execute(_saving(kept))
    return kept


async def _free_name(
    connection: AsyncConnection, club_id: str, person: Person, member: Clubmate
) -> str:
    others = (it for it in await _everyone(connection, club_id) if it.id != member.id)
    return names.distinct(person.name, (it.name for it in others if _is_listed(it)))


async def _everyone(connection: AsyncConnection, club_id: str) -> list[Clubmate]:
    query = select(clubmates).where(clubmates.c.club_id == club_id)
    found = await connection.execute(query.order_by(clubmates.c.joined_at, clubmates.c.name))
    return [_clubmate(row) for row in found]


async def _who_is(connection: AsyncConnection, club_id: str, player: str) -> Clubmate | None:
    found = await connection.execute(_memberships(player).where(club_players.c.club_id == club_id))
    return _clubmate(row) if (row := found.first()) else None


async def _link(connection: AsyncConnection, club_id: str, player: str, member: Clubmate) -> None:
    row = {"club_id": club_id, "player_id": player, "clubmate_id": member.id}
    await connection.execute(insert(club_players), row)


def _memberships(player: str) -> Select[Any]:
    return select(clubmates).select_from(_WITH_PLAYERS).where(club_players.c.player_id == player)


def _is_listed(member: Clubmate) -> bool:
    return member.belonging is not Belonging.REMOVED


def _saving(member: Clubmate) -> Executable:
    return update(clubmates).where(clubmates.c.id == member.id).values(_columns(member))


def _columns(member: Clubmate) -> dict[str, Any]:
    return member._asdict() | {"belonging": member.belonging.value}


def _clubmate(row: Row[Any]) -> Clubmate:
    return Clubmate(row.id, row.name, row.avatar, row.account, Belonging(row.belonging))
