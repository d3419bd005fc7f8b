"""Let requests that are waiting together share one trip to the database.

A query or a commit costs far more than one row of it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextvars import Context
from typing import Generic, TypeVar

A = TypeVar("A")
T = TypeVar("T")

_KEYS_PER_QUERY = 400


class Batcher(Generic[A, T]):
    """An item never joins a batch that has begun, so its answer is never older than its request.

    `work` gives an answer or an error for each item. While items keep coming, the next batch is
    left `pause` seconds to gather.
    """

    def __init__(
        self,
        work: Callable[[list[A]], Awaitable[Sequence[T | Exception]]],
        most: int,
        pause: float = 0,
    ) -> None:
        self._work = work
        self._most = most
        self._pause = pause
        self._waiting: list[tuple[A, asyncio.Future[T]]] = []
        self._worker: asyncio.Task[None] | None = None

    def ask(self, item: A) -> Awaitable[T]:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._drain(), context=Context())
        return answer

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
            try:
                outcomes = await self._work([item for item, _ in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)
            if self._pause and len(batch) + len(self._waiting) > 1:
                await asyncio.sleep(self._pause)


def looking_up(
    fetch: Callable[[Sequence[str]], Awaitable[Mapping[str, T]]],
) -> Batcher[str, T | None]:
    """After a restart every page asks at once, and a table's players all ask for the same key."""

    async def work(keys: list[str]) -> list[T | None]:
        found = await fetch(list(dict.fromkeys(keys)))
        return [found.get(key) for key in keys]

    return Batcher(work, _KEYS_PER_QUERY)
