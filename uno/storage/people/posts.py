"""The posts that are being carried out or just were, so that any process can tell a repeat."""

from typing import NamedTuple

import orjson
from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.schema import posts

UNFINISHED_SECONDS = 20
"""A post with no answer by then died with its process, and its repeat is carried out instead."""
REMEMBERED_SECONDS = 60


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]


async def claim(database: Database, key: str, now: float) -> bool:
    """True if this post is the caller's to carry out."""
    unfinished = {"answer": None, "expires_at": now + UNFINISHED_SECONDS}
    taking = (
        database.upsert(posts)
        .values(key=key, **unfinished)
        .on_conflict_do_update(
            index_elements=["key"], set_=unfinished, where=posts.c.expires_at <= now
        )
    )

    async def work(connection: AsyncConnection) -> bool:
        return await connection.scalar(taking.returning(posts.c.key)) is not None

    return await database.write(work)


async def answer_to(database: Database, key: str) -> Answer | None:
    row = await database.row(select(posts.c.answer).where(posts.c.key == key))
    return Answer(*orjson.loads(row.answer)) if row and row.answer else None


async def finish(database: Database, key: str, answer: Answer, now: float) -> None:
    done = {"answer": orjson.dumps(tuple(answer)).decode(), "expires_at": now + REMEMBERED_SECONDS}
    await database.execute(update(posts).where(posts.c.key == key).values(done))


async def release(database: Database, key: str) -> None:
    await database.execute(delete(posts).where(posts.c.key == key))
