"""Time how long the server takes to stop, and a page to give up on a broken stream.

python -m bench.recovery
"""

import signal
import socket
import tempfile
import time
from contextlib import ExitStack

from playwright.sync_api import sync_playwright

from e2e.support.chromium import launch
from e2e.support.plain import PlainPlayer
from e2e.support.proxy import Proxy
from e2e.support.server import Server
from e2e.support.visitor import Visitor
from uno.live.presence import STREAMS_PER_PERSON

TABLES = 100
_FIRST_POLL = "() => performance.getEntriesByType('resource').find((it) => /poll/.test(it.name))"
_SINCE_LOADED = f"""() => (({_FIRST_POLL})().responseEnd
    - performance.getEntriesByType('navigation')[0].domInteractive) / 1000"""


def seconds_to_stop(folder, number):
    with Server(folder, RATE_LIMITS=False) as server, ExitStack() as stack:
        sam = PlainPlayer(server.url)
        for _ in range(TABLES):
            code = sam.post("/quick", bots=3).code
            cookie = f"Cookie: uno={sam.http.cookies['uno']}"
            for _ in range(STREAMS_PER_PERSON):
                stream = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                head = f"GET /t/{code}/events HTTP/1.1\r\nHost: localhost\r\n{cookie}\r\n\r\n"
                stream.sendall(head.encode())
                assert stream.recv(12) == b"HTTP/1.1 200"
        started = time.monotonic()
        server.process.send_signal(number)
        assert server.process.wait() == 0
        return time.monotonic() - started


def seconds_to_poll(browser, server, fault):
    with Proxy(server, events=fault) as proxy:
        sam = Visitor(browser, proxy.url).quick(bots=1)
        sam.page.wait_for_function(_FIRST_POLL)
        seconds = sam.page.evaluate(_SINCE_LOADED)
        sam.context.close()
        return seconds


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number in (signal.SIGTERM, signal.SIGINT):
            seconds, streams = seconds_to_stop(folder, number), TABLES * STREAMS_PER_PERSON
            print(f"{seconds:5.2f} s from {number.name} to exit, with {streams} streams open")
        with Server(folder) as server, sync_playwright() as playwright:
            browser = launch(playwright)
            for fault in ("buffer", "stall", "strip", "502"):
                seconds = seconds_to_poll(browser, server, fault)
                print(f"{seconds:5.2f} s from the page to its first polled frame: {fault}")


if __name__ == "__main__":
    main()
