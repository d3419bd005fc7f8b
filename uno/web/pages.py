"""Answer with a whole page, a redirect or a refusal."""

import gzip
from collections.abc import Callable
from functools import partial
from typing import Any

import brotli
from quart import Response, request
from quart.wrappers.response import DataBody

from uno.engine.refusal import InvalidError, NotAllowedError, NotFoundError, RefusedError
from uno.live.tables import LostTableError
from uno.table.apply import ClosedError
from uno.web.language import LANGUAGES, current_language, own_name
from uno.web.rates import TooFastError
from uno.web.rendering import Renderer, renderer_for
from uno.web.site import origin, this_request

_WORTH_COMPRESSING = 600
_PACKERS: dict[str, Callable[[bytes], bytes]] = {
    "br": partial(brotli.compress, quality=5, lgwin=16),
    "gzip": partial(gzip.compress, compresslevel=5, mtime=0),
}
_STATUSES: dict[type[RefusedError], int] = {
    InvalidError: 400,
    NotAllowedError: 403,
    NotFoundError: 404,
    ClosedError: 410,
    LostTableError: 410,
    TooFastError: 429,
}
_NOTHING = DataBody(b"")


class _Untyped(Response):
    """Most responses are empty, and need no type or length to be worked out, checked and sent."""

    default_mimetype = None  # type: ignore[assignment]


def renderer() -> Renderer:
    return renderer_for(current_language())


def from_htmx() -> bool:
    return "HX-Request" in this_request().headers


def html(body: str) -> Response:
    return compressed(body, "text/html; charset=utf-8")


def compressed(body: str, content_type: str) -> Response:
    response = Response(body.encode(), content_type=content_type)
    response.vary.update(["Accept-Encoding", "Accept-Language", "Cookie"])
    if len(body) > _WORTH_COMPRESSING and (
        encoding := request.accept_encodings.best_match(_PACKERS)
    ):
        response.set_data(_PACKERS[encoding](body.encode()))
        response.content_encoding = encoding
    return response


def page(name: str, refusal: RefusedError | None = None, /, **context: Any) -> Response:
    """With a refusal, the page is given its reason as `problem`, and answers with its status."""
    return _marked(html(page_text(name, problem=refusal and reason(refusal), **context)), refusal)


def page_text(name: str, /, **context: Any) -> str:
    return renderer().render(
        f"pages/{name}.html",
        origin=origin(),
        path=request.full_path.rstrip("?") if request.method == "GET" else "/",
        languages={language: own_name(language) for language in LANGUAGES},
        **context,
    )


def toast(refusal: RefusedError) -> Response:
    return _marked(html(renderer().render("parts/toast.html", problem=reason(refusal))), refusal)


def see_other(path: str) -> Response:
    return Response("", 303, {"Location": path})


def no_content(headers: dict[str, str] | None = None) -> Response:
    response = _Untyped(_NOTHING, 204)
    for name, value in (headers or {}).items():
        response.headers.add(name, value)
    return response


def reason(refusal: RefusedError) -> str:
    words = renderer().words
    if not isinstance(refusal, TooFastError):
        return words.reason(refusal)
    seconds = refusal.retry_after
    if seconds < 90:
        num = seconds
        wait = words.ngettext("Try again in %(num)d second.", "Try again in %(num)d seconds.", num)
    else:
        num = -(-seconds // 60)
        wait = words.ngettext("Try again in %(num)d minute.", "Try again in %(num)d minutes.", num)
    return f"{words.reason(refusal)} {wait % {'num': num}}"


def status_of(refusal: RefusedError) -> int:
    return next((code for kind, code in _STATUSES.items() if isinstance(refusal, kind)), 409)


def _marked(response: Response, refusal: RefusedError | None) -> Response:
    if refusal:
        response.status_code = status_of(refusal)
    if isinstance(refusal, TooFastError):
        response.headers["Retry-After"] = str(refusal.retry_after)
    return response
