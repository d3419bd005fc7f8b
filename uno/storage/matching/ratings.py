"""Read ratings: an account's own, its changes, and the board."""

from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, func, select

from uno.matching.rating import Rating
from uno.storage.database import Database
from uno.storage.moderation.bans import banned_players
from uno.storage.people.players import Player, player_from
from uno.storage.people.records import PAGE, ranks_on
from uno.storage.schema import players, rating_changes, ratings

_ORDER = (ratings.c.on_board, ratings.c.player_id)
_CHANGES = select(*rating_changes.c["before", "after", "weight"])


class StoredChange(NamedTuple):
    before: int
    after: int
    weight: float


class RatedPlace(NamedTuple):
    rank: int
    page: int
    player: Player
    rating: int


async def rating_of(database: Database, player_id: str) -> Rating | None:
    row = await database.row(select(ratings).where(ratings.c.player_id == player_id))
    return Rating(row.mu, row.sigma, row.rounds) if row else None


async def change_in(database: Database, player_id: str, round_id: str) -> StoredChange | None:
    row = await database.row(
        _CHANGES.where(
            rating_changes.c.player_id == player_id, rating_changes.c.round_id == round_id
        )
    )
    return StoredChange(row.before, row.after, row.weight) if row else None


async def history(database: Database, player_id: str, rounds: int) -> list[int]:
    """The rating before the last few rated rounds, and then after each."""
    theirs = _CHANGES.where(rating_changes.c.player_id == player_id)
    rows = await database.rows(theirs.order_by(rating_changes.c.at.desc()).limit(rounds))
    return [rows[-1].before, *(it.after for it in reversed(rows))] if rows else []


def board_query(page: int, now: float) -> Select[Any]:
    """Fetch one row more than a page holds, to learn whether there is a next page."""
    best_first = [column.desc() for column in _ORDER]
    listed = select(*_ORDER).where(_is_listed(now)).order_by(*best_first)
    on_page = listed.offset((page - 1) * PAGE).limit(PAGE + 1).subquery()
    query = select(players, on_page.c.on_board).join(on_page, on_page.c.player_id == players.c.id)
    return query.order_by(on_page.c.on_board.desc(), on_page.c.player_id.desc())


async def leaderboard(database: Database, page: int, now: float) -> list[RatedPlace]:
    rows = await database.rows(board_query(page, now))
    ranks = await ranks_on(page, [row.on_board for row in rows], partial(_rank_of, database, now))
    return [
        RatedPlace(rank, page, player_from(row), row.on_board)
        for rank, row in zip(ranks, rows, strict=True)
    ]


async def place_of(database: Database, player: Player, now: float) -> RatedPlace | None:
    theirs = select(ratings.c.on_board).where(ratings.c.player_id == player.id, _is_listed(now))
    if (row := await database.row(theirs)) is None:
        return None
    rank = await _rank_of(database, now, row.on_board)
    tied_above = (ratings.c.on_board == row.on_board) & (ratings.c.player_id > player.id)
    above = rank - 1 + await _count(database, tied_above, now)
    return RatedPlace(rank, above // PAGE + 1, player, row.on_board)


async def _rank_of(database: Database, now: float, rating: int) -> int:
    return 1 + await _count(database, ratings.c.on_board > rating, now)


async def _count(database: Database, which: ColumnElement[bool], now: float) -> int:
    """Of those on the board. Taking the few banned away lets the rest be counted in the index."""
    everyone = select(func.count()).select_from(ratings).where(which)
    banned = everyone.where(ratings.c.player_id.in_(banned_players(now)))
    ((count,),) = await database.rows(select(everyone.scalar_subquery() - banned.scalar_subquery()))
    return int(count)


def _is_listed(now: float) -> ColumnElement[bool]:
    return ratings.c.on_board.is_not(None) & ratings.c.player_id.not_in(banned_players(now))
