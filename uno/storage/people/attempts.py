"""Counters of guesses and sign-ups, kept in the database so that all processes share them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete, select

from uno.storage.database import Database
from uno.storage.schema import attempts


class Allowance(NamedTuple):
    scope: str
    most: int
    seconds: int


async def note(database: Database, allowances: Sequence[Allowance], item: str, now: float) -> None:
    """Count `item` against each allowance. The same item again counts once."""
    rows = [{"scope": it.scope, "item": item, "expires_at": now + it.seconds} for it in allowances]
    fresh = database.upsert(attempts).values(rows)
    expiry = {"expires_at": fresh.excluded.expires_at}
    await database.execute(
        fresh.on_conflict_do_update(index_elements=["scope", "item"], set_=expiry)
    )


async def forget(database: Database, allowances: Sequence[Allowance], item: str) -> None:
    scopes = attempts.c.scope.in_([it.scope for it in allowances])
    await database.execute(delete(attempts).where(scopes, attempts.c.item == item))


async def wait(
    database: Database, allowances: Sequence[Allowance], now: float, besides: str = ""
) -> float:
    """Seconds until every allowance has room for one more, not counting the item `besides`."""
    longest = 0.0
    for it in allowances:
        if it.most == 0:
            return it.seconds
        counted = select(attempts.c.expires_at).where(
            attempts.c.scope == it.scope, attempts.c.expires_at > now, attempts.c.item != besides
        )
        last_place = counted.order_by(attempts.c.expires_at.desc()).offset(it.most - 1).limit(1)
        if row := await database.row(last_place):
            longest = max(longest, row.expires_at - now)
    return longest
