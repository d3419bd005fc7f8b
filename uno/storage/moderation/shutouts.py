"""Keep someone who was removed or banned from coming straight back as a new player.

A signature stands for an address and a kind of browser. Many people can share one, so a shutout
is short, and holds only against players who are newer than it.
"""

from collections.abc import Sequence

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.schema import players, shutouts, sightings

SITE = "site"
"""The scope of a ban's shutout. A removal's is the id of the table or the club."""
SITE_SECONDS = 24 * 60 * 60
CLUB_SECONDS = 24 * 60 * 60
TABLE_SECONDS = 30 * 60
SIGHTING_SECONDS = 30 * 24 * 60 * 60
"""How long a player's last signature is kept."""


async def note_sighting(database: Database, player_id: str, signature: str, now: float) -> None:
    seen = {"signature": signature, "at": now}
    fresh = database.upsert(sightings).values(player_id=player_id, **seen)
    await database.execute(fresh.on_conflict_do_update(index_elements=["player_id"], set_=seen))


async def add(
    connection: AsyncConnection, scope: str, player_ids: Sequence[str], now: float, until: float
) -> None:
    """Shut out the signatures that these players were last seen with."""
    await lift(connection, scope, player_ids)
    last_seen = select(sightings.c["player_id", "signature"])
    for row in await connection.execute(last_seen.where(sightings.c.player_id.in_(player_ids))):
        await connection.execute(
            insert(shutouts).values(scope=scope, at=now, until=until, **row._mapping)
        )


async def lift(connection: AsyncConnection, scope: str, player_ids: Sequence[str]) -> None:
    theirs = shutouts.c.scope == scope, shutouts.c.player_id.in_(player_ids)
    await connection.execute(delete(shutouts).where(*theirs))


async def ends_at(
    database: Database, scopes: Sequence[str], signature: str, player_id: str | None, now: float
) -> float | None:
    """When this player, or a visitor who is no player yet, is let in. None if they are now."""
    query = select(func.max(shutouts.c.until)).where(
        shutouts.c.scope.in_(scopes), shutouts.c.signature == signature, shutouts.c.until > now
    )
    if player_id:
        created_at = select(players.c.created_at).where(players.c.id == player_id)
        query = query.where(shutouts.c.at < created_at.scalar_subquery())
    (row,) = await database.rows(query)
    return None if row[0] is None else float(row[0])
