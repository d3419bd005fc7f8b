"""Each day's deal. The first process to store one decides it for all."""

from sqlalchemy import select

from uno.daily.deals import Deal
from uno.daily.scores import Score
from uno.engine.rules import Mode
from uno.storage.database import Database
from uno.storage.schema import daily_deals


async def find(database: Database, day: int) -> Deal | None:
    row = await database.row(select(daily_deals).where(daily_deals.c.day == day))
    if row is None:
        return None
    par = Score(1, row.par_turns, row.par_points)
    return Deal(Mode(row.mode), row.seed, tuple(row.bots.split(",")), par)


async def offer(database: Database, day: int, deal: Deal) -> Deal:
    """Store this deal unless the day has one, and return the one that it has."""
    row = database.upsert(daily_deals).values(
        day=day,
        mode=deal.mode.value,
        seed=deal.seed,
        bots=",".join(deal.bots),
        par_turns=deal.par.turns,
        par_points=deal.par.points,
    )
    await database.execute(row.on_conflict_do_nothing())
    stored = await find(database, day)
    assert stored is not None
    return stored
