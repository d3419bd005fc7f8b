"""Hash and check passwords off the event loop, so that no game waits for one."""

import asyncio
import os
import sys
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from quart import current_app, has_request_context
from werkzeug.security import check_password_hash

from uno.engine.refusal import N_, InvalidError
from uno.web.security.guards import client_address
from uno.web.security.rate_limits import TooFastError

T = TypeVar("T")

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 256
LONGEST_TRIED = 1024
"""The older app had no limit, so an imported password can be longer than a new one."""
_MOST_AT_ONCE = 2
"""Each hash takes 64 MiB."""
_NICENESS = 5
_MOST_WAITING = 500


class Hasher:
    def __init__(self, argon2: PasswordHasher | None = None) -> None:
        # One lane, so that two hashes at once cannot take every core from the games.
        self._argon2 = argon2 or PasswordHasher(parallelism=1)
        self._at_once = max(1, min(_MOST_AT_ONCE, (os.cpu_count() or 1) - 1))
        self._threads = ThreadPoolExecutor(self._at_once, "password", _give_way)
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: self._argon2.hash(_normal(password)))

    async def matches(self, stored: str, password: str) -> bool:
        return len(password) <= LONGEST_TRIED and await self._run(
            lambda: self._check(stored, password)
        )

    def is_outdated(self, stored: str) -> bool:
        return not stored.startswith("$argon2") or self._argon2.check_needs_rehash(stored)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _check(self, stored: str, password: str) -> bool:
        try:
            if stored.startswith("$argon2"):
                return self._argon2.verify(stored, _normal(password))
            # Werkzeug hashed whichever spelling of an accent was typed at the time.
            spellings = {password, _normal(password), unicodedata.normalize("NFD", password)}
            return any(check_password_hash(stored, spelling) for spelling in spellings)
        except (VerificationError, InvalidHashError, ValueError):
            return False

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MOST_WAITING:
            raise TooFastError(N_("The server is busy checking passwords."), 30)
        self._waiting += 1
        try:
            # Each address has its own queue, so that a crowd at one holds up nobody at another.
            address = client_address() if has_request_context() else ""
            async with self._turns.setdefault(address, asyncio.Semaphore(self._at_once)):
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1


def hasher() -> Hasher:
    found: Hasher = current_app.extensions["hasher"]
    return found


def fit_to_set(password: str) -> str:
    """An account's new password, unless it is too short or too long."""
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        message = N_("A password has %(least)d to %(most)d characters.")
        raise InvalidError(message, least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
    return password


def _give_way() -> None:
    """On Linux each thread has its own priority, so games come first even on a single core."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


def _normal(password: str) -> str:
    """Keyboards differ on whether an accented letter is one code point or two."""
    return unicodedata.normalize("NFC", password)
