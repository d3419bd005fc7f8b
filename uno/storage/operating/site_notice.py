"""The operator's notice to everyone on the site, which is one row of `config`."""

import json
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.operating import log
from uno.storage.schema import config

_NAME = "notice"
_WITH_LATEST_ACT = select(
    select(config.c.value).where(config.c.name == _NAME).label("notice"),
    log.LATEST_ID.label("latest_act"),
)


class PostedNotice(NamedTuple):
    text: str
    posted_at: float
    until: float | None

    def shows_at(self, now: float) -> bool:
        return self.until is None or now < self.until


async def read_with_latest_act(database: Database) -> tuple[PostedNotice | None, str]:
    """The notice, even if it has expired, and the id of the log's last entry, in one query."""
    (row,) = await database.rows(_WITH_LATEST_ACT)
    return _decoded(row.notice), row.latest_act or ""


async def post(database: Database, connection: AsyncConnection, notice: PostedNotice) -> None:
    row = database.upsert(config).values(name=_NAME, value=json.dumps(notice._asdict()))
    changed = {"value": row.excluded.value}
    await connection.execute(row.on_conflict_do_update(index_elements=["name"], set_=changed))


async def clear(connection: AsyncConnection) -> PostedNotice | None:
    """Returns the notice that was there."""
    removed = delete(config).where(config.c.name == _NAME).returning(config.c.value)
    return _decoded(await connection.scalar(removed))


def _decoded(stored: str | None) -> PostedNotice | None:
    """A row that makes no sense is no notice, since it must not stop the sweep that reads it."""
    try:
        fields = json.loads(stored or "")
        until = fields["until"] and float(fields["until"])
        return PostedNotice(str(fields["text"]), float(fields["posted_at"]), until)
    except (ValueError, KeyError, TypeError):
        return None
