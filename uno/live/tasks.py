"""Work that outlives its caller: kept from the garbage collector, and waited for at shutdown."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context
from typing import Any, TypeVar

from uno.engine.refusal import RefusedError
from uno.storage.codec import UnreadableError
from uno.storage.database import UnavailableError

logger = logging.getLogger(__name__)
T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    async def shielded(self, work: Coroutine[Any, Any, T]) -> T:
        """Await `work`, which carries on to its end even if the caller is cancelled."""
        return await asyncio.shield(self._keep(work))

    def in_background(self, work: Coroutine[Any, Any, object], table: str | None = None) -> None:
        """Whatever goes wrong is logged and stops nothing else. The next sweep tries again."""

        async def guarded() -> None:
            try:
                await work
            except (RefusedError, UnavailableError, UnreadableError) as error:
                logger.debug("put off", extra={"table": table, "error": type(error).__name__})
            except Exception:
                logger.exception("background work failed", extra={"table": table})

        self._keep(guarded())

    async def finished(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    def _keep(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work, context=Context())
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task
