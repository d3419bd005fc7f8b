"""Stopping, restarting and replacing the real server under open pages."""

import signal
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from e2e.support import staging
from e2e.support.plain import PlainPlayer
from e2e.support.proxy import Proxy, forgive_the_network, until_polling
from e2e.support.server import Server, is_open, wait_for

HANDS = ["red-1 red-2 blue-3 green-4", "red-6 red-7 red-8 red-9"]
NEXT_BUILD = """
from uno.web.render import assets
assets._build = lambda: "0123456789"
from uno.cli import main
main()
"""


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=["TERM", "INT"])
def test_a_signal_ends_the_streams_and_exits_cleanly(tmp_path, number):
    with Server(tmp_path) as server:
        sam = PlainPlayer(server.url)
        code = sam.post("/tables", name="Sam", mode="normal").code
        with sam.http.stream("GET", f"/t/{code}/events") as stream:
            lines = stream.iter_lines()
            assert next(lines).startswith("id: ")
            server.process.send_signal(number)
            list(lines)  # This raises if the stream is broken off and not ended.
        assert server.process.wait(30) == 0
    assert server.log.read_text() == f"UNO is ready at {server.url}\n"


def test_a_signal_during_start_up_exits_cleanly(tmp_path):
    server = Server(tmp_path)
    server.database.parent.mkdir()
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        server.start(wait=False)
        wait_for(lambda: is_open(server.port), "the port")
        assert server.stop() == 0
    assert server.log.read_text() == ""


def test_a_request_that_never_ends_does_not_hold_up_the_exit(tmp_path):
    with Server(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port)) as slow:
        fields = "Host: localhost\r\nContent-Length: 9\r\nExpect: 100-continue"
        slow.sendall(f"POST /quick HTTP/1.1\r\n{fields}\r\n\r\n".encode())
        assert slow.recv(12) == b"HTTP/1.1 100"
        assert server.stop() == 0
    assert "without waiting" in server.log.read_text()


def test_a_page_reloads_once_for_a_new_build_however_the_two_take_turns(visit, tmp_path):
    next_build = (sys.executable, "-c", NEXT_BUILD)
    with Server(tmp_path) as old, Server(tmp_path, next_build) as new, Proxy(old) as proxy:
        proxy.faults = {"events": "strip"}
        sam = visit(url=proxy.url, service_workers="block").quick(bots=1)
        until_polling(sam)
        loads = []
        sam.page.on("domcontentloaded", loads.append)
        for number, server in enumerate([new, old, new]):
            proxy.upstream = server
            proxy.cut()
            staging.arrange(server, sam.code, [f"yellow-{number} red-1", HANDS[1]])
            sam.expect("#hand [data-card]").to_have_count(2)
            sam.expect(f'#hand [data-card="yellow-{number}"]').to_be_visible()
            sam.expect('script[src*="0123456789"]').to_be_attached()
        sam.move()
        assert len(loads) == 1
        sam.close_tab()
        forgive_the_network(sam)


def test_a_locked_database_shows_a_banner_until_moves_can_be_saved(visit, tmp_path):
    with Server(tmp_path) as server:
        sam = visit(url=server.url).quick(bots=1)
        staging.arrange(server, sam.code, HANDS)
        sam.page.reload()
        with closing(sqlite3.connect(server.database, timeout=10)) as other:
            other.execute("BEGIN IMMEDIATE")
            sam.page.click("#move button")
            sam.expect("#banner").to_contain_text("cannot be saved")
            assert PlainPlayer(server.url).get("/healthz").status == 503
        sam.expect("#banner").to_be_empty()
        assert sorted(sam.hand()) == sorted(HANDS[0].split())
        sam.move()
        sam.close_tab()
        forgive_the_network(sam)


def test_a_database_that_cannot_be_used_stops_start_up_with_one_line(tmp_path):
    server = Server(tmp_path)
    server.database.parent.mkdir()
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("CREATE TABLE players (name)")
    assert server.start(wait=False).process.wait(60) == 1
    (line,) = server.log.read_text().splitlines()
    assert "DATABASE_URL" in line
