"""ASGI middleware that caps a request's body, and sees a post through if its sender hangs up.

Left to itself, Quart 0.23 buffers a chunked body whole before it checks the size. Quart also
cancels a handler when the client goes, which could leave a sign-up half done.
"""

import asyncio
from typing import Any, cast

from hypercorn.typing import ASGIReceiveCallable, ASGIReceiveEvent, ASGISendCallable, Scope
from quart import Quart, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, RequestTimeout

BODY_BYTES = 64 * 1024
BODY_SECONDS = 20.0
_REFUSAL = "uno.body_refusal"


def limit_bodies(app: Quart) -> None:
    inner = app.asgi_app

    async def limited(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] != "http":
            return await inner(scope, receive, send)
        posting = scope["method"] == "POST"
        try:
            body = await _read_body(dict(scope["headers"]), receive)
        except HTTPException as refusal:
            body, scope = b"", cast(Scope, {**scope, _REFUSAL: refusal.code})
        if body is None:
            return None
        unread: list[Any] = [{"type": "http.request", "body": body, "more_body": False}]

        async def replay() -> ASGIReceiveEvent:
            if unread:
                return cast(ASGIReceiveEvent, unread.pop())
            if posting:
                await asyncio.Future()  # Never tell of a hang-up. Quart cancels this when done.
            while (event := await receive())["type"] != "http.disconnect":
                pass
            return event

        return await inner(scope, replay, send)

    app.asgi_app = limited  # type: ignore[method-assign]

    @app.before_request
    async def refuse() -> None:
        """Inside the app, so that the refusal gets a page in the visitor's language."""
        if status := request.scope.get(_REFUSAL):
            app.aborter(cast(int, status))


async def _read_body(headers: dict[bytes, bytes], receive: ASGIReceiveCallable) -> bytes | None:
    """None if the client hung up before sending all of it."""
    if int(headers.get(b"content-length", 0)) > BODY_BYTES:
        raise RequestEntityTooLarge
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (event := await receive())["type"] == "http.request":
                body += event.get("body", b"")
                if len(body) > BODY_BYTES:
                    raise RequestEntityTooLarge
                if not event.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise RequestTimeout from None
    return None
