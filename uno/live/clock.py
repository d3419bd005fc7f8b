"""The service's sense of time, which tests replace."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        return time.time()

    def cpu_seconds(self) -> float:
        """What the event loop's thread has used so far."""
        return time.thread_time()

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        # Event loops round to the millisecond. Waking early would find nothing due.
        delay = when - self.now()
        delay = delay + 0.002 if delay > 0 else 0
        # An empty context, or the alarm would keep alive the request that set it.
        return asyncio.get_running_loop().call_later(delay, callback, context=Context())
