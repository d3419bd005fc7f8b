"""ASGI middleware for clients that ask as they would ask a proxy: `GET http://host/path`.

Quart parses such a URL before any error handler is in place, so a malformed one gets a bare 500.
"""

import re

from hypercorn.typing import ASGIReceiveCallable, ASGISendCallable, Scope
from quart import Quart

_BEFORE_THE_PATH = re.compile(r"^[^/]*//[^/]*")


def accept_whole_urls(app: Quart) -> None:
    inner = app.asgi_app

    async def by_path(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] == "http" and not scope["path"].startswith("/"):
            scope = scope.copy()
            scope["path"] = "/" + _BEFORE_THE_PATH.sub("", scope["path"]).removeprefix("/")
        await inner(scope, receive, send)

    app.asgi_app = by_path  # type: ignore[method-assign]
