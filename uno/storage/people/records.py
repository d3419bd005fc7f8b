"""Players' results and running records, and the leaderboard that is read from them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import (
    Executable,
    Select,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    tuple_,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.position import Standing
from uno.storage import codec
from uno.storage.daily import results as daily_results
from uno.storage.database import Database
from uno.storage.people.players import Player, player_from
from uno.storage.schema import players, records, results, rounds
from uno.table import results as outcome
from uno.table.model import Result, Table

Score = TypeVar("Score")

ALL_MODES = "all"
PAGE = 25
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

    @property
    def win_rate(self) -> float:
        """An imported record can have more wins than rounds."""
        return self.wins / max(self.rounds, self.wins, 1)


class Place(NamedTuple):
    rank: int
    page: int
    player: Player
    record: Record


class Ended(NamedTuple):
    id: str
    table_id: str
    number: int
    summary: outcome.RoundSummary


async def add_result(
    database: Database, connection: AsyncConnection, table: Table, result: Result
) -> None:
    """If nobody won, there are only the losses of those who left."""
    if await daily_results.was_known(connection, table, result):
        return
    seats = {seat: it for seat, it in enumerate(result.placings) if it.player}
    found = await connection.execute(_NOW_KNOWN_AS, {"ids": [it.player for it in seats.values()]})
    owners = dict(found.all())

    def claim(seat: int) -> tuple[bool, ...]:
        it = seats[seat]
        return it.ranked, owners.get(it.player) == it.player, it.standing is not Standing.LEFT

    # Someone who held two seats, as a guest and then signed in, has one result: the best claim's.
    seat_of = {owners.get(seats[seat].player): seat for seat in sorted(seats, key=claim)}
    rows: list[dict[str, Any]] = [
        {
            "round_id": table.round_id,
            "seat": seat,
            "player_id": owner,
            "ended_at": table.updated_at,
            "mode": result.mode.value,
            "ranked": seats[seat].ranked,
            "seats": len(result.placings),
            "won": seat in result.winners,
            "points": result.points if seat in result.winners else 0,
            "place": None if result.winner is None else seats[seat].place,
            "team": seats[seat].team,
        }
        for owner, seat in seat_of.items()
        if owner
    ]
    if rows:
        await connection.execute(insert(results), rows)
        await add(database, connection, [gain for row in rows for gain in _gains(row)])


def _gains(result: Mapping[Any, Any], sign: int = 1) -> list[dict[str, Any]]:
    """What a row of `results` adds to its player's records."""
    record = Record(sign, sign * result["won"], sign * result["points"])
    boards = (ALL_MODES, result["mode"])
    return [line(result["player_id"], result["ranked"], board, record) for board in boards]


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
    """Give a guest's record to an account.

    Of a round or a daily deal that both played, only the account's result counts.
    """
    own = results.alias()
    played_too = exists().where(own.c.round_id == results.c.round_id, own.c.player_id == to)
    second_try = results.c.round_id.in_(daily_results.second_tries(guest, to))
    doubles = delete(results).where(results.c.player_id == guest, played_too | second_try)
    dropped = (await connection.execute(doubles.returning(results))).mappings()
    await add(database, connection, [loss for row in dropped for loss in _gains(row, -1)])
    theirs = delete(records).where(records.c.player_id == guest).returning(records)
    kept = [
        row for row in (await connection.execute(theirs)).mappings() if any(map(row.get, _COUNTS))
    ]
    await add(database, connection, [{**row, "player_id": to} for row in kept])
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


def rank_query(mode: str, record: Record) -> Select[Any]:
    """Equal wins and points share a rank."""
    better = tuple_(records.c.wins, records.c.points) > (record.wins, record.points)
    return _board(func.count() + 1, mode).select_from(records).where(better)


def _row_query(mode: str, player_id: str, record: Record) -> Select[Any]:
    """Which row of the board is this player's, from 1."""
    ahead = tuple_(*_ORDER) > (record.wins, record.points, player_id)
    return _board(func.count() + 1, mode).select_from(records).where(ahead)


async def leaderboard(database: Database, mode: str, page: int) -> list[Place]:
    rows = await database.rows(board_query(mode, page))
    best_first = sorted(rows, key=lambda row: (row.wins, row.points, row.id), reverse=True)

    async def rank_of(score: Record) -> int:
        ((rank,),) = await database.rows(rank_query(mode, score))
        return int(rank)

    scores = [Record(wins=row.wins, points=row.points) for row in best_first]
    return [
        Place(rank, page, player_from(row), Record(row.rounds, row.wins, row.points))
        for rank, row in zip(await ranks_on(page, scores, rank_of), best_first, strict=True)
    ]


async def ranks_on(
    page: int, scores: Sequence[Score], rank_of: Callable[[Score], Awaitable[int]]
) -> list[int]:
    """For one page of any board, best first. Equal scores share a rank.

    `rank_of` is asked only about the first, since a tie can run on from the page before.
    """
    ranks: list[int] = []
    for index, score in enumerate(scores):
        if index == 0 and page > 1:
            ranks.append(await rank_of(score))
        elif index > 0 and score == scores[index - 1]:
            ranks.append(ranks[-1])
        else:
            ranks.append((page - 1) * PAGE + index + 1)
    return ranks


async def place_of(database: Database, player: Player, mode: str) -> Place | None:
    record = (await records_of(database, player.id)).get((True, mode))
    if record is None:
        return None
    (rank,) = await database.rows(rank_query(mode, record))
    (row,) = await database.rows(_row_query(mode, player.id, record))
    return Place(rank[0], (row[0] - 1) // PAGE + 1, player, record)


async def records_of(database: Database, player_id: str) -> dict[tuple[bool, str], Record]:
    """By whether they are ranked, and by mode."""
    rows = await database.rows(select(records).where(records.c.player_id == player_id))
    return {(row.ranked, row.mode): Record(row.rounds, row.wins, row.points) for row in rows}


async def ended_round(database: Database, round_id: str) -> Ended | None:
    """A round has a row only once it is over, so one in progress can never be served."""
    row = await database.row(select(rounds).where(rounds.c.id == round_id))
    if row is None:
        return None
    summary = codec.loads(row.summary, outcome.RoundSummary)
    return Ended(row.id, row.table_id, row.number, summary)


def _board(column: Any, mode: str) -> Select[Any]:
    # Equality rather than `IS`, which PostgreSQL would not take to the index.
    return select(column).where(records.c.ranked == True, records.c.mode == mode)  # noqa: E712
