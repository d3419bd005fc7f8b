"""Long-polling: one frame for each request, where a proxy will not pass a stream."""

import asyncio
from contextlib import suppress

from quart import Blueprint, Response, request

from uno.engine.refusal import N_
from uno.live.expiring_cache import ExpiringCache
from uno.live.room import Room
from uno.storage.database import UnavailableError
from uno.table.apply import ClosedError, StrangerError
from uno.web import context
from uno.web.http.forms import Form
from uno.web.http.responses import html, no_content
from uno.web.http.table_lookup import arrive, followed_room
from uno.web.render.frames import lay_out, site_notice
from uno.web.render.jinja import Renderer, renderer
from uno.web.render.polled_frames import SEPARATOR, PollDiffer, fingerprint
from uno.web.security.identity import session_id

blueprint = Blueprint("polls", __name__, url_prefix="/t/<code>")

POLL_SECONDS = 25
"""Under the 30 seconds that a router allows for a first byte."""
_POLLS_WORTH_COMPRESSING = 4000
"""Bytes. A move's frame is smaller, and goes uncompressed as it would on a stream."""
_poll_differs = ExpiringCache[tuple[str, str, Renderer], PollDiffer](10_000)


@blueprint.get("/poll")
async def poll(code: str) -> Response:
    """With `have`, the frame leaves out what the page has. Without it, the frame is whole."""
    query, service = Form(request.args), context.service()
    first = query.word("after") in ("", "-1")
    problem = N_("That is not a version of this table.")
    after = -1 if first else query.number("after", problem) or 0
    has = set(query.raw("have").split(SEPARATOR)) if "have" in query.fields else None
    # A page's first poll takes the place of a new stream, so it queues with them.
    back_again = None if first or has is None else await _come_back(code, after)
    room, viewer = back_again or await arrive(code, queueing=first)
    drawing = renderer()

    def has_news() -> bool:
        if room.table.version > after:
            return True
        notice = drawing.region(site_notice(service.bulletin.notice))
        return has is not None and fingerprint(notice) not in has

    with service.watching(room, viewer, session_id() or "") as watcher, suppress(TimeoutError):
        async with asyncio.timeout(POLL_SECONDS):
            while not (watcher.ended or has_news()):
                watcher.changed, watcher.quiet_beats = False, 0
                await watcher.wait()
            if watcher.ended and not room.table.closed:
                raise UnavailableError("the poll was ended early")
    table = room.table
    if (reader := table.viewer(viewer)) is None:
        raise ClosedError if table.closed else StrangerError
    if not has_news():
        return no_content()
    notice = site_notice(service.bulletin.notice)
    layout = lay_out(table, reader, context.origin(), service.clock.now(), notice)
    frame = _poll_differ(table.id, viewer, drawing).frame(layout, has or ())
    response = html(frame.html, _POLLS_WORTH_COMPRESSING)
    response.headers["X-Version"] = str(table.version)
    if has is not None:
        response.headers["X-Have"] = frame.fingerprints
    return response


async def _come_back(code: str, after: int) -> tuple[Room, str] | None:
    """Between two polls a page is as good as connected, so its next one costs no query."""
    found = await followed_room(code)
    if found is None or found[0].table.version < after:
        return None
    await context.service().tables.visit(*found)
    return found


def _poll_differ(table_id: str, viewer: str, drawing: Renderer) -> PollDiffer:
    key = table_id, viewer, drawing
    differ = _poll_differs.get(key) or PollDiffer(drawing)
    _poll_differs.put(key, differ)
    return differ
