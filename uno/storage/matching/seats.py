"""Seat someone at a Play now table. One lock covers every process, so nobody is seated twice."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Row, Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.rules import Mode
from uno.matching.choosing import BUSY_TABLES, NEAR, USUAL_SKILL, Offer, Readiness, choose
from uno.storage import saving
from uno.storage.codec import UnreadableError
from uno.storage.database import Database
from uno.storage.formats import FORMAT
from uno.storage.saving import Change
from uno.storage.schema import attendance, config, ratings, tables
from uno.storage.tables import read_row
from uno.table.dealer import GATHER_SECONDS, SEATS
from uno.table.model import Table

_LOCK = "play_now"
_OFFERS_WEIGHED = 50
_PEOPLE = tables.c.playing + tables.c.looking
_SKILL = (
    select(func.avg(func.coalesce(ratings.c.mu, USUAL_SKILL)))
    .select_from(attendance.outerjoin(ratings, ratings.c.player_id == attendance.c.player_id))
    .where(attendance.c.table_id == tables.c.id)
    .scalar_subquery()
)


class Crowd(NamedTuple):
    """The sum of every table's `Headcount`."""

    playing: int
    looking_for: dict[str, int]
    """By mode."""

    @property
    def looking(self) -> int:
        return sum(self.looking_for.values())


async def own_table(database: Database, player: str) -> str | None:
    """The code of the Play now table where they have a place."""
    row = await database.row(_own(player))
    return row.code if row else None


async def seat(
    database: Database, player: str, mode: Mode, now: float, sit: Callable[[Table | None], Change]
) -> str:
    """The code of their table. `sit` adds them to one, or opens one if it is given None.

    Raises `ConflictError` if that table changed meanwhile.
    """

    async def work(connection: AsyncConnection) -> str:
        lock = database.upsert(config).values(name=_LOCK, value="")
        await connection.execute(
            lock.on_conflict_do_update(index_elements=["name"], set_={"value": ""})
        )
        if own := (await connection.execute(_own(player))).first():
            return str(own.code)
        change = sit(await _best_table(connection, player, mode, now))
        await saving.write(database, [change], connection)
        return change.after.code

    return await database.write(work)


async def headcount(database: Database) -> Crowd:
    sums = (func.sum(tables.c[it]).label(it) for it in ("playing", "looking"))
    query = select(tables.c.play_now, *sums).where(tables.c.playing.is_not(None))
    rows = await database.rows(query.group_by(tables.c.play_now))
    looking_for = {it.play_now: it.looking for it in rows if it.play_now}
    return Crowd(sum(it.playing for it in rows), looking_for)


def _own(player: str) -> Select[Any]:
    theirs = select(tables.c.code).join(attendance).where(attendance.c.player_id == player)
    return theirs.where(tables.c.play_now.is_not(None), tables.c.format <= FORMAT)


async def _best_table(
    connection: AsyncConnection, player: str, mode: Mode, now: float
) -> Table | None:
    own = await connection.scalar(select(ratings.c.mu).where(ratings.c.player_id == player))
    skill = USUAL_SKILL if own is None else own
    of_mode = tables.c.play_now == mode.value, tables.c.format <= FORMAT
    query = select(*tables.c["id", "playing", "looking", "running_from", "opened_at"])
    query = query.add_columns(_SKILL.label("skill")).where(*of_mode, _PEOPLE.between(1, SEATS - 1))
    rows = await connection.execute(
        query.order_by(tables.c.opened_at.desc()).limit(_OFFERS_WEIGHED)
    )
    offers = [_offer(row, now) for row in rows]
    lately = select(func.count()).where(*of_mode, tables.c.opened_at > now - GATHER_SECONDS)
    near = await connection.scalar(lately.where(_SKILL.between(skill - NEAR, skill + NEAR)))
    busy = (near or 0) >= BUSY_TABLES
    while offer := choose(offers, skill, busy=busy, patience=GATHER_SECONDS / 3):
        row = (await connection.execute(select(tables).where(tables.c.id == offer.table_id))).one()
        with suppress(UnreadableError):
            table = read_row(row, row.version)
            if not table.closed:
                return table
        offers.remove(offer)
    return None


def _offer(row: Row[Any], now: float) -> Offer:
    readiness = Readiness.BREAK if row.playing else Readiness.GATHERING
    if row.running_from is not None:
        readiness = Readiness.IN_A_ROUND
    return Offer(row.id, readiness, row.playing + row.looking, row.skill, now - row.opened_at)
