"""Found a club, and hand it on."""

from sqlalchemy import exc, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.clubs import addresses
from uno.clubs.model import MOST_FOUNDED, Club, Clubmate
from uno.engine.refusal import N_, NotNowError
from uno.storage import codec
from uno.storage.clubs import members, rows
from uno.storage.database import Database
from uno.storage.schema import clubmates, clubs, players
from uno.table.model import Person


async def found(database: Database, club: Club, founder: Person, now: float) -> None:
    async def work(connection: AsyncConnection) -> None:
        stored = {"options": codec.dumps(club.options), "address_key": addresses.key(club.address)}
        await connection.execute(insert(clubs), club._asdict() | stored | {"used_at": now})
        await _require_within_limit(connection, founder.player)
        await members.add(connection, club.id, founder, now)

    try:
        await database.write(work)
    except exc.IntegrityError:
        raise NotNowError(N_("Another club has that address.")) from None


async def hand_on(database: Database, club_id: str, heir: Clubmate) -> None:
    async def work(connection: AsyncConnection) -> None:
        await rows.lock(connection, club_id)
        theirs = clubmates.c.id == heir.id, players.c.password_hash.is_not(None)
        account = await connection.scalar(members.heirs_query(club_id).where(*theirs))
        if account is None:
            raise NotNowError(N_("Only a member with an account can take the club on."))
        await connection.execute(rows.changing(club_id, founder=account))
        await _require_within_limit(connection, account)

    await database.write(work)


async def _require_within_limit(connection: AsyncConnection, account: str) -> None:
    held = await connection.execute(select(func.count()).where(clubs.c.founder == account))
    if held.scalar_one() > MOST_FOUNDED:
        raise NotNowError(N_("One account can run at most %(most)d clubs."), most=MOST_FOUNDED)
