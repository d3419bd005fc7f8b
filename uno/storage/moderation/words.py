"""The words that a public name or title cannot hold.

The starting list is in force until the operator first changes it. It is then copied to the
database, so that any of its words can be removed.
"""

from sqlalchemy import Table, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.storage.moderation.upserts import upsert
from uno.storage.schema import blocked_words, config
from uno.table.naming.word_list import STARTING_WORDS, listed_form, spelling

_COPIED = "starting_words_copied"


async def all_words(database: Database) -> list[str]:
    async def work(connection: AsyncConnection) -> list[str]:
        copied = await connection.scalar(select(config.c.name).where(config.c.name == _COPIED))
        stored = await connection.scalars(select(blocked_words.c.word))
        return sorted({*stored, *(() if copied else STARTING_WORDS)})

    return await database.read(work)


async def add_word(connection: AsyncConnection, typed: str) -> str:
    """Returns the word as it is listed. Raises `InvalidError` if it could not be matched."""
    word = listed_form(typed)
    await _copy_starting_words(connection)
    await _add_if_new(connection, blocked_words, [{"word": word}])
    return word


async def remove_word(connection: AsyncConnection, typed: str) -> bool:
    """False if it was not on the list."""
    await _copy_starting_words(connection)
    listed = blocked_words.c.word == spelling(typed)
    return bool((await connection.execute(delete(blocked_words).where(listed))).rowcount)


async def _copy_starting_words(connection: AsyncConnection) -> None:
    if await _add_if_new(connection, config, [{"name": _COPIED, "value": "1"}]):
        await _add_if_new(connection, blocked_words, [{"word": it} for it in STARTING_WORDS])


async def _add_if_new(
    connection: AsyncConnection, table: Table, rows: list[dict[str, str]]
) -> bool:
    added = await connection.execute(
        upsert(connection, table).values(rows).on_conflict_do_nothing()
    )
    return bool(added.rowcount)
