"""A finished round's review, kept in the round's row, and which seat was whose."""

import orjson
from cattrs import BaseValidationError
from cattrs.strategies import configure_tagged_union
from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.bots.features import Move
from uno.engine.actions import TurnAction
from uno.review.model import Review
from uno.storage import codec
from uno.storage.database import Database
from uno.storage.schema import results, rounds

CLAIMED = "claimed"
"""Stands in the column while a process is working the review out."""

_converter = codec.converter.copy()
configure_tagged_union(TurnAction, _converter, tag_name="is")
# A move that may be missing is stored as any other action is.
_to_data = _converter.get_unstructure_hook(TurnAction)
_from_data = _converter.get_structure_hook(TurnAction)
_converter.register_unstructure_hook(Move | None, lambda move: move and _to_data(move))
_converter.register_structure_hook(Move | None, lambda move, _: move and _from_data(move, None))


def encode(review: Review) -> str:
    return orjson.dumps(_converter.unstructure(review)).decode()


def decode(stored: str | None) -> Review | None:
    """None for anything but a review that this build can read. The log can always give another."""
    try:
        return _converter.structure(orjson.loads(stored or ""), Review)
    except (orjson.JSONDecodeError, BaseValidationError, TypeError):
        return None


async def read(database: Database, round_id: str) -> str | None:
    row = await database.row(select(rounds.c.review).where(rounds.c.id == round_id))
    return row.review if row else None


async def claim(database: Database, round_id: str, seen: str | None) -> bool:
    """Mark the review as being worked out, unless the column has changed since it was `seen`."""
    unchanged = rounds.c.id == round_id, rounds.c.review == seen

    async def mark(connection: AsyncConnection) -> bool:
        marked = await connection.execute(update(rounds).where(*unchanged).values(review=CLAIMED))
        return marked.rowcount == 1

    return await database.write(mark)


async def save(database: Database, round_id: str, review: Review) -> None:
    row = update(rounds).where(rounds.c.id == round_id)
    await database.execute(row.values(review=encode(review)))


async def seat_of(database: Database, round_id: str, player_id: str) -> int | None:
    own = results.c.round_id == round_id, results.c.player_id == player_id
    row = await database.row(select(results.c.seat).where(*own))
    return row.seat if row else None
