"""Hand each connection to Hypercorn, and mend the ways in which one client can burden it.

1. It keeps a socket that the client has closed until the keep-alive time is up: `_IdleTimer`.
2. It keeps for ever one that was closed with a request queued behind another: `Connection`.
3. It waits without limit for a client that has stopped reading: `_DropStalled`.
4. It parses all that has arrived before anyone else is served: `_SlicedReader`.
5. It fails with a trace, and no answer, at some malformed upgrades: `_Server`.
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
from hypercorn.typing import AppWrapper
from hypercorn.utils import wrap_app
from quart import Quart

from uno.server.listener import accept

logger = logging.getLogger(__name__)

IDLE_SECONDS = 100.0
"""Longer than the routers' own idle time, or they would reuse a connection that we closed."""
STALLED_SECONDS = 20.0
"""How long a client may leave its buffers full."""
_FINISHING_SECONDS = 1
_HEAD_BYTES = 32 * 1024
_SLICE_BYTES = 2048
"""More than a browser's usual request. At worst, as one-byte chunks, it takes 3 ms to parse."""
_REST_PER_LINE = 500e-6
"""Many times what a line takes to parse. Tiny chunks are all lines, and get a sliver of a core."""
_BAD_REQUEST = b"HTTP/1.1 400 \r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


async def serve(app: Quart, listener: socket.socket, stopping: asyncio.Event) -> None:
    """Accept connections until `stopping`, then wait for the responses in hand."""
    config = Config.from_mapping(
        errorlog=logging.getLogger("hypercorn"),
        h11_max_incomplete_size=_HEAD_BYTES,
        include_server_header=False,
        keep_alive_max_requests=sys.maxsize,
        # The app caps bodies itself. With a limit here, a request that is refused while its
        # queue is full waits for ever to be told that it is over.
        max_app_queue_size=0,
    )
    asgi, context = wrap_app(app, config.wsgi_max_body_size, "asgi"), WorkerContext(None)
    running: dict[asyncio.Task[None], Connection] = {}

    def accepted(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if stopping.is_set():
            writer.close()
            return
        connection = Connection(asgi, config, context, reader, writer)
        running[connection.task] = connection
        connection.task.add_done_callback(running.pop)

    accepting = asyncio.create_task(
        accept(listener, lambda: _DropStalled(_SlicedReader(), accepted))
    )
    accepting.add_done_callback(lambda _: stopping.set())
    await stopping.wait()
    accepting.cancel()
    with listener, suppress(asyncio.CancelledError):
        await accepting
    await context.terminated.set()
    for connection in running.values():
        connection.close_if_idle()
    while running:
        await asyncio.wait(running)


class Connection:
    """One client's socket, and the task in which Hypercorn serves it."""

    def __init__(
        self,
        app: AppWrapper,
        config: Config,
        context: WorkerContext,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        self._app = app
        self.writer = writer
        self._idle = _IdleTimer(writer)
        loop, answer = asyncio.get_running_loop(), cast(AppWrapper, self._answer)
        server = _Server(answer, loop, config, cast(Any, context), {}, reader, writer)
        server.idle_task = cast(Any, self._idle)
        self.task = loop.create_task(server.run())
        # Its parts point back at it, so its memory would otherwise wait for a full collection.
        self.task.add_done_callback(lambda _: vars(server).clear())

    def close_if_idle(self) -> None:
        if self._idle.running:
            self.writer.close()

    async def _answer(self, *request: Any) -> None:
        await self._app(*request)
        # The client has gone. Hypercorn now finishes by itself, unless it has a request queued.
        if self.writer.is_closing():
            asyncio.get_running_loop().call_later(_FINISHING_SECONDS, self.task.cancel)


class _Server(TCPServer):
    async def _read_data(self) -> None:
        """The app runs in tasks of its own, so an error here comes of what the client sent."""
        try:
            await super()._read_data()
        except Exception as error:
            logger.debug("a malformed request", extra={"error": type(error).__name__})
            if not self.writer.is_closing():
                self.writer.write(_BAD_REQUEST)
            await self.protocol.handle(Closed())


class _SlicedReader(asyncio.StreamReader):
    """Hands over a little at a time, and lets everything else run in between."""

    _rest: float | None = None

    async def read(self, n: int = -1) -> bytes:
        if self._rest is not None:
            await asyncio.sleep(self._rest)
        data = await super().read(_SLICE_BYTES)
        self._rest = data.count(b"\n") * _REST_PER_LINE if len(data) == _SLICE_BYTES else None
        return data


class _IdleTimer:
    """Replaces Hypercorn's, which is a task that the connection must wait for before it can end."""

    def __init__(self, writer: asyncio.StreamWriter) -> None:
        self._writer = writer
        self.running: asyncio.TimerHandle | None = None

    async def restart(self, *_: object) -> None:
        await self.stop()
        self.running = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._writer.close)

    async def stop(self) -> None:
        if self.running:
            self.running.cancel()
            self.running = None


class _DropStalled(asyncio.StreamReaderProtocol):
    """asyncio pauses writing while a socket's buffers are full. If that lasts, hang up."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._hang_up = cast(asyncio.Transport, transport).abort
        super().connection_made(transport)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._timer = asyncio.get_running_loop().call_later(STALLED_SECONDS, self._hang_up)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._timer:
            self._timer.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        # A phone that vanished is no error of ours, and Hypercorn would log it as one.
        super().connection_lost(None)
        if self._timer:
            self._timer.cancel()
