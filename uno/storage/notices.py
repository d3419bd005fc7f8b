"""Tell other processes of a change by PostgreSQL's NOTIFY. Polling backs up every notice.

A process is told only of the tables that it follows. It names them in `followers`, beside the
process id of its listening connection, and has a channel of its own that is named for that id.
"""

import time
from collections.abc import Sequence

from sqlalchemy import Text, bindparam, func, select, text
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage.database import Database
from uno.table.model import Table

OWN_CHANNEL = "uno_tables_"
WRITING = "uno_tables"
"""For every process: some table has been written, so nobody should be resting."""
SESSIONS = "uno_sessions"
_WRITING_SECONDS = 2
"""How often a busy process says so. A rest begins only after a longer silence."""
_NOTIFY = select(func.pg_notify(bindparam("channel"), bindparam("payload")))
_NOTIFY_FOLLOWERS = text(f"""
    SELECT pg_notify('{OWN_CHANNEL}' || listener, string_agg(table_id || ':' || version, ' '))
    FROM unnest(:ids, :versions) AS changed (table_id, version) JOIN followers USING (table_id)
    WHERE listener <> :own GROUP BY listener
""").bindparams(bindparam("ids", type_=ARRAY(Text)), bindparam("versions", type_=ARRAY(Text)))


async def tables_changed(
    database: Database, connection: AsyncConnection, tables: Sequence[Table]
) -> None:
    """Call it after the rows have been written: `listening.py` relies on their locks."""
    if database.is_sqlite:
        return
    changed = {"ids": [it.id for it in tables], "versions": [str(it.version) for it in tables]}
    await connection.execute(_NOTIFY_FOLLOWERS, changed | {"own": database.listener})
    if time.monotonic() >= database.said_writing_at + _WRITING_SECONDS:
        database.said_writing_at = time.monotonic()
        await notify(connection, WRITING)


async def sessions_revoked(connection: AsyncConnection) -> None:
    if connection.dialect.name == "postgresql":
        await notify(connection, SESSIONS)


async def notify(connection: AsyncConnection, channel: str, payload: str = "") -> None:
    await connection.execute(_NOTIFY, {"channel": channel, "payload": payload})


def versions_in(payload: str) -> dict[str, int]:
    """By table id."""
    items = (item.partition(":") for item in payload.split())
    return {table_id: int(version) for table_id, _, version in items}
