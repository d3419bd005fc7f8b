"""The heartbeat that shows when no process was running."""

import secrets

from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage import presence
from uno.storage.database import Database
from uno.storage.schema import config, heartbeat, outages
from uno.table.model import Outage

_OUTAGES_READ = 20


async def beat(
    database: Database, connection: AsyncConnection, now: float, tolerance: float
) -> list[Outage]:
    """Note that a process is running, and a silence longer than `tolerance` as an outage."""
    # Writing first takes the row's lock, so that only one process records a silence.
    first = database.upsert(heartbeat).values(id=1, at=now)
    locked = first.on_conflict_do_update(index_elements=["id"], set_={"at": heartbeat.c.at})
    last = (await connection.execute(locked.returning(heartbeat.c.at))).scalar_one()
    if now > last:
        await connection.execute(update(heartbeat).values(at=now))
    if now - last > tolerance:
        await connection.execute(insert(outages).values(started_at=last, ended_at=now))
        await presence.extend_all(connection, now + presence.LEASE_SECONDS)
    latest = select(outages).order_by(outages.c.started_at.desc()).limit(_OUTAGES_READ)
    return [Outage(row.started_at, row.ended_at) for row in await connection.execute(latest)]


async def check(database: Database) -> None:
    """Raises `UnavailableError` unless a move could be saved."""
    if database.write_failed:
        # A database that is full or locked still answers a read, so try a write.
        probe = database.upsert(config).values(name="probe", value=secrets.token_hex(4))
        changed = {"value": probe.excluded.value}
        await database.execute(probe.on_conflict_do_update(index_elements=["name"], set_=changed))
    else:
        await database.rows(select(heartbeat))
