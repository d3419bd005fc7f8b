"""A club's members, and which players they are. A name never says who someone is."""

import secrets
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Executable, Row, Select, delete, exists, insert, select, update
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


def heirs_query(club_id: str) -> Select[Any]:
    """Each member's players: the accounts first, and then the longest-standing."""
    joined = _WITH_PLAYERS.join(players, players.c.id == club_players.c.player_id)
    query = select(players.c.id).select_from(joined).where(players.c.merged_into.is_(None))
    query = query.where(clubmates.c.club_id == club_id, clubmates.c.belonging == Belonging.IN.value)
    is_guest = players.c.password_hash.is_(None)
    return query.order_by(is_guest, clubmates.c.joined_at, players.c.name != clubmates.c.name)


async def enrol(
    database: Database, club_id: str, person: Person, now: float, *, rename: bool
) -> Clubmate:
    """Make them a member, or bring their face up to date. Their password has been checked."""

    async def work(connection: AsyncConnection) -> Clubmate:
        await rows.lock_and_use(connection, club_id, now)
        member = await _who_is(connection, club_id, person.player)
        if member and member.belonging is Belonging.REMOVED:
            raise NotAllowedError(REMOVED)
        if member is None:
            return await add(connection, club_id, person, now)
        member = member._replace(avatar=person.avatar, belonging=Belonging.IN)
        if rename and not member.account:
            member = member._replace(
                name=await _free_name(connection, club_id, person.name, member)
            )
        await connection.execute(_saving(member))
        return member

    return await database.write(work)


async def add(connection: AsyncConnection, club_id: str, person: Person, now: float) -> Clubmate:
    name = await _name_to_join_under(connection, club_id, person.name)
    member = Clubmate(secrets.token_hex(8), name, person.avatar, person.account)
    await connection.execute(
        insert(clubmates), _columns(member) | {"club_id": club_id, "joined_at": now}
    )
    await _link(connection, club_id, person.player, member)
    return member


async def set_belonging(
    database: Database, club_id: str, member: Clubmate, belonging: Belonging
) -> None:
    """For leaving and removal. Only `readmit` undoes a removal."""
    unless_removed = update(clubmates).where(
        clubmates.c.id == member.id, clubmates.c.belonging != Belonging.REMOVED.value
    )

    async def work(connection: AsyncConnection) -> None:
        await rows.lock(connection, club_id)
        await connection.execute(unless_removed.values(belonging=belonging.value))

    await database.write(work)


async def readmit(database: Database, club_id: str, member: Clubmate) -> None:
    """Someone else may have taken their name, or the last place, meanwhile."""

    async def work(connection: AsyncConnection) -> None:
        await rows.lock(connection, club_id)
        for it in await _everyone(connection, club_id):
            if it.id == member.id and not _is_listed(it):
                name = await _name_to_join_under(connection, club_id, it.name)
                await connection.execute(_saving(it._replace(name=name, belonging=Belonging.IN)))

    await database.write(work)


async def join_names(
    database: Database, club_id: str, extra: Clubmate, kept: Clubmate, now: float
) -> None:
    async def work(connection: AsyncConnection) -> None:
        await rows.lock_and_use(connection, club_id, now)
        listed = {it.id: it for it in await _everyone(connection, club_id) if _is_listed(it)}
        if extra.id not in listed or kept.id not in listed:
            raise NotNowError(NO_SUCH_MEMBER)
        await _merge(connection, listed[extra.id], listed[kept.id])

    await database.write(work)


async def add_device(database: Database, club_id: str, player: str, same_as: str) -> None:
    """A guest has moved their seat to a browser that was no member."""

    async def work(connection: AsyncConnection) -> None:
        await rows.lock(connection, club_id)
        member = await _who_is(connection, club_id, same_as)
        if member and not await _who_is(connection, club_id, player):
            await _link(connection, club_id, player, member)

    await database.write(work)


async def follow_sign_in(connection: AsyncConnection, guest: str, account: Person) -> None:
    """A guest who signs up or in keeps their place in every club, and their history."""
    await connection.execute(
        update(clubs).where(clubs.c.founder == guest).values(founder=account.player)
    )
    for row in await _locked_memberships(connection, guest):
        was = _clubmate(row)
        member = await _who_is(connection, row.club_id, account.player)
        if member is None:
            member = was
            await _link(connection, row.club_id, account.player, was)
        elif member.id != was.id:
            if not (_is_listed(was) and _is_listed(member)):
                continue
            member = await _merge(connection, was, member)
        name = await _free_name(connection, row.club_id, account.name, member)
        await connection.execute(
            _saving(member._replace(name=name, avatar=account.avatar, account=True))
        )


async def rename(connection: AsyncConnection, player: str, name: str) -> None:
    """In each of their clubs."""
    for row in await _locked_memberships(connection, player):
        member = _clubmate(row)
        free = await _free_name(connection, row.club_id, name, member)
        await connection.execute(_saving(member._replace(name=free)))


async def forget(connection: AsyncConnection, account: str) -> None:
    """Erase a deleted account. Each of its clubs passes to a member, or goes if none is left."""
    for row in await _locked_memberships(connection, account):
        for column in (club_results.c.clubmate_id, club_players.c.clubmate_id, clubmates.c.id):
            await connection.execute(delete(column.table).where(column == row.id))
    for club_id in (
        await connection.scalars(select(clubs.c.id).where(clubs.c.founder == account))
    ).all():
        heir = await connection.scalar(heirs_query(club_id))
        for it in [rows.changing(club_id, founder=heir)] if heir else rows.disbanding(club_id):
            await connection.execute(it)


async def _merge(connection: AsyncConnection, extra: Clubmate, kept: Clubmate) -> Clubmate:
    """Of a round that both played, the better result counts."""
    other = club_results.alias()
    for loser, winner in ((extra, kept), (kept, extra)):
        outdone = exists().where(
            other.c.club_id == club_results.c.club_id,
            other.c.round == club_results.c.round,
            other.c.clubmate_id == winner.id,
            other.c.place <= club_results.c.place,
        )
        await connection.execute(
            delete(club_results).where(club_results.c.clubmate_id == loser.id, outdone)
        )
    for it in (club_results, club_players):
        moved = update(it).where(it.c.clubmate_id == extra.id).values(clubmate_id=kept.id)
        await connection.execute(moved)
    await connection.execute(delete(clubmates).where(clubmates.c.id == extra.id))
    belonging = Belonging.IN if extra.belonging is Belonging.IN else kept.belonging
    kept = kept._replace(account=kept.account or extra.account, belonging=belonging)
    await connection.execute(_saving(kept))
    return kept


async def _name_to_join_under(connection: AsyncConnection, club_id: str, name: str) -> str:
    """For someone who is new or was removed. Raises `NotNowError` if the club is full."""
    taken = [it.name for it in await _everyone(connection, club_id) if _is_listed(it)]
    if len(taken) >= MOST_MEMBERS:
        raise NotNowError(N_("This club is full, with %(most)d members."), most=MOST_MEMBERS)
    return names.distinct(name, taken)


async def _free_name(connection: AsyncConnection, club_id: str, name: str, member: Clubmate) -> str:
    others = (it for it in await _everyone(connection, club_id) if it.id != member.id)
    return names.distinct(name, (it.name for it in others if _is_listed(it)))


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


async def _locked_memberships(connection: AsyncConnection, player: str) -> Sequence[Row[Any]]:
    """The clubs are locked in order of id, so that two of these cannot deadlock."""
    theirs = select(club_players.c.club_id).where(club_players.c.player_id == player)
    for club_id in sorted(await connection.scalars(theirs)):
        await rows.lock(connection, club_id)
    return (await connection.execute(_memberships(player))).all()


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
