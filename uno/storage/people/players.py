"""Players and their sessions."""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage import notices
from uno.storage.database import Database
from uno.storage.moderation import bans
from uno.storage.schema import players, sessions
from uno.table import avatars
from uno.table.model import Person
from uno.table.naming.text import NAME_LENGTH, characters, clean

_USE_NOTED_EVERY = 24 * 60 * 60
_SESSIONS = (
    select(players, sessions.c.id.label("session"), sessions.c.used_at, sessions.c.revoked_at)
    .add_columns(bans.is_banned(bindparam("now")).label("banned"))
    .select_from(sessions.outerjoin(players, players.c.id == sessions.c.player_id))
    .where(sessions.c.id.in_(bindparam("ids", expanding=True)))
)


class Player(NamedTuple):
    id: str
    name: str
    avatar: str
    account: bool = False


class Session(NamedTuple):
    player: Player | None
    """None once the session has been revoked."""
    banned: bool = False


def new_id() -> str:
    return secrets.token_hex(8)


def player_from(row: Row[Any]) -> Player:
    """An imported name is stored as it was, for signing in, and is cleaned for showing."""
    avatar = row.avatar if row.avatar in avatars.AVATARS else avatars.unchosen(row.id)
    return Player(row.id, clean(row.name) or "?", avatar, row.password_hash is not None)


def person_for(player: Player) -> Person:
    """An imported account's name can be longer than a seat allows."""
    name = "".join(characters(player.name)[:NAME_LENGTH]).rstrip()
    return Person(player.id, name, player.account, player.avatar)


async def find_sessions(database: Database, ids: Sequence[str], now: float) -> dict[str, Session]:
    found, in_use = {}, []
    for row in await database.rows(_SESSIONS, {"ids": ids, "now": now}):
        standing = row.revoked_at is None and row.id is not None
        found[row.session] = Session(player_from(row) if standing else None, row.banned)
        if standing and now - row.used_at > _USE_NOTED_EVERY:
            in_use.append(row.session)
    if in_use:
        await database.execute(
            update(sessions).where(sessions.c.id.in_(in_use)).values(used_at=now)
        )
    return found


async def add_guest(
    database: Database, session_id: str, name: str, avatar: str, now: float
) -> Player:
    """Two requests from one new browser, such as a double tap, get the same guest."""

    async def work(connection: AsyncConnection) -> Player:
        player_id = new_id()
        fresh = database.upsert(sessions).values(id=session_id, player_id=player_id, used_at=now)
        kept = fresh.on_conflict_do_update(index_elements=["id"], set_={"used_at": now})
        holder = (await connection.execute(kept.returning(sessions.c.player_id))).scalar_one()
        if holder == player_id:
            await connection.execute(
                insert(players).values(id=holder, name=name, avatar=avatar, created_at=now)
            )
        return Player(holder, name, avatar)

    return await database.write(work)


async def rename_guest(database: Database, player_id: str, name: str) -> None:
    guest = update(players).where(players.c.id == player_id, players.c.password_hash.is_(None))
    await database.execute(guest.values(name=name))


async def set_avatar(database: Database, player_id: str, avatar: str) -> None:
    await database.execute(update(players).where(players.c.id == player_id).values(avatar=avatar))


async def revoke(connection: AsyncConnection, which: ColumnElement[bool], now: float) -> None:
    standing = update(sessions).where(which, sessions.c.revoked_at.is_(None))
    await connection.execute(standing.values(revoked_at=now))
    await notices.sessions_revoked(connection)


async def revoked_since(database: Database, since: float) -> set[str]:
    """With the sessions of anyone who was banned, since no cache may vouch for those either."""
    revoked = select(sessions.c.id).where(sessions.c.revoked_at > since)
    rows = await database.rows(revoked.union_all(bans.sessions_banned_since(since)))
    return {row.id for row in rows}
