"""Which accounts may use the operator's page."""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.moderation.bans import is_banned
from uno.storage.schema import operators, players


async def is_operator(database: Database, player_id: str, now: float) -> bool:
    """Never cached, so that taking the role back, or a ban, holds from the next request."""
    granted = select(players.c.id).join(operators, operators.c.player_id == players.c.id)
    return await database.row(granted.where(players.c.id == player_id, ~is_banned(now))) is not None


async def names(database: Database) -> list[str]:
    granted = select(players.c.name).join(operators, operators.c.player_id == players.c.id)
    return [row.name for row in await database.rows(granted.order_by(operators.c.granted_at))]


async def grant(
    database: Database, connection: AsyncConnection, player_id: str, now: float
) -> bool:
    """False if they had the role already."""
    row = database.upsert(operators).values(player_id=player_id, granted_at=now)
    return bool((await connection.execute(row.on_conflict_do_nothing())).rowcount)


async def revoke(connection: AsyncConnection, player_id: str) -> bool:
    """False if they did not have the role."""
    theirs = delete(operators).where(operators.c.player_id == player_id)
    return bool((await connection.execute(theirs)).rowcount)
