"""Carry one request from the server to Quart, and its response back.

Quart's own way starts up to five tasks for each post, which cost more than the move that it
makes. Version 0.23 also buffers a chunked body whole before it checks the size.
"""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from hypercorn.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from quart import Quart, Request, Response
from quart.wrappers.response import DataBody
from werkzeug.datastructures import Headers
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, RequestTimeout

from uno.web.shortcuts import ReceivedHeaders

BODY_BYTES = 64 * 1024
BODY_SECONDS = 20.0
WRITE_CHUNK = "uno.write_chunk"
"""In a scope's state, the server's short way to send a piece of a stream. False if it did not."""
_FAULT = "uno.body_fault"
_WHOLE_ADDRESS = re.compile(r"^https?://[^/]*")
"""A client may ask as it would ask a proxy, with the scheme and host before the path."""


class Exchange:
    def __init__(self, app: Quart, scope: HTTPScope) -> None:
        self._app = app
        self._scope = scope

    async def __call__(self, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        request = self._request()
        if request.method == "POST":
            # Once it has all arrived, a post is seen through whether or not its sender waits.
            if await _read_body(request, receive):
                await _finish(send, await self._answer(request, send))
            return
        request.body.set_complete()
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as patience:
                watching = asyncio.create_task(_until_hang_up(receive, patience))
                try:
                    rest = await self._answer(request, send)
                finally:
                    watching.cancel()
            await _finish(send, rest)

    def _request(self) -> Request:
        scope = self._scope
        headers = [("remote-addr", (scope.get("client") or ["<local>"])[0])]
        headers += [(k.decode("latin1").lower(), v.decode("latin1")) for k, v in scope["headers"]]
        return self._app.request_class(
            scope["method"],
            scope["scheme"],
            _WHOLE_ADDRESS.sub("", scope["path"]),
            scope["query_string"],
            ReceivedHeaders(headers),
            "",
            scope["http_version"],
            scope,
            send_push_promise=_no_push,
        )

    async def _answer(self, request: Request, send: ASGISendCallable) -> bytes:
        """Send the response, but for the end of its body, which is returned."""
        response = cast(Response, await self._app.handle_request(request))
        start: Any = {
            "type": "http.response.start",
            "status": response.status_code,
            "headers": [(key.lower().encode(), value.encode()) for key, value in response.headers],
        }
        await send(start)
        if isinstance(response.response, DataBody):
            return response.response.data
        if request.method == "HEAD":
            return b""
        chunked = request.http_version == "1.1" and "Content-Length" not in response.headers
        write = _chunk_writer(self._scope) if chunked else None
        async with response.response as body:
            async for piece in body:
                if not (write and write(piece)):
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
        return b""


def body_fault(request: Request) -> HTTPException | None:
    """Why a post's body was not read, to be raised where it can get a page of its own."""
    return cast(HTTPException | None, request.scope.get(_FAULT))


def _chunk_writer(scope: HTTPScope) -> Callable[[Any], bool] | None:
    return scope.get("state", {}).get(WRITE_CHUNK)


async def _read_body(request: Request, receive: ASGIReceiveCallable) -> bool:
    """False if the client hung up first."""
    body, more, fault = b"", True, None
    too_large = (request.content_length or 0) > BODY_BYTES
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while more and not too_large:
                event = await receive()
                if event["type"] != "http.request":
                    return False
                body += event.get("body", b"")
                more, too_large = event.get("more_body", False), len(body) > BODY_BYTES
    except TimeoutError:
        fault = RequestTimeout()
    if too_large or fault:
        cast(dict[str, Any], request.scope)[_FAULT] = fault or RequestEntityTooLarge()
    request.body.set_result(b"" if too_large or fault else body)
    return True


async def _until_hang_up(receive: ASGIReceiveCallable, patience: asyncio.Timeout) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    patience.reschedule(0)


async def _finish(send: ASGISendCallable, rest: bytes) -> None:
    await send({"type": "http.response.body", "body": rest, "more_body": False})


async def _no_push(path: str, headers: Headers) -> None:
    """Quart requires this, and HTTP/1.1 cannot do it."""
