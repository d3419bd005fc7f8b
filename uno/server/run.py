"""Run the application under Hypercorn, from opening the port to a clean stop."""

import asyncio
import errno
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
from uno.server.collector import Collector
from uno.server.listener import addresses, listen
from uno.server.startup import StartupError, prepare_database, process_count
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


def run(settings: Settings, *, ready_line: str | None = None) -> None:
    """`ready_line` is a line to print once it is ready, for a panel that waits for one."""
    configure_logs(settings.log_format)
    workers.exit_on_signal()
    try:
        listener = listen(settings.host, settings.port)
    except OSError as error:
        raise StartupError(_cannot_listen(settings, error)) from None
    secret_key = asyncio.run(prepare_database(settings))
    count = asyncio.run(process_count(settings))
    load_assets()  # Before forking, so that the workers share one copy.
    for address in addresses(listener, settings.public_url):
        print(f"UNO is ready at {address}", flush=True)
    if ready_line:
        print(ready_line, flush=True)
    workers.run(count, lambda: _run_loop(settings, secret_key, listener))


def _cannot_listen(settings: Settings, error: OSError) -> str:
    name, port = "PORT" if settings.server_port is None else "SERVER_PORT", settings.port
    problem = f"cannot listen on {settings.host}:{port}"
    another = f"set {name} to another, such as {name}={5002 if port == 5001 else 5001}"
    if error.errno == errno.EADDRINUSE:
        advice = f"Stop the program that has it, or {another}."
        if port == 5000:
            advice += " On a Mac, AirPlay Receiver has port 5000."
        return f"{name}: {problem}: that port is already in use. {advice}"
    if error.errno == errno.EACCES:
        return f"{name}: {problem}: this user may not have that port, so {another}."
    return f"HOST, {name}: {problem}: {error.strerror}"


def _run_loop(settings: Settings, secret_key: str, listener: socket.socket) -> None:
    gc.collect()
    gc.freeze()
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
    collecting = asyncio.create_task(Collector(lambda: service.presence.connections).run())
    serving = asyncio.create_task(connections.serve(app, listener, stopping))
    serving.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    collecting.cancel()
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
