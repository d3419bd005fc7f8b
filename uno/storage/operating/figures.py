"""The figures of every process, added up for `/metrics`.

One row holds the site's counters, so they outlast any process. Each process has a row too, with
its gauges and with its counters as it last added them. A write that is repeated adds nothing twice.
"""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.schema import process_figures

ALIVE_SECONDS = 10
"""The gauges of a process that has been silent for longer are left out."""
_KEPT_SECONDS = 24 * 60 * 60
_SITE = "site"

Numbers = Mapping[str, float]


class Figures(NamedTuple):
    counters: Numbers
    gauges: Numbers


async def report(
    database: Database, process: str, figures: Figures, reported: Numbers, now: float
) -> None:
    """`reported` is what the process knows that it has added, in case its row has been deleted.

    Raises `LockedError` rather than wait long for another process.
    """

    async def work(connection: AsyncConnection) -> None:
        site = await _lock(database, connection, _SITE, {}, now)
        added = await _lock(database, connection, process, reported, now)
        names = {*added, *figures.counters}
        gains = {name: figures.counters.get(name, 0) - added.get(name, 0) for name in names}
        if any(gain < 0 for gain in gains.values()):
            return  # A later report has overtaken this one.
        await _write(connection, _SITE, Figures(_sum([site, gains]), {}))
        await _write(connection, process, figures)
        await connection.execute(
            delete(process_figures).where(process_figures.c.at < now - _KEPT_SECONDS)
        )

    await database.write(work, patient=False)


async def of_the_site(database: Database, now: float) -> Figures:
    wanted = (process_figures.c.process == _SITE) | (process_figures.c.at > now - ALIVE_SECONDS)
    rows = await database.rows(select(process_figures).where(wanted))
    found = {row.process: _decode(row.figures) for row in rows}
    site = found.pop(_SITE, Figures({}, {}))
    return Figures(site.counters, _sum([it.gauges for it in found.values()]))


async def _lock(
    database: Database, connection: AsyncConnection, process: str, if_new: Numbers, now: float
) -> Numbers:
    """Date a row, which locks it, and return its counters."""
    row = {"process": process, "at": now, "figures": _encode(Figures(if_new, {}))}
    fresh = database.upsert(process_figures).values(row)
    dated = fresh.on_conflict_do_update(index_elements=["process"], set_={"at": now})
    stored = await connection.execute(dated.returning(process_figures.c.figures))
    return _decode(stored.scalar_one()).counters


async def _write(connection: AsyncConnection, process: str, figures: Figures) -> None:
    theirs = update(process_figures).where(process_figures.c.process == process)
    await connection.execute(theirs.values(figures=_encode(figures)))


def _sum(parts: list[Numbers]) -> Numbers:
    total: dict[str, float] = defaultdict(float)
    for part in parts:
        for name, number in part.items():
            total[name] += number
    return dict(total)


def _encode(figures: Figures) -> str:
    return json.dumps(figures._asdict())


def _decode(text: str) -> Figures:
    stored = json.loads(text)
    return Figures(stored["counters"], stored["gauges"])
