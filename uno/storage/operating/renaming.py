"""Change a player's stored name: on the boards, for signing in, and in their clubs."""

from sqlalchemy import exc, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.people.accounts import NameTakenError, name_key
from uno.storage.people.players import Player
from uno.storage.schema import club_players, clubmates, players
from uno.table.naming import names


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
    await _rename_in_clubs(connection, player.id, name)


async def _rename_in_clubs(connection: AsyncConnection, player_id: str, name: str) -> None:
    memberships = select(club_players).where(club_players.c.player_id == player_id)
    for row in (await connection.execute(memberships)).all():
        this_member = clubmates.c.id == row.clubmate_id
        others = select(clubmates.c.name).where(clubmates.c.club_id == row.club_id, ~this_member)
        free = names.distinct(name, await connection.scalars(others))
        await connection.execute(update(clubmates).where(this_member).values(name=free))
