"""Write changes to tables. Those that are waiting together share one commit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sqlalchemy import bindparam, exc, insert, update
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage import codec, notices, presence, results
from uno.storage.batching import Batcher
from uno.storage.database import Database, LockedError, UnavailableError, execute_many
from uno.storage.formats import FORMAT
from uno.storage.schema import log, tables
from uno.table.deadlines import due_at
from uno.table.headcount import headcount
from uno.table.model import Step, Table
from uno.table.results import just_ended
from uno.table.view import listing

BATCH = 128
"""The most changes in one commit. Their notice must fit PostgreSQL's 8,000 bytes."""
_GATHER_SECONDS = 0.01
"""A commit costs more than a move, so a busy server waits this long to gather the next batch."""

_COMPARE_AND_SET = update(tables).where(
    tables.c.id == bindparam("row_id"), tables.c.version == bindparam("expected")
)
_ADD_TO_LOG = insert(log)


class ConflictError(Exception):
    """Another process changed the table first; or, for a new table, its code is taken."""


@dataclass(slots=True)
class Change:
    before: Table | None
    after: Table
    step: Step
    due_at: float | None = field(init=False)

    def __post_init__(self) -> None:
        self.due_at = due_at(self.after)


class Saver:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = Batcher[Change, None](self._commit, BATCH, _GATHER_SECONDS)
        self.backlog = 0
        """How many changes are waiting for a commit, or are in one."""

    async def save(self, change: Change) -> None:
        """Return once the change is committed."""
        self.backlog += 1
        try:
            await self._batches.ask(change)
        except LockedError:
            # Waiting alone, a table that another process has locked holds up no other.
            await self._database.write(partial(write, self._database, [change]))
        finally:
            self.backlog -= 1

    async def _commit(self, changes: Sequence[Change]) -> list[Exception | None]:
        """Commit all together. If one is at fault, split the batch until it fails alone."""
        try:
            await self._database.write(partial(write, self._database, changes), patient=False)
        except UnavailableError as error:
            return [error] * len(changes)
        except Exception as error:
            if len(changes) == 1:
                return [error]
            half = len(changes) // 2
            return await self._commit(changes[:half]) + await self._commit(changes[half:])
        return [None] * len(changes)


async def write(database: Database, changes: Sequence[Change], connection: AsyncConnection) -> None:
    """In the caller's transaction. Raises `ConflictError`."""
    await _insert(connection, [change for change in changes if change.before is None])
    await _compare_and_set(connection, [change for change in changes if change.before])
    if entries := [_log_entry(change) for change in changes if change.step.events]:
        await execute_many(connection, _ADD_TO_LOG, entries)
    for change in changes:
        await presence.follow(connection, change.before, change.after)
        if result := just_ended(change.before, change.after):
            await results.store(database, connection, change.after, result)
    await notices.tables_changed(database, connection, [change.after for change in changes])


async def _insert(connection: AsyncConnection, changes: Sequence[Change]) -> None:
    if changes:
        rows = [{"id": it.after.id, "code": it.after.code, **columns(it)} for it in changes]
        try:
            await connection.execute(insert(tables), rows)
        except exc.IntegrityError:
            raise ConflictError from None


async def _compare_and_set(connection: AsyncConnection, changes: Sequence[Change]) -> None:
    # In order of id, so that two processes' batches cannot deadlock.
    rows = [
        {"row_id": change.after.id, "expected": change.after.version - 1, **columns(change)}
        for change in sorted(changes, key=lambda change: change.after.id)
    ]
    if rows and await execute_many(connection, _COMPARE_AND_SET, rows) != len(rows):
        raise ConflictError


def columns(change: Change) -> dict[str, Any]:
    table = change.after
    listed, heads = listing(table), headcount(table)
    dealer = None if table.closed else table.dealer
    return {
        "version": table.version,
        "due_at": change.due_at,
        "closed_at": table.updated_at if table.closed else None,
        "listing": codec.dumps(listed) if listed else None,
        "list_rank": listed.rank if listed else None,
        "changed_at": table.updated_at,
        "running_from": table.network if table.running else None,
        "playing": heads.playing if any(heads) else None,
        "looking": heads.looking if any(heads) else None,
        "play_now": table.options.mode.value if dealer else None,
        "opened_at": dealer.opened_at if dealer else None,
        "format": FORMAT,
        "snapshot": codec.encode_table(table),
    }


def _log_entry(change: Change) -> dict[str, Any]:
    return {
        "table_id": change.after.id,
        "version": change.after.version,
        "round": change.after.round_number,
        "events": codec.encode_events(change.step.events),
    }
