"""How many people are at tables: now, on all processes, and at the busiest of each hour."""

from typing import NamedTuple

from sqlalchemy import case, func, select

from uno.storage.database import Database
from uno.storage.schema import activity, attendance

HOUR = 60 * 60


class Busyness(NamedTuple):
    people: int = 0
    tables: int = 0
    """Those with someone present."""


def hour_of(moment: float) -> int:
    """When that hour began."""
    return int(moment // HOUR) * HOUR


async def present(database: Database, now: float) -> Busyness:
    counts = (func.count(it.distinct()) for it in attendance.c["player_id", "table_id"])
    (row,) = await database.rows(select(*counts).where(attendance.c.until > now))
    return Busyness(*row)


async def note(database: Database, hour: int, crowd: Busyness) -> None:
    """An hour keeps its highest figures, so it does not matter how many processes note them."""
    row = database.upsert(activity).values(at=hour, **crowd._asdict())
    highest = {
        name: case(
            (row.excluded[name] > activity.c[name], row.excluded[name]), else_=activity.c[name]
        )
        for name in Busyness._fields
    }
    await database.execute(row.on_conflict_do_update(index_elements=["at"], set_=highest))


async def since(database: Database, first_hour: int) -> dict[int, Busyness]:
    """By hour. One in which nobody came is left out."""
    rows = await database.rows(select(activity).where(activity.c.at >= first_hour))
    return {row.at: Busyness(row.people, row.tables) for row in rows}
