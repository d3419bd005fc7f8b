"""Limits on guessing codes and passwords. They are counted in the database, for all processes."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from uno.engine.refusal import N_
from uno.storage.people import attempts
from uno.storage.people.accounts import sign_in_scope
from uno.storage.people.attempts import Allowance
from uno.web import context
from uno.web.security.guards import client_address
from uno.web.security.identity import offer_cookie, session_id
from uno.web.security.rate_limits import TooFastError


def wrong_codes() -> list[Allowance]:
    """A tight limit for each browser, and a loose one for a whole school behind one address."""
    # Everyone at an address who has no cookie yet shares one count, so it must be roomier.
    return [
        Allowance(f"code:{_browser()}", 30 if session_id() else 250, 300),
        Allowance(f"codes:{client_address()}", 1000, 600),
    ]


def wrong_table_passwords(table_id: str) -> list[Allowance]:
    return [
        Allowance(f"password:{table_id}:{_browser()}", 20, 300),
        Allowance(f"passwords:{table_id}:{client_address()}", 100, 600),
    ]


def wrong_sign_ins(username: str) -> list[Allowance]:
    """The second keeps one address from trying a common password on every name."""
    return [
        Allowance(f"{sign_in_scope(username)}{client_address()}", 8, 300),
        Allowance(f"sign-ins:{client_address()}", 1000, 300),
    ]


def sign_ups() -> list[Allowance]:
    return [Allowance(f"sign-up:{client_address()}", context.settings().signups_per_hour, 3600)]


async def require_room(allowances: Sequence[Allowance], message: str, besides: str = "") -> None:
    service = context.service()
    if context.settings().rate_limits and (
        wait := await attempts.wait(service.database, allowances, service.clock.now(), besides)
    ):
        offer_cookie()
        raise TooFastError(message, wait)


async def count(allowances: Sequence[Allowance], item: str) -> None:
    service = context.service()
    if context.settings().rate_limits:
        await attempts.note(service.database, allowances, item, service.clock.now())


class Attempt:
    counts = True


@asynccontextmanager
async def attempt(
    allowances: Sequence[Allowance], message: str = N_("Too many wrong passwords.")
) -> AsyncIterator[Attempt]:
    """Count before trying, so that tries sent all at once cannot pass the limit together.

    The caller sets `counts` to False if this try should not count, as when it succeeds.
    """
    item, this = secrets.token_hex(8), Attempt()
    await require_room(allowances, message)
    await count(allowances, item)
    try:
        this.counts = False
        await require_room(allowances, message, besides=item)
        this.counts = True
        yield this
    finally:
        if not this.counts and context.settings().rate_limits:
            await attempts.forget(context.service().database, allowances, item)


def _browser() -> str:
    return session_id() or client_address()
