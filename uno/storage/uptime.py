"""The heartbeat that shows when no process was running, and the rests that excuse a gap in it."""

import math
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage import presence
from uno.storage.database import Database
from uno.storage.schema import attendance, config, heartbeat, outages, tables, tournaments
from uno.table.model import TURN_SECONDS, Outage

NEAR_SECONDS = max(TURN_SECONDS) + 5
"""With a deadline or the end of a lease this near, a clock may be running or someone present."""
_LATE_SECONDS = 5
_OUTAGES_READ = 20
_RESTING = "resting:"
"""Begins the name of a resting process's row in `config`. Its value is when it will wake."""
_LAST_BEAT = select(heartbeat.c.at).where(heartbeat.c.id == 1)
_UNLOCKED = select(heartbeat.c.id).with_for_update(skip_locked=True).scalar_subquery()


class Witness(NamedTuple):
    """What a process knows at first hand. The row may be behind, if another has it locked."""

    beat_at: float
    running_at: float
    """Later than `beat_at` if it has been resting since."""


async def beat(
    database: Database,
    connection: AsyncConnection,
    now: float,
    tolerance: float,
    witness: Witness | None,
) -> list[Outage]:
    """Note that a process is running, and a silence longer than `tolerance` as an outage.

    A process that is starting has no `witness`.
    """
    last = await connection.scalar(_LAST_BEAT)
    if last is None:
        first = database.upsert(heartbeat).values(id=1, at=now)
        await connection.execute(first.on_conflict_do_nothing())
        last = now
    last = max(last, witness.beat_at) if witness else last
    if now - last > tolerance:
        since = await _down_since(connection, last, now, witness)
        if now - since > tolerance:
            fresh = database.upsert(outages).values(started_at=since, ended_at=now)
            longer = fresh.on_conflict_do_update(
                index_elements=["started_at"],
                set_={"ended_at": now},
                where=outages.c.ended_at < now,
            )
            await connection.execute(longer)
        if now - since > tolerance or witness is None:
            await presence.extend_all(connection, now + presence.LEASE_SECONDS)
    await _move_heartbeat(connection, now)
    return await recent_outages(connection)


async def recent_outages(connection: AsyncConnection) -> list[Outage]:
    latest = select(outages).order_by(outages.c.started_at.desc()).limit(_OUTAGES_READ)
    return _merged(Outage(row.started_at, row.ended_at) for row in await connection.execute(latest))


async def next_due(database: Database, now: float) -> float:
    """The earliest deadline or end of a lease at any table or tournament, or infinity."""
    return await database.read(lambda connection: _next_due(connection, now))


async def begin_rest(database: Database, process: str, until: float) -> None:
    row = database.upsert(config).values(name=_RESTING + process, value=str(until))
    changed = {"value": row.excluded.value}
    await database.execute(row.on_conflict_do_update(index_elements=["name"], set_=changed))


async def end_rest(connection: AsyncConnection, process: str) -> None:
    await connection.execute(delete(config).where(config.c.name == _RESTING + process))


async def _down_since(
    connection: AsyncConnection, last: float, now: float, witness: Witness | None
) -> float:
    """When the outage began, given no beat since `last`. That is `now` if there was none."""
    # No process rests with work this near, so one that left such work was cut off.
    due = await _next_due(connection, last)
    cut_off = due <= last + NEAR_SECONDS
    if witness:
        # Work that is not yet late may have come with the request that ended this one's rest.
        return last if cut_off and due < now - _LATE_SECONDS else max(last, witness.running_at)
    if cut_off:
        return last
    # A process that has overslept died, and nothing says when, so the whole silence counts.
    rests = await connection.execute(select(config).where(config.c.name.startswith(_RESTING)))
    wakes_at = {row.name: float(row.value) for row in rests}
    if overslept := [name for name, at in wakes_at.items() if at < now]:
        await connection.execute(delete(config).where(config.c.name.in_(overslept)))
    return now if len(overslept) < len(wakes_at) else last


async def _next_due(connection: AsyncConnection, now: float) -> float:
    # What is long overdue is at a table that this build cannot serve, so it is left out.
    after = now - NEAR_SECONDS
    earliest = (
        select(column).where(column > after).order_by(column).limit(1).scalar_subquery()
        for column in (tables.c.due_at, attendance.c.until, tournaments.c.due_at)
    )
    each = await connection.execute(select(*earliest))
    return min((it for it in each.one() if it is not None), default=math.inf)


async def _move_heartbeat(connection: AsyncConnection, now: float) -> None:
    """Never wait for the row: whoever holds it is writing the same thing, or has frozen."""
    behind = update(heartbeat).where(heartbeat.c.id.in_(_UNLOCKED), heartbeat.c.at < now)
    await connection.execute(behind.values(at=now))


def _merged(found: Iterable[Outage]) -> list[Outage]:
    """Two processes may each have recorded one silence. It is given back only once."""
    merged: list[Outage] = []
    for start, end in sorted(found):
        if merged and start < merged[-1][1]:
            earlier_start, earlier_end = merged.pop()
            start, end = earlier_start, max(end, earlier_end)
        merged.append(Outage(start, end))
    return merged


async def check(database: Database) -> None:
    """Raises `UnavailableError` unless a move could be saved."""
    if database.write_failed:
        # A database that is full or locked still answers a read, so try a write.
        probe = database.upsert(config).values(name="probe", value=secrets.token_hex(4))
        changed = {"value": probe.excluded.value}
        await database.execute(probe.on_conflict_do_update(index_elements=["name"], set_=changed))
    else:
        await database.rows(select(heartbeat))
