"""Imports and repairs, which work on the database whether or not a server is running."""

import asyncio
import secrets
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from random import SystemRandom
from typing import TypeVar

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.storage import repairs, tables
from uno.storage.address import database_url
from uno.storage.codec import UnreadableError
from uno.storage.database import Database, UnavailableError
from uno.storage.legacy import importing, old_app
from uno.storage.legacy.old_app import SourceError
from uno.storage.migrate import lock_out_others, migrate, upgrade
from uno.storage.people import accounts
from uno.storage.saving import ConflictError
from uno.table.model import Step, Table
from uno.table.naming.codes import new_code, read_code
from uno.web.security.passwords import Hasher

T = TypeVar("T")

_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz3479"


class AdminError(Exception):
    """One line for the operator. Nothing was changed."""


def run(work: Awaitable[list[str]]) -> list[str]:
    async def explained() -> list[str]:
        try:
            return await work
        except SourceError as error:
            raise AdminError(str(error)) from None
        except (UnavailableError, OSError) as error:
            raise AdminError(f"DATABASE_URL: {error}") from None
        except DBAPIError as error:
            raise AdminError(f"DATABASE_URL: {str(error.orig).splitlines()[0]}") from None

    return asyncio.run(explained())


async def import_accounts(address: str, source: str, *, dry_run: bool) -> list[str]:
    old = await old_app.read_accounts(source)
    report = await _all_or_nothing(
        address, lambda db, link: importing.import_accounts(db, link, old, time.time()), dry_run
    )
    verb = "Would import" if dry_run else "Imported"
    return [
        f"{verb} {report.imported} of {len(old)} accounts; {report.already_here} done before.",
        *_listed("These share a name, and are told apart by their passwords", report.namesakes),
        *_listed("These have no usable password, and need `uno reset-password`", report.locked_out),
    ]


async def import_scores(
    address: str, scores: Path, key: Path, *, dry_run: bool, credit_new_accounts: bool = False
) -> list[str]:
    old = old_app.read_scores(scores, key)

    async def work(database: Database, connection: AsyncConnection) -> importing.ScoresReport:
        await importing.adopt(database, connection, time.time())
        return await importing.import_scores(
            database, connection, old, credit_new_accounts=credit_new_accounts
        )

    report = await _all_or_nothing(address, work, dry_run)
    verb = "Would raise" if dry_run else "Raised"
    return [
        f"{verb} the records of {report.raised} players; {report.unchanged} were high enough.",
        *_listed("These have no account", report.no_account),
        *_listed("These match several accounts, and were left out", report.ambiguous),
        *_listed(
            "These signed up on this site, so they may be someone else, "
            "and were left out. To credit them, add --credit-new-accounts",
            report.newcomers,
        ),
    ]


async def reset_password(address: str, name: str) -> list[str]:
    password = "-".join(
        "".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(4)) for _ in range(4)
    )
    async with opened(address, dry_run=False) as database:
        await migrate(database)
        account = await account_named(database, name)
        await accounts.set_password(database, account, await Hasher().hash(password), time.time())
    return [
        f"The new password for {account.username!r} is: {password}",
        "They have been signed out everywhere, and can change it on their Account page.",
        "Their recovery code no longer works, and that page offers a new one.",
    ]


async def account_named(database: Database, name: str) -> accounts.Account:
    """`name` may be its id instead."""
    by_id = await accounts.by_id(database, name) if name.isalnum() else None
    found = [by_id] if by_id else await accounts.named(database, name)
    closest = [it for it in found if it.username == name] or found
    if not closest:
        raise AdminError(f"there is no account named {name!r}")
    if len(closest) > 1:
        choices = ", ".join(f"{it.username!r} (id {it.player.id})" for it in closest)
        raise AdminError(f"that could be {choices}: give the exact name, or the id")
    return closest[0]


async def reopen_tables(address: str, typed: Sequence[str], *, dry_run: bool) -> list[str]:
    """Those with the given codes or, with none given, every table that was set aside."""
    codes = {read_code(it) or it for some in typed for it in some.split(",") if it.strip()}
    if typed and not codes:
        raise AdminError("Give a table's code, or nothing to reopen every table.")
    if await _is_missing(address):
        raise AdminError("DATABASE_URL: there is no database at that path")
    lines = []
    async with opened(address, dry_run=False) as database:
        if not dry_run:
            await migrate(database)
        rows = [it for it in await repairs.set_aside(database) if not codes or it.code in codes]
        if unknown := codes - {row.code for row in rows}:
            raise AdminError(f"{min(unknown)!r} is not set aside: it is open, closed or unknown.")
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


async def _all_or_nothing(
    address: str, work: Callable[[Database, AsyncConnection], Awaitable[T]], dry_run: bool
) -> T:
    """Even the migration is inside the transaction, so a dry run leaves no trace."""
    async with opened(address, dry_run=dry_run) as database:

        async def whole(connection: AsyncConnection) -> T:
            await lock_out_others(database, connection)
            await connection.run_sync(upgrade)
            report = await work(database, connection)
            if dry_run:
                await connection.rollback()
            return report

        return await database.write(whole)


@asynccontextmanager
async def opened(address: str, *, dry_run: bool) -> AsyncIterator[Database]:
    missing = await _is_missing(address)
    with tempfile.TemporaryDirectory() as scratch:
        database = Database(f"sqlite:///{scratch}/dry.db" if dry_run and missing else address)
        database.warn_of_ignored_options()
        try:
            yield database
        finally:
            await database.close()


async def _is_missing(address: str) -> bool:
    """Opening a SQLite file that is not there would create it."""
    url = database_url(address)
    is_file = url.get_backend_name() == "sqlite"
    return is_file and not await asyncio.to_thread(Path(str(url.database)).exists)


def _listed(heading: str, names: list[str]) -> list[str]:
    """Quoted, so that a name cannot send codes to the terminal."""
    return [f"{heading}:", *(f"  {name!r}" for name in names)] if names else []
