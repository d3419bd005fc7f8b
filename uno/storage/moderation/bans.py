"""Bans. One on a guest holds for the account that the guest signs in to, before or afterwards."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, delete, exists, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.refusal import N_, NotFoundError
from uno.storage import notices
from uno.storage.database import Database
from uno.storage.moderation import shutouts
from uno.storage.schema import bans, players, sessions


class Ban(NamedTuple):
    reason: str
    until: float | None


async def ban(
    database: Database,
    connection: AsyncConnection,
    player_id: str,
    reason: str,
    now: float,
    until: float | None,
) -> None:
    """Takes the place of any earlier ban, and shuts out their signature too."""
    named = await connection.scalar(select(players.c.name).where(players.c.id == player_id))
    if named is None:
        raise NotFoundError(N_("There is no such player."))
    await unban(connection, player_id)
    terms = {"name": named, "reason": reason, "at": now, "until": until}
    fresh = database.upsert(bans).values(player_id=player_id, **terms)
    await connection.execute(fresh.on_conflict_do_update(index_elements=["player_id"], set_=terms))
    ends = min(now + shutouts.SITE_SECONDS, float("inf") if until is None else until)
    ids = await _ids_of(connection, player_id)
    await shutouts.add(database, connection, shutouts.SITE, ids, now, ends)
    await notices.sessions_revoked(connection)


async def unban(connection: AsyncConnection, player_id: str) -> bool:
    """False if they were not banned."""
    ids = await _ids_of(connection, player_id)
    await shutouts.lift(connection, shutouts.SITE, ids)
    return bool((await connection.execute(delete(bans).where(bans.c.player_id.in_(ids)))).rowcount)


async def in_force(database: Database, player_id: str, now: float) -> Ban | None:
    """Of several, the one that lasts longest."""
    guests = select(players.c.id).where(players.c.merged_into == player_id)
    theirs = or_(bans.c.player_id == player_id, bans.c.player_id.in_(guests))
    query = select(bans.c.reason, bans.c.until).where(theirs, lasts_past(now))
    row = await database.row(query.order_by(bans.c.until.desc().nulls_first()))
    return Ban(row.reason, row.until) if row else None


def is_banned(now: float | ColumnElement[float]) -> ColumnElement[bool]:
    """A column for a query of `players`."""
    guest = players.alias()
    own = exists().where(bans.c.player_id == players.c.id, lasts_past(now))
    as_a_guest = exists().where(
        guest.c.merged_into == players.c.id, bans.c.player_id == guest.c.id, lasts_past(now)
    )
    return own | as_a_guest


def banned_players(now: float) -> Select[tuple[str]]:
    """Their ids. For a banned guest who has signed in, it is the account's."""
    return (
        select(func.coalesce(players.c.merged_into, players.c.id))
        .join_from(bans, players, players.c.id == bans.c.player_id)
        .where(lasts_past(now))
    )


def sessions_banned_since(since: float) -> Select[tuple[str]]:
    """With those of an account that a banned guest has just signed in to."""
    signed_in = select(sessions.c.player_id).where(sessions.c.revoked_at > since)
    banned = banned_players(since).where(or_(bans.c.at > since, bans.c.player_id.in_(signed_in)))
    theirs = sessions.alias()
    return select(theirs.c.id).where(theirs.c.player_id.in_(banned))


def lasts_past(time: float | ColumnElement[float]) -> ColumnElement[bool]:
    return or_(bans.c.until.is_(None), bans.c.until > time)


async def _ids_of(connection: AsyncConnection, player_id: str) -> list[str]:
    """Every id of one person: an account, and the guests that signed in to it."""
    merged_into = select(players.c.merged_into).where(players.c.id == player_id)
    present = await connection.scalar(merged_into) or player_id
    theirs = or_(players.c.id == present, players.c.merged_into == present)
    return list({player_id, *await connection.scalars(select(players.c.id).where(theirs))})
