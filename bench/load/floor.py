"""The floor: bare Quart and Hypercorn, taking a post and pushing a constant frame to four streams.

It runs on the product's event loop, with Python's collector made to run rarely.
"""

import asyncio
import gc
import os
import sys
from collections import defaultdict

import uvloop
from hypercorn.asyncio import serve
from hypercorn.config import Config
from quart import Quart, Response, request

FRAME = b"data: " + b"x" * 592 + b"\n\n"

app = Quart(__name__)
streams = defaultdict(list)


@app.get("/healthz")
async def health():
    return "ok"


@app.post("/t/<code>/actions")
async def act(code):
    await request.form
    for queue in streams[code]:
        queue.put_nowait(FRAME)
    return "", 204


@app.get("/t/<code>/events")
async def events(code):
    async def frames():
        queue = asyncio.Queue()
        streams[code].append(queue)
        try:
            yield FRAME
            while True:
                yield await queue.get()
        finally:
            streams[code].remove(queue)

    response = Response(frames(), content_type="text/event-stream")
    response.timeout = None
    return response


if __name__ == "__main__":
    config = Config.from_mapping(
        bind=f"127.0.0.1:{os.environ['PORT']}",
        backlog=4096,
        keep_alive_timeout=100,
        keep_alive_max_requests=sys.maxsize,
        graceful_timeout=0,
    )
    gc.freeze()
    gc.set_threshold(20_000, 5, 2)
    uvloop.run(serve(app, config))
