"""Hand each connection to Hypercorn, and mend the three ways in which it leaks sockets.

1. It keeps a socket that the client has closed until the keep-alive time is up: `_IdleTimer`.
2. It keeps for ever one that was closed with a request queued behind another: `Connection`.
3. It waits without limit for a client that has stopped reading: `_DropStalled`.
"""

import asyncio
import logging
import socket
import sys
from typing import Any, cast

from hypercorn.asyncio.tcp_server import TCPServer
from hypercorn.asyncio.worker_context import WorkerContext
from hypercorn.config import Config
from hypercorn.typing import AppWrapper
from hypercorn.utils import wrap_app
from quart import Quart

from uno.server.listener import BACKLOG

IDLE_SECONDS = 100.0
"""Longer than the routers' own idle time, or they would reuse a connection that we closed."""
STALLED_SECONDS = 20.0
"""How long a client may leave its buffers full."""
_FINISHING_SECONDS = 1


async def serve(app: Quart, listener: socket.socket, stopping: asyncio.Event) -> None:
    """Accept connections until `stopping`, then wait for the responses in hand."""
    config = Config.from_mapping(
        errorlog=logging.getLogger("hypercorn"),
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

    server = await asyncio.get_running_loop().create_server(
        lambda: _DropStalled(asyncio.StreamReader(), accepted), sock=listener, backlog=BACKLOG
    )
    await stopping.wait()
    server.close()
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
        server = TCPServer(answer, loop, config, cast(Any, context), {}, reader, writer)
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
