"""What players have reported to the operator."""

import hashlib
import json
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.people.accounts import name_key
from uno.storage.schema import players, reports
from uno.table.telling.chat import KEPT_LINES
from uno.table.telling.reporting import Complaint, Reported

_MOST_LINES = 2 * KEPT_LINES


class Report(NamedTuple):
    reporter_id: str
    table_id: str
    code: str
    title: str
    target: Reported
    reason: Complaint
    remark: str

    @property
    def id(self) -> str:
        """The same for a repeat. A new name or title is new evidence, and so a new report."""
        about = [self.reporter_id, self.table_id, self.title, self.target.member, self.target.name]
        return hashlib.sha256(json.dumps(about).encode()).hexdigest()[:16]


async def file(database: Database, report: Report, now: float) -> None:
    """A repeat adds to the first report, and opens it again only if it brings new lines."""
    target = report.target

    async def work(connection: AsyncConnection) -> None:
        fresh = database.upsert(reports).values(
            id=report.id,
            at=now,
            reporter_id=report.reporter_id,
            target_id=target.player or await _account_called(connection, target),
            target_name=target.name,
            table_id=report.table_id,
            code=report.code,
            title=report.title,
            reason=report.reason.value,
            remark=report.remark,
            lines=json.dumps(target.lines),
        )
        latest = {"reason": report.reason.value, "remark": report.remark or reports.c.remark}
        stored = fresh.on_conflict_do_update(index_elements=["id"], set_=latest)
        kept = json.loads(
            (await connection.execute(stored.returning(reports.c.lines))).scalar_one()
        )
        added = [it for it in target.lines if it not in kept]
        if added := added[: _MOST_LINES - len(kept)]:
            this = update(reports).where(reports.c.id == report.id)
            await connection.execute(this.values(lines=json.dumps(kept + added), closed_at=None))

    await database.write(work)


async def _account_called(connection: AsyncConnection, target: Reported) -> str:
    """A table forgets who a leaver was, but an account can be found by its name. Else empty."""
    if not target.account:
        return ""
    named = players.c.name_key == name_key(target.name), players.c.name == target.name
    return await connection.scalar(select(players.c.id).where(*named)) or ""
