"""Rates that each process limits by itself.

The `limits` library's memory store starts a thread and scans every key 100 times a second
while in use, which costs more than the moves that it would guard.
"""

import logging
import math
from collections import Counter
from typing import NamedTuple

from quart import current_app

from uno.engine.refusal import N_, RefusedError
from uno.web import context

logger = logging.getLogger(__name__)


class TooFastError(RefusedError):
    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.retry_after = max(1, math.ceil(seconds))


class Rate(NamedTuple):
    most: int
    seconds: int
    message: str


COMMANDS = Rate(400, 10, N_("That is too many taps at once."))
CHAT = Rate(10, 10, N_("You are sending messages too quickly."))
TABLES = Rate(30, 60, N_("You are opening tables too quickly."))
TABLES_BY_ADDRESS = Rate(1500, 600, N_("Your network has opened too many tables."))
GUESTS_BY_ADDRESS = Rate(1500, 600, N_("Too many new players have come from your network."))
JOINS = Rate(30, 60, N_("You are joining tables too quickly."))
PASSWORDS_SET = Rate(20, 60, N_("You are changing passwords too quickly."))
AVATARS = Rate(60, 60, N_("You are changing your face too quickly."))
SIGN_INS = Rate(30, 60, N_("You are signing in too often."))
ORGANISING = Rate(120, 60, N_("You are making changes too quickly."))
REPORTS = Rate(30, 60, N_("Too many reports have come from you or your network."))
_LOGGED = Rate(1, 60, "")
PLAYING = Rate(60, 5, "")
"""Past this, a browser's requests to its tables wait their turn like any other."""
# These three count what `costs.py` charges.
WORK = Rate(3000, 60, N_("You are asking for too many pages."))
WORK_WITH_NO_COOKIE = Rate(10_000, 60, N_("Your network is asking for too many pages."))
WORK_BY_ADDRESS = Rate(100_000, 60, N_("Your network is asking for too many pages."))


class Limiter:
    """Fixed windows. Each rate's counts are dropped together, so memory follows recent use."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._windows: dict[Rate, tuple[float, Counter[str]]] = {}

    def count(self, rate: Rate, who: str, now: float, cost: int = 1) -> None:
        if not self._enabled:
            return
        ends, counts = self._windows.get(rate) or (0.0, Counter())
        if now >= ends:
            ends, counts = self._windows[rate] = now + rate.seconds, Counter()
        if counts[who] + cost > rate.most:
            raise TooFastError(rate.message, ends - now)
        counts[who] += cost


def count(rate: Rate, who: str, cost: int = 1) -> None:
    """Raises `TooFastError` once `who` has used the rate up."""
    limiter: Limiter = current_app.extensions["limiter"]
    limiter.count(rate, who, context.now(), cost)


def allows(rate: Rate, who: str, cost: int = 1) -> bool:
    try:
        count(rate, who, cost)
    except TooFastError:
        return False
    return True


def note_refusal(reason: str) -> None:
    """Tell the operator that a limit is being met, at most once a minute for each."""
    if allows(_LOGGED, reason):
        logger.warning("turning requests away", extra={"reason": reason})
