"""Import the older Flask app's accounts and scores, and say what was done."""

import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from uno.cli.database import opened
from uno.storage.database import Database
from uno.storage.legacy import importing, old_app
from uno.storage.migrate import lock_out_others, upgrade

T = TypeVar("T")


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
    address: str, scores: Path, key: Path, *, dry_run: bool, credit_new_accounts: bool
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


def _listed(heading: str, names: list[str]) -> list[str]:
    """Quoted, so that a name cannot send codes to the terminal."""
    return [f"{heading}:", *(f"  {name!r}" for name in names)] if names else []
