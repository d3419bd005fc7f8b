"""Run the application under Hypercorn, from opening the port to a clean stop."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from uno.live.service import Service
from uno.logs import configure_logs
from uno.server import connections, workers
from uno.server.listener import addresses, listen
from uno.server.startup import StartupError, prepare_database
from uno.settings import Settings
from uno.web.app import create_app, create_service
from uno.web.render.assets import load_assets
from uno.web.security.passwords import Hasher

logger = logging.getLogger(__name__)

_STOP_SECONDS = 2.4
_MOST_STREAMS_TO_END = 1500
"""Ending more than this one by one would outlast `_STOP_SECONDS`."""
_CROWD_STOP_SECONDS = 1
"""Shorter, because the exit itself takes about a second with 10,000 sockets to close."""
_LAST_ANSWERS_SECONDS = 0.2
_GC_THRESHOLDS = (50_000, 5, 10)
"""Python's defaults scan every open stream's objects again and again while a crowd arrives."""


def run(settings: Settings) -> None:
    configure_logs(settings.log_format)
    workers.exit_on_signal()
    try:
        listener = listen(settings.host, settings.port)
    except OSError as error:
        place = f"{settings.host}:{settings.port}"
        raise StartupError(f"HOST, PORT: cannot listen on {place}: {error.strerror}") from None
    secret_key = asyncio.run(prepare_database(settings))
    count = _process_count(settings)
    load_assets()  # Before forking, so that the workers share one copy.
    for address in addresses(listener, settings.public_url):
        print(f"UNO is ready at {address}", flush=True)
    workers.run(count, lambda: _run_loop(settings, secret_key, listener))


def _process_count(settings: Settings) -> int:
    if not settings.database_url.lower().startswith("sqlite"):
        return settings.web_concurrency
    if settings.web_concurrency > 1:
        logger.info("SQLite runs in one process, so WEB_CONCURRENCY is ignored")
    return 1


def _run_loop(settings: Settings, secret_key: str, listener: socket.socket) -> None:
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    with asyncio.Runner(loop_factory=_loop_factory()) as runner:
        runner.run(_serve(settings, secret_key, listener))
    workers.exit_on_signal()


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop
    return uvloop.new_event_loop


async def _serve(settings: Settings, secret_key: str, listener: socket.socket) -> None:
    service = create_service(settings)
    app = create_app(settings, service, Hasher())
    app.secret_key = secret_key
    await app.startup()

    stopping = _stop_signal()
    serving = asyncio.create_task(connections.serve(app, listener, stopping))
    serving.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    if service.presence.connections > _MOST_STREAMS_TO_END:
        await _exit_from_a_crowd(service)
    try:
        async with asyncio.timeout(_STOP_SECONDS):
            # The server waits for every open response, so the streams must end first.
            await service.stop()
            await asyncio.shield(serving)
            await app.shutdown()
    except TimeoutError:
        # What is left is a client that will not read, or a write that was never acknowledged.
        logger.warning("stopped without waiting for every connection")
        sys.stderr.flush()
        os._exit(0)


async def _exit_from_a_crowd(service: Service) -> NoReturn:
    """Give the writes in hand a moment to be answered, and let the exit close the sockets."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_CROWD_STOP_SECONDS):
            await service.stop(end_streams=False)
            await asyncio.sleep(_LAST_ANSWERS_SECONDS)
            await service.tasks.finished()
    os._exit(0)


def _stop_signal() -> asyncio.Event:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in workers.STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, stopping.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping
