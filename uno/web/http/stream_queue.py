"""Open new streams a few at a time and in order, and turn them away when the queue is too long.

After a restart every page connects at once. Refusing all but a few would not help: a refusal costs
a third as much as a first frame, so the pages' retries would take all of the CPU.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from quart import current_app
from werkzeug.exceptions import ServiceUnavailable

AT_ONCE = 250
"""Those that are let in together share their queries, so fewer would be slower."""
MOST_WAITING = 10_000
"""About as many as can be served within the 35 s that a page waits."""


class StreamQueue:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._waiting = 0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if self._waiting >= MOST_WAITING:
            raise ServiceUnavailable
        self._waiting += 1
        try:
            async with self._places:
                yield
        finally:
            self._waiting -= 1


def stream_queue() -> StreamQueue:
    found: StreamQueue = current_app.extensions["stream_queue"]
    return found
