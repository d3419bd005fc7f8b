"""Players as an operator sees them: finding one, and listing those who are banned."""

from typing import Any, NamedTuple

from sqlalchemy import Row, Select, func, or_, select

from uno.storage.database import Database
from uno.storage.moderation.bans import is_banned, lasts_past
from uno.storage.operating.paging import Page, read_page
from uno.storage.people.accounts import name_key
from uno.storage.people.players import Player, player_from
from uno.storage.schema import attendance, bans, players
from uno.table.naming.text import clean

_LONGEST_SEARCH = 256


class Found(NamedTuple):
    player: Player
    created_at: float
    tables: int
    """How many they have a place at."""
    banned: bool


class ListedBan(NamedTuple):
    player_id: str
    name: str
    reason: str
    at: float
    until: float | None


async def by_id(database: Database, player_id: str, now: float) -> Found | None:
    """For a guest who has since signed in, it is their account."""
    player_id = _searchable(player_id)
    account = players.alias()
    became = select(account.c.merged_into).where(account.c.id == player_id).scalar_subquery()
    row = await database.row(_players(now).where(players.c.id == func.coalesce(became, player_id)))
    return _found(row) if row else None


async def named(database: Database, typed: str, now: float) -> list[Found]:
    """Those with exactly this name, whatever its letter case."""
    name = _searchable(typed)
    same = or_(players.c.name_key == name_key(name), func.lower(players.c.name) == func.lower(name))
    query = _players(now).where(same).order_by(players.c.created_at.desc())
    return (await read_page(database, query, 1, _found)).items


async def search(database: Database, typed: str, now: float, page: int) -> Page[Found]:
    """By id or by part of a name, those at a table first. With nothing typed, whoever is here."""
    if part := _searchable(typed):
        wanted = or_(
            players.c.id == part,
            players.c.name.icontains(part, autoescape=True),
            players.c.name_key.contains(name_key(part), autoescape=True),
        )
    else:
        wanted = players.c.id.in_(select(attendance.c.player_id).where(attendance.c.until > now))
    query = _players(now).where(wanted)
    order = query.selected_columns.places.desc(), players.c.created_at.desc(), players.c.id
    return await read_page(database, query.order_by(*order), page, _found)


async def banned(database: Database, now: float, page: int) -> Page[ListedBan]:
    """The latest first."""
    query = select(*bans.c[ListedBan._fields]).where(lasts_past(now))
    query = query.order_by(bans.c.at.desc(), bans.c.player_id)
    return await read_page(database, query, page, ListedBan._make)


async def ban_of(database: Database, player_id: str) -> ListedBan | None:
    """It outlasts the player's own row, as when a guest is pruned."""
    theirs = bans.c.player_id == _searchable(player_id)
    row = await database.row(select(*bans.c[ListedBan._fields]).where(theirs))
    return ListedBan._make(row) if row else None


def _searchable(typed: str) -> str:
    return clean(typed[:_LONGEST_SEARCH])


def _players(now: float) -> Select[Any]:
    places = select(func.count()).where(attendance.c.player_id == players.c.id).scalar_subquery()
    query = select(players, places.label("places"), is_banned(now).label("banned"))
    return query.where(players.c.merged_into.is_(None))


def _found(row: Row[Any]) -> Found:
    return Found(player_from(row), row.created_at, row.places, row.banned)
