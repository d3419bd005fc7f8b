"""An account's one recovery code.

A post that earns a code only orders it. The page that the post leads to then makes it and stores
its hash, so the code itself never has to be kept from one request to the next.
"""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.people import accounts
from uno.storage.people.accounts import Account
from uno.storage.people.players import player_from
from uno.storage.schema import players, recovery_codes, sessions

WAITING_SECONDS = 10 * 60
"""How long after it was ordered a code can be shown, since by then someone else may sit there."""


class Holder(NamedTuple):
    account: Account
    code_hash: str


async def order(database: Database, player_id: str, session_id: str, now: float) -> None:
    """End the account's code, and let this session be shown a new one, unless it was revoked."""
    fresh = {"code_hash": None, "made_at": now}
    row = database.upsert(recovery_codes).values(player_id=player_id, **fresh)

    async def work(connection: AsyncConnection) -> None:
        standing = update(sessions).where(_standing(player_id, session_id))
        if (await connection.execute(standing.values(used_at=now))).rowcount:
            await connection.execute(
                row.on_conflict_do_update(index_elements=["player_id"], set_=fresh)
            )

    await database.write(work)


async def is_waiting(database: Database, player_id: str, session_id: str, now: float) -> bool:
    query = select(recovery_codes.c.player_id).where(_waiting(player_id, session_id, now))
    return await database.row(query) is not None


async def fill(
    database: Database, player_id: str, session_id: str, code_hash: str, now: float
) -> bool:
    """Give the code that is waiting its hash. Of several requests, only one is told True."""
    waiting = update(recovery_codes).where(_waiting(player_id, session_id, now))

    async def work(connection: AsyncConnection) -> bool:
        return bool((await connection.execute(waiting.values(code_hash=code_hash))).rowcount)

    return await database.write(work)


async def has_code(database: Database, player_id: str) -> bool:
    query = select(recovery_codes.c.player_id).where(
        recovery_codes.c.player_id == player_id, recovery_codes.c.code_hash.is_not(None)
    )
    return await database.row(query) is not None


async def holders(database: Database, username: str) -> list[Holder]:
    """Imported names may differ only by case, so there can be several."""
    query = select(players, recovery_codes.c.code_hash).where(
        players.c.name_key == accounts.name_key(username),
        recovery_codes.c.player_id == players.c.id,
        recovery_codes.c.code_hash.is_not(None),
    )
    return [
        Holder(Account(player_from(row), row.name, row.password_hash), row.code_hash)
        for row in await database.rows(query)
    ]


async def spend(database: Database, holder: Holder, password_hash: str, now: float) -> bool:
    """Set the password and revoke every session. False if the code has gone meanwhile."""
    unspent = delete(recovery_codes).where(
        recovery_codes.c.player_id == holder.account.player.id,
        recovery_codes.c.code_hash == holder.code_hash,
    )

    async def work(connection: AsyncConnection) -> bool:
        if not (await connection.execute(unspent)).rowcount:
            return False
        await accounts.replace_password(connection, holder.account, password_hash, now)
        return True

    return await database.write(work)


def _standing(player_id: str, session_id: str) -> ColumnElement[bool]:
    theirs = (sessions.c.id == session_id) & (sessions.c.player_id == player_id)
    return theirs & sessions.c.revoked_at.is_(None)


def _waiting(player_id: str, session_id: str, now: float) -> ColumnElement[bool]:
    """Only for the session that gave the password, or a stolen cookie could fetch the code first.

    `order` marks that session with the code's own time, which ordinary use leaves for a day.
    """
    ordered_it = exists().where(
        _standing(player_id, session_id), sessions.c.used_at == recovery_codes.c.made_at
    )
    unshown = (recovery_codes.c.player_id == player_id) & recovery_codes.c.code_hash.is_(None)
    return unshown & (recovery_codes.c.made_at > now - WAITING_SECONDS) & ordered_it
