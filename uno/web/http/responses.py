"""Answer with a whole page, a redirect or a refusal."""

import gzip
from collections.abc import Callable
from functools import partial
from typing import Any

import brotli
from quart import Response, request

from uno.engine.refusal import InvalidError, NotAllowedError, NotFoundError, RefusedError
from uno.live.tables import SetAsideError
from uno.table.apply import ClosedError
from uno.web import context
from uno.web.http import repeats
from uno.web.render.jinja import renderer
from uno.web.security.identity import new_session, session_id
from uno.web.security.rate_limits import TooFastError, note_refusal
from uno.web.text.language import LANGUAGES, own_name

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
    SetAsideError: 410,
    TooFastError: 429,
}


def from_htmx() -> bool:
    return "HX-Request" in request.headers


def html(body: str, past_bytes: int = _WORTH_COMPRESSING) -> Response:
    return compressed(body, "text/html; charset=utf-8", past_bytes)


def compressed(body: str, content_type: str, past_bytes: int = _WORTH_COMPRESSING) -> Response:
    headers = {"Vary": "Accept-Encoding, Accept-Language, Cookie"}
    response = Response(body.encode(), headers=headers, content_type=content_type)
    if len(body) > past_bytes and (encoding := request.accept_encodings.best_match(_PACKERS)):
        response.set_data(_PACKERS[encoding](body.encode()))
        response.content_encoding = encoding
    return response


def page(name: str, refusal: RefusedError | None = None, /, **values: Any) -> Response:
    """With a refusal, the page is given its reason as `problem`, and answers with its status."""
    text = page_text(name, problem=refusal and reason(refusal), **values)
    stamped = repeats.stamp(text)
    # Not for a post, which comes without its cookie if another site sent it.
    if stamped != text and request.method == "GET" and session_id() is None:
        new_session()
    return _marked(html(stamped), refusal)


def page_text(name: str, /, path: str = "/", **values: Any) -> str:
    """`path` opens this page again, as after a change of language, when it answers a post."""
    return renderer().render(
        f"pages/{name}.html",
        origin=context.origin(),
        path=request.full_path.rstrip("?") if request.method == "GET" else path,
        languages={language: own_name(language) for language in LANGUAGES},
        **values,
    )


def toast(refusal: RefusedError) -> Response:
    return _marked(html(renderer().render("parts/toast.html", problem=reason(refusal))), refusal)


def set_cookie(
    response: Response, name: str, value: str, seconds: int | None = None, path: str = ""
) -> None:
    """Out of script's reach, for the whole site or for `path` in it."""
    response.set_cookie(
        name,
        value,
        seconds,
        path=context.root() + path or "/",
        httponly=True,
        secure=bool(context.settings().secure_cookies),
        samesite="Lax",
    )


def see_other(path: str) -> Response:
    return Response("", 303, {"Location": context.root() + path})


def go_to(path: str) -> Response:
    """Leave this page for another, whether the request was a plain one or came from htmx."""
    return no_content({"HX-Redirect": context.root() + path}) if from_htmx() else see_other(path)


def reload_page() -> Response:
    """Answer a poll from a page that is out of date."""
    return no_content({"HX-Refresh": "true"})


def no_content(headers: dict[str, str] | None = None) -> Response:
    return Response("", 204, headers)


def reason(refusal: RefusedError) -> str:
    labels = renderer().labels
    if not isinstance(refusal, TooFastError):
        return labels.reason(refusal)
    seconds = refusal.retry_after
    if seconds < 90:
        num = seconds
        wait = labels.ngettext("Try again in %(num)d second.", "Try again in %(num)d seconds.", num)
    else:
        num = -(-seconds // 60)
        wait = labels.ngettext("Try again in %(num)d minute.", "Try again in %(num)d minutes.", num)
    return f"{labels.reason(refusal)} {wait % {'num': num}}"


def status_of(refusal: RefusedError) -> int:
    return next((code for kind, code in _STATUSES.items() if isinstance(refusal, kind)), 409)


def _marked(response: Response, refusal: RefusedError | None) -> Response:
    if refusal:
        response.status_code = status_of(refusal)
    if isinstance(refusal, TooFastError):
        response.headers["Retry-After"] = str(refusal.retry_after)
        note_refusal(refusal.message)
    return response
