"""ASGI middleware that serves the app under the path that `PUBLIC_URL` ends in."""

from hypercorn.typing import ASGIReceiveCallable, ASGISendCallable, Scope
from quart import Quart


def mount(app: Quart, root: str) -> None:
    """Some proxies pass the path on and some take it off, so it is accepted either way."""
    inner = app.asgi_app

    async def mounted(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        if scope["type"] == "http":
            scope = scope.copy()
            scope["path"], scope["root_path"] = root + within(root, scope["path"]), root
        await inner(scope, receive, send)

    if root:
        app.asgi_app = mounted  # type: ignore[method-assign]


def within(root: str, path: str) -> str:
    """The path as our routes name it, whether or not it began with `root`."""
    return path.removeprefix(root) or "/" if f"{path}/".startswith(f"{root}/") else path
