"""Every open table, as an operator may see it."""

from typing import Any, NamedTuple

from sqlalchemy import Row, exists, func, select

from uno.engine.rules import Mode
from uno.storage.codec import UnreadableError
from uno.storage.database import Database
from uno.storage.operating.paging import Page, read_page
from uno.storage.schema import attendance, tables
from uno.storage.tables import read_row
from uno.table.model import Status, Table
from uno.table.naming.codes import readings

_IS_OPEN = tables.c.closed_at.is_(None)
_OPEN = select(*tables.c["id", "code", "version", "format", "snapshot"]).where(_IS_OPEN)


class Sitter(NamedTuple):
    player_id: str
    name: str
    account: bool
    away: bool


class Outline(NamedTuple):
    """All that leaves this module of a snapshot: no card, seed, key, password or chat line."""

    mode: Mode
    title: str
    status: Status
    private: bool
    play_now: bool
    people: tuple[Sitter, ...]
    bots: int


class OpenTable(NamedTuple):
    id: str
    code: str
    outline: Outline | None
    """None if this build cannot read it."""


async def count(database: Database) -> int:
    (row,) = await database.rows(select(func.count()).where(_IS_OPEN))
    return int(row[0])


async def listed(database: Database, now: float, page: int) -> Page[OpenTable]:
    """Those with someone present first, and then by their last change."""
    attended = exists().where(attendance.c.table_id == tables.c.id, attendance.c.until > now)
    order = attended.desc(), tables.c.changed_at.desc().nulls_last(), tables.c.id
    return await read_page(database, _OPEN.order_by(*order), page, _open_table)


async def find(database: Database, code_or_link: str) -> OpenTable | None:
    for code in readings(code_or_link):
        if row := await database.row(_OPEN.where(tables.c.code == code)):
            return _open_table(row)
    return None


async def of_player(database: Database, player_id: str, page: int) -> Page[OpenTable]:
    theirs = select(attendance.c.table_id).where(attendance.c.player_id == player_id)
    query = _OPEN.where(tables.c.id.in_(theirs)).order_by(tables.c.code)
    return await read_page(database, query, page, _open_table)


def _open_table(row: Row[Any]) -> OpenTable:
    try:
        return OpenTable(row.id, row.code, _outline(read_row(row, row.version)))
    except UnreadableError:
        return OpenTable(row.id, row.code, None)


def _outline(table: Table) -> Outline:
    people = tuple(
        Sitter(it.player, it.name, it.account, it.away) for it in table.members if it.player
    )
    return Outline(
        mode=table.options.mode,
        title=table.options.title,
        status=table.status,
        private=table.options.private,
        play_now=table.dealer is not None,
        people=people,
        bots=len(table.members) - len(people),
    )
