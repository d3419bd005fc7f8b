"""Hash and check passwords off the event loop, so that no game waits for one."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from quart import current_app
from werkzeug.security import check_password_hash

from uno.engine.refusal import N_
from uno.web.security.rate_limits import TooFastError

T = TypeVar("T")

LONGEST_PASSWORD = 256
_AT_ONCE = 2
"""Each hash takes 64 MiB."""
_MOST_WAITING = 500


class Hasher:
    def __init__(self, argon2: PasswordHasher | None = None) -> None:
        # One lane, so that two hashes at once cannot take every core from the games.
        self._argon2 = argon2 or PasswordHasher(parallelism=1)
        self._threads = ThreadPoolExecutor(_AT_ONCE, "password")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._run(lambda: self._argon2.hash(_normal(password)))

    async def matches(self, stored: str, password: str) -> bool:
        return await self._run(lambda: self._check(stored, password))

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
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1


def hasher() -> Hasher:
    found: Hasher = current_app.extensions["hasher"]
    return found


def _normal(password: str) -> str:
    """Keyboards differ on whether an accented letter is one code point or two."""
    return unicodedata.normalize("NFC", password)
