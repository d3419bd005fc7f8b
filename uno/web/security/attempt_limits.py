"""Limits on guessing codes and passwords. They are counted in the database, for all processes.

An address is stored only as the keyed hash that `network` gives.
"""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from uno.engine.refusal import N_
from uno.storage.people import attempts
from uno.storage.people.accounts import sign_in_scope
from uno.storage.people.attempts import Allowance
from uno.web import context
from uno.web.security.identity import offer_cookie, session_id
from uno.web.security.rate_limits import TooFastError
from uno.web.security.table_limits import network

LONGEST_SECONDS = 60 * 60
"""No try counts for longer. The privacy page says so."""


def wrong_codes() -> list[Allowance]:
    """A tight limit for each browser, and a loose one for a whole school behind one address."""
    # Everyone at an address who has no cookie yet shares one count, so it must be roomier.
    return [
        Allowance(f"code:{_browser()}", 30 if session_id() else 250, 300),
        Allowance(f"codes:{network()}", 1000, 600),
    ]


def wrong_table_passwords(guarded: str) -> list[Allowance]:
    """`guarded` is the id of the table or the club."""
    return [
        Allowance(f"password:{guarded}:{_browser()}", 20, 300),
        Allowance(f"passwords:{guarded}:{network()}", 100, 600),
    ]


def wrong_sign_ins(username: str) -> list[Allowance]:
    """The second keeps one address from trying a common password on every name."""
    return [
        Allowance(f"{sign_in_scope(username)}{network()}", 8, 300),
        Allowance(f"sign-ins:{network()}", 1000, 300),
    ]


def wrong_recovery_codes(username: str) -> list[Allowance]:
    """As a sign-in's, but whoever has just used up their tries at the password has these left."""
    by_name, in_all = wrong_sign_ins(username)
    return [by_name._replace(scope=f"{by_name.scope}:recovery"), in_all]


def sign_ups() -> list[Allowance]:
    return [Allowance(f"sign-up:{network()}", context.settings().signups_per_hour, LONGEST_SECONDS)]


def downloads(player_id: str) -> list[Allowance]:
    return [
        Allowance(f"download:{player_id}", 5, 600),
        Allowance(f"downloads:{network()}", 100, 600),
    ]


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
        # Look again, now that tries sent with this one are counted. A refusal here is no try.
        this.counts = False
        await require_room(allowances, message, besides=item)
        this.counts = True
        yield this
    finally:
        if not this.counts and context.settings().rate_limits:
            await attempts.forget(context.service().database, allowances, item)


def _browser() -> str:
    return session_id() or network()
