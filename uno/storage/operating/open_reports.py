"""The reports that wait for an operator."""

import json
from typing import Any, NamedTuple

from sqlalchemy import Row, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.moderation.bans import is_banned
from uno.storage.operating.paging import Page, read_page
from uno.storage.schema import players, reports, tables

_IS_OPEN = reports.c.closed_at.is_(None)


class OpenReport(NamedTuple):
    id: str
    at: float
    reporter: str
    """Their name. Empty once they have been deleted."""
    target_id: str
    target_name: str
    banned: bool
    code: str
    title: str
    table_is_open: bool
    """Once it has closed, its code may be another table's."""
    reason: str
    remark: str
    lines: list[str]


async def count(database: Database) -> int:
    (row,) = await database.rows(select(func.count()).where(_IS_OPEN))
    return int(row[0])


async def listed(database: Database, now: float, page: int) -> Page[OpenReport]:
    """The latest first."""
    reporter = select(players.c.name).where(players.c.id == reports.c.reporter_id)
    banned = exists().where(players.c.id == reports.c.target_id, is_banned(now))
    table_is_open = exists().where(tables.c.id == reports.c.table_id, tables.c.closed_at.is_(None))
    query = select(
        reports,
        func.coalesce(reporter.scalar_subquery(), "").label("reporter"),
        banned.label("banned"),
        table_is_open.label("table_is_open"),
    )
    query = query.where(_IS_OPEN).order_by(reports.c.at.desc(), reports.c.id)
    return await read_page(database, query, page, _report)


async def close(connection: AsyncConnection, report_id: str, now: float) -> tuple[str, str] | None:
    """The name and the id of whom it was about. None if no such report is open."""
    closing = update(reports).where(reports.c.id == report_id, _IS_OPEN).values(closed_at=now)
    closed = await connection.execute(closing.returning(*reports.c["target_name", "target_id"]))
    return (row.target_name, row.target_id) if (row := closed.first()) else None


def _report(row: Row[Any]) -> OpenReport:
    fields = {name: getattr(row, name) for name in OpenReport._fields}
    return OpenReport(**fields | {"lines": json.loads(row.lines)})
