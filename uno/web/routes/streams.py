"""Push frames to a member or a screen, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator
from contextvars import Context

from quart import Blueprint, Response, request

from uno.live.room import Room
from uno.live.service import Service
from uno.web import context
from uno.web.http.table_lookup import arrive
from uno.web.render.frames import FrameDiffer, site_notice
from uno.web.render.jinja import renderer
from uno.web.security.identity import session_id

blueprint = Blueprint("streams", __name__, url_prefix="/t/<code>")

_FIRST_HEARTBEAT_SECONDS = 1

# A named event, because a comment would be invisible to the script that listens for silence.
_HEARTBEAT = b"event: ping\ndata: \n\n"
_GONE = b"event: gone\ndata: \n\n"


@blueprint.get("/events")
async def events(code: str) -> Response:
    service = context.service()
    room, viewer = await arrive(code, queueing=True)
    differ = FrameDiffer(renderer(), context.origin(), request.args.get("shown"))
    frames = _frames(service, room, viewer, session_id() or "", differ)
    # `no-transform` asks proxies not to compress, which would hold frames back.
    headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
    # Quart would run the endless stream even for a HEAD.
    body = b"" if request.method == "HEAD" else frames
    return Response(body, headers=headers, content_type="text/event-stream; charset=utf-8")


def event(version: int, data: str) -> bytes:
    """A line break would end the field, so each line of `data` gets a field of its own."""
    return b"id: %d\ndata: %b\n\n" % (version, b"\ndata: ".join(data.encode().splitlines()))


async def _frames(
    service: Service, room: Room, viewer: str, session: str, differ: FrameDiffer
) -> AsyncIterator[bytes]:
    with service.watching(room, viewer, session) as watcher:
        # An early heartbeat shows the page that a proxy is passing on more than the first frame.
        loop = asyncio.get_running_loop()
        loop.call_later(_FIRST_HEARTBEAT_SECONDS, watcher.nudge, context=Context())
        while True:
            await watcher.wait()
            if (reader := room.table.viewer(viewer)) is None:
                yield _GONE
                return
            if watcher.ended:
                return
            changed, watcher.changed, watcher.quiet_beats = watcher.changed, False, 0
            if changed:
                table, notice = room.table, site_notice(service.bulletin.notice)
                yield event(table.version, differ.frame(table, reader, service.clock.now(), notice))
            else:
                yield _HEARTBEAT
