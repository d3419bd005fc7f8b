"""Take new connections up in the order that they came, and no faster than they are answered.

After a restart everyone comes at once. Served all in step, none would have an answer until nearly
all did, and many would have given up and asked again.
"""

import asyncio
from collections import deque
from collections.abc import Callable

AT_ONCE = 32
"""In one turn of the event loop, so that those already playing get their share."""
_RETRY_SECONDS = 0.005


class Admission:
    def __init__(self, busy: Callable[[], bool]) -> None:
        self._busy = busy
        self._queue: deque[Callable[[], None]] = deque()

    def queue(self, start: Callable[[], None]) -> None:
        self._queue.append(start)
        if len(self._queue) == 1:  # Otherwise a call is already on its way.
            asyncio.get_running_loop().call_soon(self._admit)

    def _admit(self) -> None:
        room = 0 if self._busy() else min(len(self._queue), AT_ONCE)
        loop, admitted = asyncio.get_running_loop(), [self._queue.popleft() for _ in range(room)]
        if self._queue:
            loop.call_later(0 if room else _RETRY_SECONDS, self._admit)
        for start in admitted:
            start()
