"""ASGI middleware for what Quart reads of a request before any error handler is in place.

Left to Quart, a malformed URL or `Host` and a WebSocket handshake each get a bare 500, and a
header with thousands of items is parsed while every game waits.
"""

import asyncio
import ipaddress
import re
from http import HTTPStatus

from hypercorn.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope, Scope
from quart import Quart

_MOST_HEADERS = 100
_MOST_ITEMS = 300
"""Cookies, languages, query fields and the like, in all. A browser sends about 40."""
_LONGEST_LINE = 8 * 1024
"""For the address, and for each header but `Cookie`, which other apps on a host may swell."""
_PAUSE_SECONDS = 0.02
"""Before a refusal, so that a client that tries again at once takes little of the core."""
_BEFORE_THE_PATH = re.compile(r"^[^/]*//[^/]*")
_HOST = re.compile(
    rb"(?:(?:[\w-]{1,63}\.){0,126}[\w-]{1,63}\.?|\[(?P<ipv6>[0-9a-fA-F:.]+)\])"
    rb"(?::(?P<port>[0-9]{1,5}))?"
)


def accept_whole_urls(app: Quart) -> None:
    """Accept `GET http://host/path`, as a proxy is asked, and refuse what is malformed."""
    inner = app.asgi_app

    async def checked(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] == "websocket":
            await receive()
            await asyncio.sleep(_PAUSE_SECONDS)
            # Closing before the handshake is accepted answers 403.
            return await send({"type": "websocket.close", "code": 1000, "reason": None})
        if scope["type"] == "http":
            if status := _fault(scope):
                return await _refuse(status, send)
            if not scope["path"].startswith("/"):
                scope = scope.copy()
                scope["path"] = "/" + _BEFORE_THE_PATH.sub("", scope["path"]).removeprefix("/")
        return await inner(scope, receive, send)

    app.asgi_app = checked  # type: ignore[method-assign]


def _fault(scope: HTTPScope) -> HTTPStatus | None:
    query, headers = scope["query_string"], list(scope["headers"])
    if len(scope["path"]) + len(query) > _LONGEST_LINE or query.count(b"&") > _MOST_ITEMS:
        return HTTPStatus.REQUEST_URI_TOO_LONG
    values = b"".join([value for _, value in headers])
    if len(headers) > _MOST_HEADERS or values.count(b",") + values.count(b";") > _MOST_ITEMS:
        return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
    for name, value in headers:
        if len(value) > _LONGEST_LINE and name != b"cookie":
            return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        if name == b"host" and value and not _is_a_host(value):
            return HTTPStatus.BAD_REQUEST
    return None


def _is_a_host(value: bytes) -> bool:
    if not (found := _HOST.fullmatch(value)):
        return False
    try:
        if found["ipv6"]:
            ipaddress.IPv6Address(found["ipv6"].decode())
    except ValueError:
        return False
    return int(found["port"] or 0) <= 65535


async def _refuse(status: HTTPStatus, send: ASGISendCallable) -> None:
    """In plain words, since the app cannot draw a page for such a request."""
    await asyncio.sleep(_PAUSE_SECONDS)
    reason = "The Host header is malformed" if status == HTTPStatus.BAD_REQUEST else status.phrase
    body = f"{reason}.\n".encode()
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(body)),
        (b"connection", b"close"),
    ]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": False})
