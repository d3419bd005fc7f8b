"""A player's current and best run of wins.

Someone with no row has played no round since these were first kept. Theirs is counted from
their stored results, and gets its row at the end of their next round.
"""

from itertools import accumulate

from sqlalchemy import case, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.daily.streaks import Streak
from uno.storage.database import Database
from uno.storage.schema import results, win_streaks
from uno.table.model import Result, Table

_LONGER = win_streaks.c.wins + 1
_AFTER_A_WIN = {
    "wins": _LONGER,
    "best": case((win_streaks.c.best < _LONGER, _LONGER), else_=win_streaks.c.best),
}
_AFTER_A_LOSS = {"wins": 0}


async def add_result(
    database: Database, connection: AsyncConnection, table: Table, _: Result
) -> None:
    """It follows `records.add_result`, which has worked out whose round this was."""
    query = select(results.c.player_id, results.c.won).where(results.c.round_id == table.round_id)
    for player_id, won in (await connection.execute(query.order_by(results.c.player_id))).all():
        theirs = update(win_streaks).where(win_streaks.c.player_id == player_id)
        changed = await connection.execute(theirs.values(_AFTER_A_WIN if won else _AFTER_A_LOSS))
        if not changed.rowcount:
            await _put(database, connection, player_id, await _counted(connection, player_id))


async def forget_if_countable(connection: AsyncConnection, player_id: str) -> None:
    """Call it before dropping any of their results, so that no dropped win stays in their best.

    The row is kept if its best run is older than the stored results.
    """
    best = (await _counted(connection, player_id)).best
    theirs = delete(win_streaks).where(win_streaks.c.player_id == player_id)
    await connection.execute(theirs.where(win_streaks.c.best <= best))


async def transfer(database: Database, connection: AsyncConnection, guest: str, to: str) -> None:
    """Call it once the guest's results are the account's. The run is counted again over both."""
    both = delete(win_streaks).where(win_streaks.c.player_id.in_([guest, to]))
    bests = (await connection.execute(both.returning(win_streaks.c.best))).scalars().all()
    current, best = await _counted(connection, to)
    await _put(database, connection, to, Streak(current, max([best, *bests])))


async def streak_of(database: Database, player_id: str) -> Streak:
    if row := await database.row(select(win_streaks).where(win_streaks.c.player_id == player_id)):
        return Streak(row.wins, row.best)
    return await database.read(lambda connection: _counted(connection, player_id))


async def _counted(connection: AsyncConnection, player_id: str) -> Streak:
    query = select(results.c.won).where(results.c.player_id == player_id)
    outcomes = (await connection.execute(query.order_by(results.c.ended_at))).scalars()
    runs = list(accumulate(outcomes, lambda run, won: run + 1 if won else 0, initial=0))
    return Streak(runs[-1], max(runs))


async def _put(
    database: Database, connection: AsyncConnection, player_id: str, streak: Streak
) -> None:
    values = {"wins": streak.current, "best": streak.best}
    fresh = database.upsert(win_streaks).values(player_id=player_id, **values)
    await connection.execute(fresh.on_conflict_do_update(index_elements=["player_id"], set_=values))
