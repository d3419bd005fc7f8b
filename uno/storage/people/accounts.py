"""Accounts: a player with a password, who can sign in from anywhere."""

import hashlib
import unicodedata
from typing import NamedTuple

from sqlalchemy import Update, delete, exc, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.refusal import N_, NotAllowedError, NotNowError
from uno.storage.clubs import members
from uno.storage.daily import following
from uno.storage.database import Database
from uno.storage.people import levels, records, win_streaks
from uno.storage.people.players import Player, new_id, person_for, player_from, revoke
from uno.storage.schema import (
    PERSONAL,
    attempts,
    bans,
    meetings,
    players,
    recovery_codes,
    sessions,
)

_NAMESAKES_TRIED = 8


class Account(NamedTuple):
    player: Player
    username: str
    password_hash: str


class NameTakenError(NotNowError):
    def __init__(self) -> None:
        super().__init__(N_("That username is taken."))


class Switch(NamedTuple):
    """A browser changes session whenever it changes who it is, so an old cookie gains nothing."""

    old: str | None
    new: str
    now: float


def name_key(username: str) -> str:
    """The same whatever the letter case and stray spaces."""
    folded = unicodedata.normalize("NFKC", username).casefold().replace("\0", "")
    return " ".join(folded.split())


def sign_in_scope(username: str) -> str:
    """The key under which failed sign-ins count. Hashed, as a password may be typed as the name."""
    return f"sign-in:{hashlib.sha256(name_key(username).encode()).hexdigest()[:16]}:"


async def named(database: Database, typed: str) -> list[Account]:
    """Imported names may differ only by case, so there can be several: the closest first."""
    rows = await database.rows(select(players).where(players.c.name_key == name_key(typed)))
    closest = sorted(rows, key=lambda row: (row.name != typed, row.name.strip() != typed.strip()))
    return [
        Account(player_from(it), it.name, it.password_hash) for it in closest[:_NAMESAKES_TRIED]
    ]


async def by_id(database: Database, player_id: str) -> Account | None:
    query = select(players).where(players.c.id == player_id, players.c.password_hash.is_not(None))
    row = await database.row(query)
    return Account(player_from(row), row.name, row.password_hash) if row else None


async def former_ids(database: Database, player_id: str) -> list[str]:
    """The guests that this account used to be."""
    rows = await database.rows(select(players.c.id).where(players.c.merged_into == player_id))
    return [row.id for row in rows]


async def sign_up(
    database: Database, guest: Player | None, username: str, password_hash: str, switch: Switch
) -> Player:
    """A guest becomes the account, and so keeps their record."""
    key = name_key(username)
    values = {"name": username, "password_hash": password_hash, "name_key": key, "name_claim": key}

    async def work(connection: AsyncConnection) -> Player:
        player_id = guest.id if guest else ""
        if not (await connection.execute(_if_still_a_guest(player_id).values(values))).rowcount:
            player_id = new_id()
            await connection.execute(
                insert(players).values(id=player_id, created_at=switch.now, **values)
            )
        await _switch(connection, player_id, switch)
        made = await connection.execute(select(players).where(players.c.id == player_id))
        account = player_from(made.one())
        await members.follow_sign_in(connection, player_id, person_for(account))
        return account

    try:
        return await database.write(work)
    except exc.IntegrityError:
        raise NameTakenError from None


async def sign_in(
    database: Database, account: Account, guest: Player | None, new_hash: str | None, switch: Switch
) -> bool:
    """False if the password was changed, or the account deleted, while it was being checked."""

    async def work(connection: AsyncConnection) -> bool:
        player_id = account.player.id
        unchanged = update(players).where(
            players.c.id == player_id, players.c.password_hash == account.password_hash
        )
        kept = unchanged.values(password_hash=new_hash or account.password_hash)
        if not (await connection.execute(kept)).rowcount:
            return False
        if guest:
            await _merge_guest(database, connection, guest.id, account.player)
        await _switch(connection, player_id, switch)
        return True

    return await database.write(work)


async def sign_out(database: Database, session_id: str, now: float) -> None:
    await database.write(lambda connection: revoke(connection, sessions.c.id == session_id, now))


async def set_password(
    database: Database, account: Account, password_hash: str, now: float, keep_session: str = ""
) -> None:
    await database.write(
        lambda connection: replace_password(connection, account, password_hash, now, keep_session)
    )


async def replace_password(
    connection: AsyncConnection,
    account: Account,
    password_hash: str,
    now: float,
    keep_session: str = "",
) -> None:
    """Signs every other session out, and forgives the failed tries at the old password.

    The recovery code ends too, since whoever knew the old password could have made it.
    """
    player_id = account.player.id
    await connection.execute(delete(recovery_codes).where(recovery_codes.c.player_id == player_id))
    mine = update(players).where(players.c.id == player_id)
    await connection.execute(mine.values(password_hash=password_hash))
    # The owner may have taken the account back while this session's password was being checked.
    if await connection.scalar(select(sessions.c.revoked_at).where(sessions.c.id == keep_session)):
        raise NotAllowedError(N_("Sign in first."))
    others = (sessions.c.player_id == player_id) & (sessions.c.id != keep_session)
    await revoke(connection, others, now)
    failures = attempts.c.scope.startswith(sign_in_scope(account.username))
    await connection.execute(delete(attempts).where(failures))


async def delete_account(database: Database, player_id: str, now: float) -> None:
    """Reports and shutouts run their time, or deleting an account would wipe the slate clean."""
    theirs = (players.c.id == player_id) | (players.c.merged_into == player_id)

    async def work(connection: AsyncConnection) -> None:
        await revoke(connection, sessions.c.player_id == player_id, now)
        ids = (await connection.scalars(select(players.c.id).where(theirs))).all()
        for column in (*(it.c.player_id for it in (*PERSONAL, bans)), meetings.c.other_id):
            await connection.execute(delete(column.table).where(column.in_(ids)))
        await members.forget(connection, player_id)
        await connection.execute(delete(players).where(theirs))

    await database.write(work)


async def _merge_guest(
    database: Database, connection: AsyncConnection, guest: str, account: Player
) -> None:
    """Give the account all that was the guest's."""
    merging = _if_still_a_guest(guest).values(merged_into=account.id)
    if not (await connection.execute(merging)).rowcount:
        return
    await win_streaks.forget_if_countable(connection, guest)
    # Records go first. They read the guest's daily entries, and runs of wins are counted from them.
    await records.transfer(database, connection, guest, account.id)
    await levels.transfer(database, connection, guest, account.id)
    await win_streaks.transfer(database, connection, guest, account.id)
    await following.transfer(database, connection, guest, account.id)
    await members.follow_sign_in(connection, guest, person_for(account))


def _if_still_a_guest(player_id: str) -> Update:
    """Another tab may have signed up or in while this one's password was being hashed."""
    return update(players).where(
        players.c.id == player_id,
        players.c.password_hash.is_(None),
        players.c.merged_into.is_(None),
    )


async def _switch(connection: AsyncConnection, player_id: str, switch: Switch) -> None:
    if switch.old:
        await revoke(connection, sessions.c.id == switch.old, switch.now)
    session = {"id": switch.new, "player_id": player_id, "used_at": switch.now}
    await connection.execute(insert(sessions), session)
