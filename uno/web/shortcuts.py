"""Quart and Werkzeug, but remembering what they would work out afresh for every move.

Nothing here changes an answer.
"""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, NamedTuple

from quart import Quart, Request
from quart.sessions import SessionInterface
from quart.wrappers import BaseRequestWebsocket
from werkzeug.datastructures import Headers
from werkzeug.exceptions import HTTPException
from werkzeug.routing import Rule

from uno.live.recent import Recent

_ROUTES_KEPT = 8192
_LONGEST_ADDRESS = 200


class ReceivedHeaders(Headers):
    """Werkzeug searches the whole list at each look-up, and a post makes a dozen."""

    def __init__(self, lowered: list[tuple[str, str]]) -> None:
        self._list = lowered
        self._first = dict(reversed(lowered))

    def get(self, key: str, default: Any = None, **how: Any) -> Any:  # type: ignore[override]
        return super().get(key, default, **how) if how else self._first.get(key.lower(), default)

    def __contains__(self, key: str) -> bool:
        return key.lower() in self._first


class _Request(Request):
    @cached_property
    def blueprints(self) -> list[str]:
        """Ours do not nest, and Quart asks only once the route is known."""
        return [name] if (name := self.blueprint) else []


class _NoSessions(SessionInterface):
    """Sessions are in the database, so Quart need not prepare a cookie of its own each request."""

    async def open_session(self, app: Quart, request: BaseRequestWebsocket) -> None:
        return None


class _Route(NamedTuple):
    """Stands in for the adapter that found it."""

    rule: Rule
    values: dict[str, Any]

    def match(self, *, return_rule: bool) -> tuple[Rule, dict[str, Any]]:
        return self.rule, self.values.copy()


class App(Quart):
    request_class = _Request
    session_interface = _NoSessions()  # type: ignore[assignment]

    def __init__(self) -> None:
        self._routes = Recent[tuple[str, ...], _Route](_ROUTES_KEPT)
        self._made_async = cache(super().ensure_async)
        super().__init__("uno", static_folder=None, template_folder=None)

    def ensure_async(self, func: Callable[..., Any]) -> Any:
        return self._made_async(func)

    def create_url_adapter(self, request: BaseRequestWebsocket | None) -> Any:
        if request is None or request.method not in ("GET", "POST"):
            return super().create_url_adapter(request)
        key = request.method, request.scheme, request.headers.get("Host", ""), request.path
        if route := self._routes.get(key):
            return route
        adapter: Any = super().create_url_adapter(request)
        try:
            route = _Route(*adapter.match(return_rule=True))
        except HTTPException:
            return adapter
        if sum(map(len, key)) <= _LONGEST_ADDRESS:
            self._routes.put(key, route)
        return route
