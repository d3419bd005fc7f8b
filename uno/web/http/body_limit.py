"""ASGI middleware that caps a request's body, and sees a post through if its sender hangs up.

Left to itself, Quart 0.23 buffers a chunked body whole before it checks the size. Quart also
cancels a handler when the client goes, which could leave a sign-up half done.
"""

import asyncio
from typing import cast

from hypercorn.typing import (
    ASGIReceiveCallable,
    ASGIReceiveEvent,
    ASGISendCallable,
    ASGISendEvent,
    HTTPScope,
    Scope,
)
from quart import Quart, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, RequestTimeout

BODY_BYTES = 64 * 1024
BODY_SECONDS = 20.0
# Each chunk, field, part or line costs far more to parse than its few bytes suggest.
_MOST_CHUNKS = 250
_MOST_PIECES = 1000
_SEPARATORS = (b"&", b";", b"\r", b"\n")
_REFUSAL = "uno.body_refusal"


def limit_bodies(app: Quart) -> None:
    inner = app.asgi_app

    async def limited(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] != "http":
            return await inner(scope, receive, send)
        try:
            body = await _read_body(dict(scope["headers"]), receive)
        except HTTPException as refusal:
            body, scope = b"", cast(HTTPScope, {**scope, _REFUSAL: refusal.code})
        if body is not None:
            read = _ReadRequest(body, receive, send, see_through=scope["method"] == "POST")
            await inner(scope, read.receive, read.send)
        return None

    app.asgi_app = limited  # type: ignore[method-assign]

    @app.before_request
    async def refuse() -> None:
        """Inside the app, so that the refusal gets a page in the visitor's language."""
        if status := request.scope.get(_REFUSAL):
            app.aborter(cast(int, status))


class _ReadRequest:
    """Gives the app a body that has been read already, and later tells it of the hang-up."""

    def __init__(
        self, body: bytes, receive: ASGIReceiveCallable, send: ASGISendCallable, see_through: bool
    ) -> None:
        self._body: bytes | None = body
        self._receive = receive
        self._send = send
        self._may_cancel = asyncio.Event()
        if not see_through:
            self._may_cancel.set()

    async def receive(self) -> ASGIReceiveEvent:
        if self._body is not None:
            body, self._body = self._body, None
            return {"type": "http.request", "body": body, "more_body": False}
        await self._may_cancel.wait()
        while (event := await self._receive())["type"] != "http.disconnect":
            pass  # The rest of a body that was refused.
        return event

    async def send(self, event: ASGISendEvent) -> None:
        self._may_cancel.set()  # The handler has done its work.
        await self._send(event)


async def _read_body(headers: dict[bytes, bytes], receive: ASGIReceiveCallable) -> bytes | None:
    """None if the client hung up before sending all of it."""
    if int(headers.get(b"content-length", 0)) > BODY_BYTES:
        raise RequestEntityTooLarge
    body, chunks = bytearray(), 0
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (event := await receive())["type"] == "http.request":
                body += event.get("body", b"")
                chunks += 1
                if len(body) > BODY_BYTES or chunks > _MOST_CHUNKS:
                    raise RequestEntityTooLarge
                if not event.get("more_body"):
                    if sum(map(body.count, _SEPARATORS)) > _MOST_PIECES:
                        raise RequestEntityTooLarge
                    return bytes(body)
    except TimeoutError:
        raise RequestTimeout from None
    return None
