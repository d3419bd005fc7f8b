"""Answer look-ups that are waiting together with one query."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextvars import Context
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")

_KEYS_PER_QUERY = 200


class Batcher(Generic[T]):
    """A key waits for the next query, never one under way, so no answer is older than its asking.

    After a restart every page asks at once, and a query costs far more than a row of it.
    """

    def __init__(self, fetch: Callable[[Sequence[str]], Awaitable[Mapping[str, T]]]) -> None:
        self._fetch = fetch
        self._waiting: dict[str, list[asyncio.Future[T | None]]] = {}
        self._fetcher: asyncio.Task[None] | None = None

    async def get(self, key: str) -> T | None:
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(key, []).append(answer)
        if self._fetcher is None or self._fetcher.done():
            self._fetcher = asyncio.create_task(self._fetch_waiting(), context=Context())
        return await answer

    async def _fetch_waiting(self) -> None:
        while self._waiting:
            keys = list(islice(self._waiting, _KEYS_PER_QUERY))
            asked = [(key, answer) for key in keys for answer in self._waiting.pop(key)]
            found, failure = {}, None
            try:
                found = dict(await self._fetch(keys))
            except Exception as error:
                failure = error
            for key, answer in asked:
                if answer.cancelled():
                    continue
                if failure:
                    answer.set_exception(failure)
                else:
                    answer.set_result(found.get(key))
