"""Bans. One on a guest holds for the account that the guest signs in to, before or afterwards."""

from sqlalchemy import delete, insert, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.refusal import N_, NotFoundError
from uno.storage import notices
from uno.storage.moderation import shutouts
from uno.storage.schema import bans, players


async def ban(
    connection: AsyncConnection, player_id: str, reason: str, now: float, until: float | None
) -> None:
    """Takes the place of any earlier ban, and shuts out their signature too."""
    named = await connection.scalar(select(players.c.name).where(players.c.id == player_id))
    if named is None:
        raise NotFoundError(N_("There is no such player."))
    await unban(connection, player_id)
    row = {"player_id": player_id, "name": named, "reason": reason, "at": now, "until": until}
    await connection.execute(insert(bans), row)
    ends = min(now + shutouts.SITE_SECONDS, float("inf") if until is None else until)
    await shutouts.add(connection, shutouts.SITE, await _ids_of(connection, player_id), now, ends)
    await notices.sessions_revoked(connection)


async def unban(connection: AsyncConnection, player_id: str) -> bool:
    """False if they were not banned."""
    ids = await _ids_of(connection, player_id)
    await shutouts.lift(connection, shutouts.SITE, ids)
    return bool((await connection.execute(delete(bans).where(bans.c.player_id.in_(ids)))).rowcount)


async def _ids_of(connection: AsyncConnection, player_id: str) -> list[str]:
    """Every id of one person: an account, and the guests that signed in to it."""
    merged_into = select(players.c.merged_into).where(players.c.id == player_id)
    present = await connection.scalar(merged_into) or player_id
    theirs = or_(players.c.id == present, players.c.merged_into == present)
    return list({player_id, *await connection.scalars(select(players.c.id).where(theirs))})
