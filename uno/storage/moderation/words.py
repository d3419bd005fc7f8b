"""The words that a public name or title cannot hold.

The starting list is in force until the operator first changes it. It is then copied to the
database, so that any of its words can be removed.
"""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.schema import blocked_words, config
from uno.table.naming.word_list import STARTING_WORDS, listed_form, spelling

_COPIED = "starting_words_copied"


async def all_words(database: Database) -> list[str]:
    async def work(connection: AsyncConnection) -> list[str]:
        copied = await connection.scalar(select(config.c.name).where(config.c.name == _COPIED))
        stored = await connection.scalars(select(blocked_words.c.word))
        return sorted({*stored, *(() if copied else STARTING_WORDS)})

    return await database.read(work)


async def add_word(database: Database, connection: AsyncConnection, typed: str) -> str:
    """Returns the word as it is listed. Raises `InvalidError` if it could not be matched."""
    word = listed_form(typed)
    await _copy_starting_words(database, connection)
    await _add(database, connection, [word])
    return word


async def remove_word(database: Database, connection: AsyncConnection, typed: str) -> bool:
    """False if it was not on the list."""
    await _copy_starting_words(database, connection)
    listed = blocked_words.c.word == spelling(typed)
    return bool((await connection.execute(delete(blocked_words).where(listed))).rowcount)


async def _copy_starting_words(database: Database, connection: AsyncConnection) -> None:
    mark = database.upsert(config).values(name=_COPIED, value="1")
    if (await connection.execute(mark.on_conflict_do_nothing())).rowcount:
        await _add(database, connection, STARTING_WORDS)


async def _add(database: Database, connection: AsyncConnection, words: Sequence[str]) -> None:
    rows = database.upsert(blocked_words).values([{"word": it} for it in words])
    await connection.execute(rows.on_conflict_do_nothing())
