"""A cache that forgets what is not being used, so that its size follows the present load."""

import time
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class ExpiringCache(Generic[K, V]):
    """Two generations. An entry goes once a whole generation has passed without its being used."""

    def __init__(self, most: int, seconds: float = 60) -> None:
        self._most = most
        self._seconds = seconds
        self._new: dict[K, V] = {}
        self._old: dict[K, V] = {}
        self._turn_at = time.monotonic() + seconds

    def get(self, key: K) -> V | None:
        if (value := self._new.get(key)) is None and (value := self._old.get(key)) is not None:
            self.put(key, value)
        return value

    def put(self, key: K, value: V) -> None:
        if (now := time.monotonic()) >= self._turn_at or len(self._new) >= self._most:
            self._new, self._old, self._turn_at = {}, self._new, now + self._seconds
        self._old.pop(key, None)
        self._new[key] = value

    def forget(self, key: K) -> None:
        self._new.pop(key, None)
        self._old.pop(key, None)
