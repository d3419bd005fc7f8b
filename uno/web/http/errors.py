"""Every way that a request can fail, as a designed page or, for htmx, a toast."""

import logging
import re
from urllib.parse import quote

from quart import Quart, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from uno.engine.refusal import N_, RefusedError
from uno.live.pacing import OverloadedError
from uno.storage.codec import UnreadableError
from uno.storage.database import UnavailableError
from uno.web import context
from uno.web.http.responses import from_htmx, page, see_other, status_of, toast
from uno.web.security.rate_limits import note_refusal

logger = logging.getLogger(__name__)

_REASONS = {
    404: N_("There is no page at this address."),
    405: N_("This address cannot be opened that way."),
    408: N_("That took too long to arrive. Please try again."),
    413: N_("That was too much to send at once."),
    500: N_("Something went wrong on our side. Your game is safe."),
    503: N_("The game cannot be saved just now. Nothing is lost: try again in a moment."),
}
_UNREADABLE = N_("This game cannot be opened just now. Nothing is lost: try again in a while.")
_OVERLOADED = N_("The server is very busy just now. Try again in a moment.")
_OTHERWISE = N_("That request made no sense to us.")
_PAGE = re.compile(r"/[tce]/[A-Za-z0-9-]+(?=/|$)")
_LINK_IN_CAPITALS = re.compile(r"/[TCE]/[^/]+/?")


def handle_errors(app: Quart) -> None:
    @app.errorhandler(RefusedError)
    async def refused(refusal: RefusedError) -> Response:
        return _answer(refusal, status_of(refusal))

    @app.errorhandler(NotFound)
    async def no_such_route(_: NotFound) -> Response:
        # A link that is copied from a whiteboard is often typed all in capitals.
        path = request.path.removeprefix(context.root())
        if request.method == "GET" and _LINK_IN_CAPITALS.fullmatch(path):
            return see_other(quote(path.lower()))
        return _plain(404)

    @app.errorhandler(HTTPException)
    async def http_error(error: HTTPException) -> Response:
        response = _plain(error.code or 400)
        if isinstance(error, MethodNotAllowed):
            response.allow.update(error.valid_methods or ())
        return response

    @app.errorhandler(UnavailableError)
    async def unavailable(_: UnavailableError) -> Response:
        return _plain(503)

    @app.errorhandler(OverloadedError)
    async def overloaded(_: OverloadedError) -> Response:
        note_refusal("overloaded")
        return _answer(RefusedError(_OVERLOADED), 503)

    @app.errorhandler(UnreadableError)
    async def unreadable(_: UnreadableError) -> Response:
        return _answer(RefusedError(_UNREADABLE), 503)

    @app.errorhandler(Exception)
    async def broken(error: Exception) -> Response:
        logger.error("request failed", exc_info=error, extra={"route": request.endpoint})
        return _plain(500)


def _plain(status: int) -> Response:
    return _answer(RefusedError(_REASONS.get(status, _OTHERWISE)), status)


def _answer(refusal: RefusedError, status: int) -> Response:
    # If the request was for a table, club or tournament that may still be there, link back to it.
    back = _PAGE.match(request.path.removeprefix(context.root())) if request.view_args else None
    back_path = back[0] if back and status not in (403, 404, 410) else None
    response = (
        toast(refusal) if from_htmx() else page("error", refusal, code=status, back=back_path)
    )
    response.status_code = status
    if status == 503:
        response.headers["Retry-After"] = "2"
    return response
