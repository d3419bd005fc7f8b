"""Keep someone who was removed or banned from coming straight back as a new player.

A signature stands for an address and a browser. Many people can share one, so a shutout is
short, and holds only against players who are newer than it.
"""

from collections.abc import Sequence

from sqlalchemy import Select, delete, or_, select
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
_SIGHTING_RENEWED_SECONDS = 24 * 60 * 60


async def note_sighting(database: Database, player_id: str, signature: str, now: float) -> None:
    seen = {"signature": signature, "at": now}
    is_news = or_(
        sightings.c.signature != signature, sightings.c.at < now - _SIGHTING_RENEWED_SECONDS
    )
    fresh = database.upsert(sightings).values(player_id=player_id, **seen)
    await database.execute(
        fresh.on_conflict_do_update(index_elements=["player_id"], set_=seen, where=is_news)
    )


async def add(
    database: Database,
    connection: AsyncConnection,
    scope: str,
    player_ids: Sequence[str],
    now: float,
    until: float,
    sparing: str = "",
) -> None:
    """Shut out the signatures that these players were last seen with, other than `sparing`."""
    last_seen = select(sightings.c.player_id, sightings.c.signature).where(
        sightings.c.player_id.in_(_with_former_ids(player_ids)), sightings.c.signature != sparing
    )
    times = {"at": now, "until": until}
    for player_id, signature in await connection.execute(last_seen):
        row = {"scope": scope, "signature": signature, "player_id": player_id}
        fresh = database.upsert(shutouts).values(**row, **times)
        await connection.execute(fresh.on_conflict_do_update(index_elements=list(row), set_=times))


async def lift(connection: AsyncConnection, scope: str, player_ids: Sequence[str]) -> None:
    whose = shutouts.c.player_id
    theirs = or_(whose.in_(player_ids), whose.in_(_with_former_ids(player_ids)))
    await connection.execute(delete(shutouts).where(shutouts.c.scope == scope, theirs))


async def scopes_against(
    database: Database, scopes: Sequence[str], signature: str, player_id: str | None, now: float
) -> set[str]:
    """Those that are shut to this player, or to a visitor who is no player yet."""
    query = select(shutouts.c.scope).where(
        shutouts.c.scope.in_(scopes), shutouts.c.signature == signature, shutouts.c.until > now
    )
    if player_id:
        created_at = select(players.c.created_at).where(players.c.id == player_id)
        query = query.where(shutouts.c.at < created_at.scalar_subquery())
    return {row.scope for row in await database.rows(query)}


def _with_former_ids(player_ids: Sequence[str]) -> Select[tuple[str]]:
    """An account may last have been seen as the guest who signed in to it."""
    theirs = or_(players.c.id.in_(player_ids), players.c.merged_into.in_(player_ids))
    return select(players.c.id).where(theirs)
