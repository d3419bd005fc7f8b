"""Change a player's stored name: on the boards, for signing in, and in their clubs."""

from sqlalchemy import exc, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.clubs import members
from uno.storage.people.accounts import NameTakenError, name_key
from uno.storage.people.players import Player
from uno.storage.schema import players


async def rename(connection: AsyncConnection, player: Player, name: str) -> None:
    """Raises `NameTakenError` if an account would get the name of another."""
    values = {"name": name}
    if player.account:
        key = name_key(name)
        namesake = select(players.c.id).where(players.c.name_key == key, players.c.id != player.id)
        if await connection.scalar(namesake):
            raise NameTakenError
        values |= {"name_key": key, "name_claim": key}
    try:
        await connection.execute(update(players).where(players.c.id == player.id).values(values))
    except exc.IntegrityError:
        raise NameTakenError from None
    await members.rename(connection, player.id, name)
