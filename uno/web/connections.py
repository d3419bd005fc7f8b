"""Hand each connection to Hypercorn, and see that it is let go of.

Left to itself, Hypercorn keeps a socket that the client has closed until the keep-alive time
is up, keeps for ever one that was closed with a request queued behind another, and waits
without limit for a client that does not read. It also starts two tasks to time each idle spell,
where one timer will do.
"""

import asyncio
import logging
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, cast

from hypercorn.asyncio.tcp_server import TCPServer
from hypercorn.asyncio.worker_context import WorkerContext
from hypercorn.config import Config
from hypercorn.events import Closed, Event, RawData, Updated
from hypercorn.utils import wrap_app
from quart import Quart
from werkzeug.http import http_date

from uno.web.admission import Admission
from uno.web.exchange import WRITE_CHUNK
from uno.web.listening import BACKLOG

IDLE_SECONDS = 100.0
"""Longer than the routers' own idle time, or they would reuse a connection that we closed."""
STALLED_SECONDS = 20.0
"""How long a client may leave its buffers full."""


async def serve(
    app: Quart, listener: socket.socket, stopping: asyncio.Event, busy: Callable[[], bool]
) -> None:
    """Accept connections until `stopping`, then wait for the responses in hand."""
    loop, config, context = asyncio.get_running_loop(), _Config(), WorkerContext(None)
    asgi = wrap_app(app, config.wsgi_max_body_size, "asgi")
    running: dict[asyncio.Task[None], _Connection] = {}

    admission = Admission(busy)

    def accepted(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        admission.queue(partial(start, reader, writer))

    def start(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if stopping.is_set() or writer.is_closing():
            writer.close()
            return
        connection = _Connection(asgi, loop, config, cast(Any, context), {}, reader, writer)
        cast(_Link, writer.transport.get_protocol()).connection = connection
        task = loop.create_task(connection.run())
        running[task] = connection
        task.add_done_callback(running.pop)

    await app.startup()
    server = await loop.create_server(
        lambda: _Link(asyncio.StreamReader(), accepted), sock=listener, backlog=BACKLOG
    )
    await stopping.wait()
    server.close()
    await context.terminated.set()
    for connection in running.values():
        connection.close_if_idle()
    while running:
        await asyncio.wait(running)
    await app.shutdown()


class _Config(Config):
    keep_alive_max_requests = sys.maxsize
    # Bodies are capped elsewhere. With a limit here, a request that fails while its queue is
    # full waits for ever to be told that it is over.
    max_app_queue_size = 0
    errorlog = logging.getLogger("hypercorn")

    def response_headers(self, protocol: str) -> list[tuple[bytes, bytes]]:
        return _dated(int(time.time()))


@lru_cache(1)
def _dated(second: int) -> list[tuple[bytes, bytes]]:
    return [(b"date", http_date(second).encode())]


class _Connection(TCPServer):
    _reading: asyncio.Timeout | None = None
    _idle: asyncio.TimerHandle | None = None

    def stop_reading(self) -> None:
        if self._reading is not None and not self._reading.expired():
            self._reading.reschedule(self.loop.time())

    def close_if_idle(self) -> None:
        if self._idle is not None:
            self.writer.close()

    def write_chunk(self, data: bytes) -> bool:
        """The way through Hypercorn and h11 adds only this framing, and waits for a slow reader."""
        transport = self.writer.transport
        if not data or transport.is_closing() or transport.get_write_buffer_size():
            return False
        transport.write(b"%x\r\n%b\r\n" % (len(data), data))
        return True

    async def run(self) -> None:
        self.state[WRITE_CHUNK] = self.write_chunk
        try:
            await super().run()
        finally:
            # Its parts point back at it, and cycles would wait for a full collection.
            vars(self).pop("protocol", None)
            self.state.clear()

    async def protocol_send(self, event: Event) -> None:
        if isinstance(event, RawData):
            try:
                self.writer.write(event.data)
                if self.writer.transport.get_write_buffer_size():
                    await self.writer.drain()
            except (ConnectionError, RuntimeError):
                await self.protocol.handle(Closed())
        elif isinstance(event, Updated):
            self._time_idleness(idle=event.idle and self._reading is not None)
        else:
            await super().protocol_send(event)

    def _time_idleness(self, *, idle: bool) -> None:
        if self._idle is not None:
            self._idle.cancel()
        seconds = 0 if self.context.terminated.is_set() else IDLE_SECONDS
        self._idle = self.loop.call_later(seconds, self.writer.close) if idle else None

    async def _read_data(self) -> None:
        self._time_idleness(idle=True)
        with suppress(TimeoutError):
            try:
                async with asyncio.timeout(None) as self._reading:
                    await super()._read_data()
            finally:
                self._reading = None
                self._time_idleness(idle=False)
        await self.protocol.handle(Closed())

    async def _idle_timeout(self) -> None:
        """Hypercorn starts this once for each connection. Our timer does its job."""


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
