"""Players' results and running records, and the leaderboard that is read from them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Executable, Select, bindparam, delete, func, insert, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.rules import Mode
from uno.engine.state import Over, Round
from uno.storage import codec
from uno.storage.database import Database
from uno.storage.people.players import Player, player_from
from uno.storage.schema import players, records, results, rounds
from uno.table import results as outcome
from uno.table.model import Table

ALL_MODES = "all"
PAGE = 25
RECENT = 20
_COUNTS = ("rounds", "wins", "points")
_ORDER = (records.c.wins, records.c.points, records.c.player_id)
# Someone who left a round may since have signed in, or deleted their account.
_NOW_KNOWN_AS = select(players.c.id, func.coalesce(players.c.merged_into, players.c.id)).where(
    players.c.id.in_(bindparam("ids", expanding=True))
)


class Record(NamedTuple):
    rounds: int = 0
    wins: int = 0
    points: int = 0


class Place(NamedTuple):
    rank: int
    player: Player
    record: Record


class RecentRound(NamedTuple):
    ended_at: float
    mode: Mode
    ranked: bool
    seats: int
    won: bool
    points: int
    replay: str | None


class Ended(NamedTuple):
    table_id: str
    number: int
    summary: outcome.RoundSummary


async def add_round(
    database: Database, connection: AsyncConnection, table: Table, state: Round
) -> None:
    """Called in the transaction that ends the round, whose compare-and-set makes it once only."""
    when, mode = table.updated_at, table.options.mode.value
    if isinstance(state.phase, Over):
        summary = codec.dumps(outcome.summary(table))
        ended = {"id": table.round_id, "table_id": table.id, "number": table.round_number}
        await connection.execute(insert(rounds), ended | {"ended_at": when, "summary": summary})
    earned = outcome.results(table, state)
    found = await connection.execute(_NOW_KNOWN_AS, {"ids": [it.player for it in earned]})
    owners = dict(found.all())
    shared = {
        "round_id": table.round_id,
        "ended_at": when,
        "mode": mode,
        "seats": len(table.lineup),
    }
    rows: list[dict[str, Any]] = [
        shared
        | {"seat": it.seat, "player_id": owners[it.player], "ranked": it.ranked}
        | {"won": it.won, "points": it.points}
        for it in earned
        if it.player in owners
    ]
    if rows:
        await connection.execute(insert(results), rows)
        gains = [
            line(row["player_id"], row["ranked"], board, Record(1, int(row["won"]), row["points"]))
            for row in rows
            for board in (ALL_MODES, mode)
        ]
        await add(database, connection, gains)


def line(player_id: str, ranked: bool, mode: str, record: Record) -> dict[str, Any]:
    return {"player_id": player_id, "ranked": ranked, "mode": mode, **record._asdict()}


async def add(
    database: Database, connection: AsyncConnection, gains: Sequence[dict[str, Any]]
) -> None:
    if gains:
        await connection.execute(_summing(database), sorted(gains, key=lambda it: it["player_id"]))


@lru_cache(1)
def _summing(database: Database) -> Executable:
    """The statement is cached, because building it takes longer than running it."""
    fresh = database.upsert(records)
    sums = {name: records.c[name] + fresh.excluded[name] for name in _COUNTS}
    return fresh.on_conflict_do_update(index_elements=list(records.primary_key), set_=sums)


async def transfer(database: Database, connection: AsyncConnection, guest: str, to: str) -> None:
    theirs = delete(records).where(records.c.player_id == guest).returning(records)
    moved = [{**row, "player_id": to} for row in (await connection.execute(theirs)).mappings()]
    await add(database, connection, moved)
    await connection.execute(
        update(results).where(results.c.player_id == guest).values(player_id=to)
    )


def board_query(mode: str, page: int) -> Select[Any]:
    """Fetch one row more than a page holds, to learn whether there is a next page."""
    best_first = [column.desc() for column in _ORDER]
    on_page = _board(records.c.player_id, mode).order_by(*best_first)
    on_page = on_page.offset((page - 1) * PAGE).limit(PAGE + 1)
    joined = records.join(players, players.c.id == records.c.player_id)
    query = select(players, *(records.c[name] for name in _COUNTS)).select_from(joined)
    mine = records.c.ranked == True, records.c.mode == mode  # noqa: E712
    return query.where(*mine, records.c.player_id.in_(on_page.correlate(None)))


def rank_query(mode: str, player_id: str, record: Record) -> Select[Any]:
    ahead = tuple_(*_ORDER) > (record.wins, record.points, player_id)
    return _board(func.count() + 1, mode).select_from(records).where(ahead)


def recent_query(player_id: str) -> Select[Any]:
    joined = results.outerjoin(rounds, rounds.c.id == results.c.round_id)
    query = select(results, rounds.c.id.label("replay")).select_from(joined)
    latest = query.where(results.c.player_id == player_id).order_by(results.c.ended_at.desc())
    return latest.limit(RECENT)


async def leaderboard(database: Database, mode: str, page: int) -> list[Place]:
    rows = await database.rows(board_query(mode, page))
    best_first = sorted(rows, key=lambda row: (row.wins, row.points, row.id), reverse=True)
    return [
        Place(rank, player_from(row), Record(row.rounds, row.wins, row.points))
        for rank, row in enumerate(best_first, start=(page - 1) * PAGE + 1)
    ]


async def place_of(database: Database, player: Player, mode: str) -> Place | None:
    record = (await records_of(database, player.id)).get((True, mode))
    if record is None:
        return None
    (row,) = await database.rows(rank_query(mode, player.id, record))
    return Place(row[0], player, record)


async def records_of(database: Database, player_id: str) -> dict[tuple[bool, str], Record]:
    """By whether they are ranked, and by mode."""
    rows = await database.rows(select(records).where(records.c.player_id == player_id))
    return {(row.ranked, row.mode): Record(row.rounds, row.wins, row.points) for row in rows}


async def recent(database: Database, player_id: str) -> list[RecentRound]:
    return [
        RecentRound(
            row.ended_at, Mode(row.mode), row.ranked, row.seats, row.won, row.points, row.replay
        )
        for row in await database.rows(recent_query(player_id))
    ]


async def ended_round(database: Database, round_id: str) -> Ended | None:
    """A round has a row only once it is over, so one in progress can never be served."""
    row = await database.row(select(rounds).where(rounds.c.id == round_id))
    if row is None:
        return None
    summary = codec.loads(row.summary, outcome.RoundSummary)
    return Ended(row.table_id, row.number, summary)


def _board(column: Any, mode: str) -> Select[Any]:
    # Equality rather than `IS`, which PostgreSQL would not take to the index.
    return select(column).where(records.c.ranked == True, records.c.mode == mode)  # noqa: E712
