"""The log of what operators have done."""

import secrets
import time
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Row, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.operating.paging import Page, read_page
from uno.storage.schema import operator_log

COMMAND_LINE = ""
"""In place of an operator's name."""
LATEST_ID = select(func.max(operator_log.c.id)).scalar_subquery()
_MOST_READ = 1000


class Deed(StrEnum):
    GRANT_OPERATOR = "grant-operator"
    REVOKE_OPERATOR = "revoke-operator"
    CLOSE_TABLE = "close-table"
    RENAME_TABLE = "rename-table"
    RENAME_GUEST = "rename-guest"
    RENAME_ACCOUNT = "rename-account"
    BAN = "ban"
    UNBAN = "unban"
    CLOSE_REPORT = "close-report"
    ADD_WORD = "add-word"
    REMOVE_WORD = "remove-word"
    POST_NOTICE = "post-notice"
    CLEAR_NOTICE = "clear-notice"


class LoggedAct(NamedTuple):
    at: float
    operator: str
    deed: str
    """A `Deed`, unless a newer build wrote it."""
    subject: str
    detail: str


class Renaming(NamedTuple):
    at: float
    old: str
    new: str


def player_subject(name: str, player_id: str) -> str:
    """With the id, since names change and guests share them."""
    return f"{name} ({player_id})"


async def add(connection: AsyncConnection, entry: LoggedAct) -> None:
    # Ids sort in the order of writing, so the greatest tells a process whether it has seen all.
    entry_id = f"{time.time_ns():016x}{secrets.token_hex(4)}"
    await connection.execute(insert(operator_log), {"id": entry_id, **entry._asdict()})


async def latest(database: Database, page: int) -> Page[LoggedAct]:
    query = select(operator_log).order_by(operator_log.c.id.desc())
    return await read_page(database, query, page, _entry)


async def between(database: Database, after_id: str, last_id: str) -> list[LoggedAct]:
    query = select(operator_log).where(operator_log.c.id > after_id, operator_log.c.id <= last_id)
    rows = await database.rows(query.order_by(operator_log.c.id).limit(_MOST_READ))
    return [_entry(row) for row in rows]


async def renamed_accounts(database: Database, since: float) -> list[Renaming]:
    """The latest first."""
    query = select(operator_log).where(
        operator_log.c.at > since, operator_log.c.deed == Deed.RENAME_ACCOUNT.value
    )
    rows = await database.rows(query.order_by(operator_log.c.id.desc()).limit(_MOST_READ))
    return [Renaming(it.at, it.subject.rpartition(" (")[0], it.detail) for it in rows]


def _entry(row: Row[Any]) -> LoggedAct:
    return LoggedAct(row.at, row.operator, row.deed, row.subject, row.detail)
