"""Rate the accounts that played a round at a Play now table."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict

from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.position import Standing
from uno.matching.rating import NEWCOMERS, Finisher, Meetings, Rating, Rerating, rate
from uno.storage.database import Database
from uno.storage.schema import meetings, players, rating_changes, ratings
from uno.table.model import Placing, Result, Table

_UNKNOWN = "unknown"
"""Stands for an account that was still seated when its table closed, and so has no id on record."""


async def add_result(
    database: Database, connection: AsyncConnection, table: Table, result: Result
) -> None:
    if table.dealer is None:
        return
    placings = await _of_accounts(connection, result)
    unknown = _unknown_opponent(result)
    if not placings or len(placings) + len(unknown) < 2:
        return
    before = await _locked_ratings(database, connection, placings)
    met = await _meetings(connection, placings)
    finishers = [
        Finisher(player, before[player], it.place, _gave_up(table, it), met[player])
        for player, it in placings.items()
    ]
    outcomes = rate(finishers + unknown, table.updated_at)
    await _store(database, connection, table, before, outcomes)


def _gave_up(table: Table, it: Placing) -> bool:
    """Wandering off counts as leaving, or a stand-in could earn someone's rating for them."""
    member = table.member(it.member)
    wandered_off = it.standing is Standing.PLAYING and member is not None and member.away
    return it.standing is Standing.LEFT or wandered_off


async def _of_accounts(connection: AsyncConnection, result: Result) -> dict[str, Placing]:
    """Of those that were accounts at the deal and still exist. Of two seats, the worse counts."""
    best_first = sorted(result.placings, key=lambda it: it.place)
    placings = {it.player: it for it in best_first if it.account and it.player}
    if not placings:
        return {}
    existing = await connection.scalars(select(players.c.id).where(players.c.id.in_(placings)))
    return {player: placings[player] for player in existing}


def _unknown_opponent(result: Result) -> list[Finisher]:
    """Someone to lose to, for those who left before the table was closed on the others."""
    stayed = (it for it in result.placings if it.standing is not Standing.LEFT)
    places = [it.place for it in stayed if it.account and it.player is None]
    return [Finisher(_UNKNOWN, Rating(), min(places))] if places else []


async def _locked_ratings(
    database: Database, connection: AsyncConnection, accounts: Collection[str]
) -> dict[str, Rating]:
    """Another process that ends a round of one of these accounts waits, and then reads our work.

    An upsert locks a first rating too, which has no row to select. The order avoids a deadlock.
    """
    fresh = database.upsert(ratings).values(
        [{"player_id": player, **asdict(Rating())} for player in sorted(accounts)]
    )
    kept = fresh.on_conflict_do_update(index_elements=["player_id"], set_={"mu": ratings.c.mu})
    rows = await connection.execute(kept.returning(ratings))
    return {it.player_id: Rating(it.mu, it.sigma, it.rounds) for it in rows}


async def _meetings(
    connection: AsyncConnection, accounts: Collection[str]
) -> dict[str, dict[str, Meetings]]:
    query = select(meetings).where(
        meetings.c.player_id.in_(accounts),
        meetings.c.other_id.in_([*accounts, NEWCOMERS, _UNKNOWN]),
    )
    met: dict[str, dict[str, Meetings]] = defaultdict(dict)
    for it in await connection.execute(query):
        met[it.player_id][it.other_id] = Meetings(it.times, it.at)
    return met


async def _store(
    database: Database,
    connection: AsyncConnection,
    table: Table,
    before: Mapping[str, Rating],
    outcomes: Mapping[str, Rerating],
) -> None:
    changes, met = [], []
    for player, old in before.items():
        new, weight, opponents = outcomes[player]
        theirs = update(ratings).where(ratings.c.player_id == player)
        on_board = None if new.provisional else new.shown
        await connection.execute(theirs.values(**asdict(new), on_board=on_board))
        changes.append(
            {"player_id": player, "before": old.shown, "after": new.shown, "weight": weight}
        )
        met += [
            {"player_id": player, "other_id": other, **it._asdict()}
            for other, it in opponents.items()
        ]
    in_this_round = insert(rating_changes).values(round_id=table.round_id, at=table.updated_at)
    await connection.execute(in_this_round, changes)
    fresh = database.upsert(meetings)
    latest = {"times": fresh.excluded.times, "at": fresh.excluded.at}
    await connection.execute(
        fresh.on_conflict_do_update(index_elements=list(meetings.primary_key), set_=latest), met
    )
