"""Run the application under Hypercorn, from opening the port to a clean stop."""

import asyncio
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable
from random import SystemRandom

from sqlalchemy.exc import DBAPIError

from uno.live.clock import Clock
from uno.live.service import Service
from uno.logs import configure_logs
from uno.settings import Settings
from uno.storage.database import Database, UnavailableError
from uno.storage.migrate import migrate, stored_secret
from uno.storage.old_app import SourceError
from uno.web import collector, connections, listening, workers
from uno.web.app import create_app
from uno.web.assets import load_assets
from uno.web.passwords import Hasher
from uno.web.rates import Limiter
from uno.web.site import Site

logger = logging.getLogger(__name__)

_STOP_SECONDS = 2.4
_STREAMS_ENDED = 1500
_ANSWER_SECONDS = 0.2


class StartupError(Exception):
    """One line that names the setting at fault."""


def run(settings: Settings) -> None:
    configure_logs(settings.log_format)
    workers.exit_on_signal()
    try:
        listener = listening.listen(settings.host, settings.port)
    except OSError as error:
        place = f"{settings.host}:{settings.port}"
        raise StartupError(f"HOST, PORT: cannot listen on {place}: {error.strerror}") from None
    secret_key = asyncio.run(_prepare(settings))
    count = _process_count(settings)
    load_assets()
    for address in listening.addresses(listener, settings.public_url):
        print(f"UNO is ready at {address}", flush=True)
    workers.run(count, lambda: _run_loop(settings, secret_key, listener))


async def _prepare(settings: Settings) -> str:
    try:
        database = Database(settings.database_url)
        try:
            await migrate(database)
            return settings.secret_key or await stored_secret(database)
        finally:
            await database.close()
    except (UnavailableError, SourceError, OSError) as error:
        raise StartupError(f"DATABASE_URL: cannot open the database: {error}") from None
    except DBAPIError as error:
        # Such as no right to create tables, or another program's tables under our names.
        reason = str(error.orig).partition("\n")[0]
        raise StartupError(f"DATABASE_URL: cannot set up the database: {reason}") from None


def _process_count(settings: Settings) -> int:
    if not settings.database_url.lower().startswith("sqlite"):
        return settings.web_concurrency
    if "DYNO" in os.environ:
        logger.warning("this host wipes its disk at each restart: set DATABASE_URL to PostgreSQL")
    if settings.web_concurrency > 1:
        logger.info("SQLite runs in one process, so WEB_CONCURRENCY is ignored")
    return 1


def _run_loop(settings: Settings, secret_key: str, listener: socket.socket) -> None:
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
    database, hasher = Database(settings.database_url), Hasher()
    service = Service(database, Clock(), SystemRandom(), settings.bot_delay_seconds)
    app = create_app(
        Site(settings, service, Limiter(enabled=settings.rate_limits), hasher), secret_key
    )
    await service.start()
    collecting = asyncio.create_task(collector.collect())

    stopping = _stop_signal()
    serving = asyncio.create_task(connections.serve(app, listener, stopping, service.backlogged))
    serving.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    try:
        async with asyncio.timeout(_STOP_SECONDS):
            # Every open response is waited for, so the streams are ended first. A crowd's
            # would take seconds, so those are left for the exit to close.
            crowded = service.presence.connections > _STREAMS_ENDED
            await service.stop(end_streams=not crowded)
            if crowded:
                await asyncio.sleep(_ANSWER_SECONDS)
                await service.tasks.finished()
                os._exit(0)
            await asyncio.shield(serving)
            await service.tasks.finished()
            await database.close()
    except TimeoutError:
        # What is left is a client that will not read, or a write that was never acknowledged.
        logger.warning("stopped without waiting for every connection")
        sys.stderr.flush()
        os._exit(0)
    collecting.cancel()
    hasher.close()


def _stop_signal() -> asyncio.Event:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in workers.STOP_SIGNALS:
        try:
            loop.add_signal_handler(number, stopping.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping
