"""Hand each connection to Hypercorn, and see that it is let go of.

Left to itself, Hypercorn keeps a socket that the client has closed until the keep-alive time
is up, keeps for ever one that was closed with a request queued behind another, and waits
without limit for a client that does not read.
"""

import asyncio
import logging
import socket
import sys
from contextlib import suppress
from typing import Any, cast

from hypercorn.asyncio.tcp_server import TCPServer
from hypercorn.asyncio.worker_context import WorkerContext
from hypercorn.config import Config
from hypercorn.events import Closed
from hypercorn.utils import wrap_app
from quart import Quart

from uno.web.listening import BACKLOG

STALLED_SECONDS = 20.0
"""How long a client may leave its buffers full."""


async def serve(app: Quart, listener: socket.socket, stopping: asyncio.Event) -> None:
    """Accept connections until `stopping`, then wait for the responses in hand."""
    loop, config, context = asyncio.get_running_loop(), _Config(), WorkerContext(None)
    asgi = wrap_app(app, config.wsgi_max_body_size, "asgi")
    running: set[asyncio.Task[None]] = set()

    def accepted(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = _Connection(asgi, loop, config, cast(Any, context), {}, reader, writer)
        cast(_Link, writer.transport.get_protocol()).connection = connection
        task = loop.create_task(connection.run())
        running.add(task)
        task.add_done_callback(running.discard)

    await app.startup()
    server = await loop.create_server(
        lambda: _Link(asyncio.StreamReader(), accepted), sock=listener, backlog=BACKLOG
    )
    await stopping.wait()
    server.close()
    await context.terminated.set()
    while running:
        await asyncio.wait(running)
    await app.shutdown()


class _Config(Config):
    # Longer than the routers' own idle time, or they would reuse a connection that we closed.
    keep_alive_timeout = 100
    keep_alive_max_requests = sys.maxsize
    # Bodies are capped elsewhere. With a limit here, a request that fails while its queue is
    # full waits for ever to be told that it is over.
    max_app_queue_size = 0
    include_server_header = False
    errorlog = logging.getLogger("hypercorn")


class _Connection(TCPServer):
    _reading: asyncio.Timeout | None = None

    def stop_reading(self) -> None:
        if self._reading is not None:
            self._reading.reschedule(self.loop.time())

    async def _read_data(self) -> None:
        with suppress(TimeoutError):
            try:
                async with asyncio.timeout(None) as self._reading:
                    await super()._read_data()
            finally:
                self._reading = None
        await self.protocol.handle(Closed())
        await self.idle_task.stop()

    async def _idle_timeout(self) -> None:
        if not self.reader.at_eof():
            await super()._idle_timeout()


class _Link(asyncio.StreamReaderProtocol):
    connection: _Connection | None = None
    _stalled: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        if self.connection is not None:
            drop = self.connection.writer.transport.abort
            self._stalled = asyncio.get_running_loop().call_later(STALLED_SECONDS, drop)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stalled is not None:
            self._stalled.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        # A phone that vanished is no error of ours, and Hypercorn would report it as one.
        super().connection_lost(None)
        if self._stalled is not None:
            self._stalled.cancel()
        if self.connection is not None:
            self.connection.stop_reading()
            self.connection = None
