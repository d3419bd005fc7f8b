"""Bring back the tables that the first release closed as damaged."""

import time
from collections.abc import Sequence
from dataclasses import replace
from random import SystemRandom

from click import ClickException

from uno.cli.database import is_missing, opened
from uno.storage import repairs, tables
from uno.storage.codec import UnreadableError
from uno.storage.database import Database
from uno.storage.migrate import migrate
from uno.storage.saving import ConflictError
from uno.table.model import Step, Table
from uno.table.naming.codes import new_code, read_code


async def reopen_tables(address: str, typed: Sequence[str], *, dry_run: bool) -> list[str]:
    """Those with the given codes or, with none given, every table that was set aside."""
    codes = {read_code(it) or it for some in typed for it in some.split(",") if it.strip()}
    if typed and not codes:
        raise ClickException("Give a table's code, or nothing to reopen every table.")
    if await is_missing(address):
        raise ClickException("DATABASE_URL: there is no database at that path")
    lines = []
    async with opened(address) as database:
        if not dry_run:
            await migrate(database)
        rows = [it for it in await repairs.set_aside(database) if not codes or it.code in codes]
        if unknown := codes - {row.code for row in rows}:
            raise ClickException(
                f"{min(unknown)!r} is not set aside: it is open, closed or unknown."
            )
        for row in rows:
            try:
                table = repairs.as_it_was(row)
            except UnreadableError as error:
                lines.append(f"Left table {row.code}, which this build cannot read: {error}.")
            else:
                lines.append(await _reopen(database, table, dry_run=dry_run))
    return lines or ["No table has been set aside."]


async def _reopen(database: Database, table: Table, *, dry_run: bool) -> str:
    if table.closed:
        return f"Left table {table.code}, which had already closed."
    if dry_run:
        return f"Would reopen table {table.code}."
    rng, done = SystemRandom(), f"Reopened table {table.code}."
    if (head := await tables.head(database, table.code)) and not head.closed:
        code = new_code(rng)
        done = f"Reopened table {table.code} as {code}, because another table has its code."
        table = replace(table, code=code, chosen_code=False)
    try:
        await repairs.reopen(database, table, Step(time.time(), rng))
    except ConflictError:
        return f"Left table {table.code}, which changed just now. Run this again."
    return done
