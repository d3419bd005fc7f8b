"""What a first visit costs: bytes, taps and elements."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from typing import NamedTuple

import httpx

from e2e.support.visitor import MY_MOVE, PHONE, Visitor

_PLAIN_CARD = '#cards button[name="card"]'
_DEALS = 30


class FirstCard(NamedTuple):
    received: int
    taps: int


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream:
            threading.Thread(target=_pump, args=(self.request, upstream, []), daemon=True).start()
            _pump(upstream, self.request, self.server.received)


def _pump(source, sink, sizes):
    with suppress(OSError):
        while data := source.recv(65536):
            sizes.append(len(data))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


@contextmanager
def _counting_relay(server):
    """Counts at the socket, so headers, the stream and the service worker are all included."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relay) as relay:
        relay.daemon_threads, relay.upstream, relay.received = True, server.port, []
        threading.Thread(target=relay.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}", relay.received
        finally:
            relay.shutdown()


def first_card(browser, server, *, worker, after_deal=None):
    """From an empty cache to a card on the pile, on a deal that lets a plain card be played.

    `worker` lets the service worker fetch the offline page, as it does in the background.
    """
    for _ in range(_DEALS):
        with _counting_relay(server) as (url, received):
            visitor = Visitor(browser, url, PHONE, service_workers="allow" if worker else "block")
            try:
                if taps := _play_one_card(visitor, worker, after_deal):
                    return FirstCard(sum(received), taps)
            finally:
                visitor.context.close()
    raise AssertionError(f"none of {_DEALS} deals opened with a card to play")


def _play_one_card(visitor, worker, after_deal):
    page, taps = visitor.page, []
    page.expose_function("tapped", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => tapped())")
    page.add_init_script("document.addEventListener('uno:frame', () => (window.live = true))")
    page.goto("/")
    if worker:
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.get_by_role("button", name="Deal me in").tap()
    page.wait_for_url("**/t/*")
    if after_deal:
        # A table that changed before its stream opened would be sent whole, a second time.
        page.wait_for_function("() => window.live")
        after_deal(visitor)
    if not visitor.wait_for_my_move() or not visitor.has(_PLAIN_CARD):
        return None
    prompt = page.locator(MY_MOVE).first.get_attribute("value")
    page.locator(_PLAIN_CARD).first.tap(position={"x": 20, "y": 25})
    page.wait_for_selector(f'[name="prompt"][value="{prompt}"]', state="detached")
    return len(taps)


def gzipped_script(browser, server):
    """Every script that a table's page loads, as sent to a browser that accepts only gzip."""
    visitor = Visitor(browser, server.url, PHONE).quick()
    sources = visitor.page.evaluate("[...document.scripts].map((it) => it.src)")
    visitor.context.close()
    with httpx.Client(headers={"Accept-Encoding": "gzip"}, trust_env=False) as client:
        return sum(client.get(source).num_bytes_downloaded for source in sources)


def elements(browser, server, mode):
    """On a table of four, just dealt."""
    visitor = Visitor(browser, server.url, PHONE).quick(mode, bots=3)
    count = visitor.page.locator("*").count()
    visitor.context.close()
    return count
