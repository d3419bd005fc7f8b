"""Clients that misbehave on real sockets leave nothing behind in the real server."""

import asyncio
import gc
import socket
from contextlib import suppress
from dataclasses import dataclass

import pytest

from uno.server import connections
from uno.server.listener import listen
from uno.web.http import body_limit

COLORS = ("red", "green", "blue", "yellow")


@dataclass
class Listening:
    port: int

    async def connect(self, request):
        """Its receive buffer is small, and nothing is taken from it unless the test reads."""
        client = socket.socket()
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        client.connect(("127.0.0.1", self.port))
        client.setblocking(False)
        await send(client, request)
        return client


async def send(client, data):
    await asyncio.get_running_loop().sock_sendall(client, data)


async def receive(client):
    return await asyncio.get_running_loop().sock_recv(client, 1000)


def head(line, *headers):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def serving():
    """The tasks that belong to a connection or to a request."""
    names = [task.get_coro().__qualname__ for task in asyncio.all_tasks()]
    return [it for it in names if it.startswith(("TCPServer", "_handle", "ASGIHTTPConnection"))]


async def until_nothing_is_left(process):
    # Well short of the keep-alive time, which would clear some leaks up by itself.
    async with asyncio.timeout(45):
        while serving() or process.service.presence.connections:
            await process.service.upkeep()
    gc.collect()
    assert not [it for it in gc.get_objects() if type(it) is connections.Connection]


@pytest.fixture
async def server(process, caplog):
    listener, stopping = listen("127.0.0.1", 0), asyncio.Event()
    task = asyncio.create_task(connections.serve(process.app, listener, stopping))
    yield Listening(listener.getsockname()[1])
    stopping.set()
    await asyncio.wait_for(task, 45)
    assert caplog.get_records("call") == []


async def member(process):
    sam = process.browser()
    code = await sam.quick(bots=9)
    cookies = "; ".join(f"{it.name}={it.value}" for it in sam.client.cookie_jar)
    return code, f"Cookie: {cookies}"


async def test_a_socket_that_the_client_closed_is_closed(server, process):
    with await server.connect(head("GET /robots.txt")) as client:
        answer = b""
        while b"sitemap.xml" not in answer:
            answer += await receive(client)
        assert serving()
    await until_nothing_is_left(process)


@pytest.mark.parametrize("line", ["POST /quick", "POST /nowhere", "GET /healthz"])
async def test_an_endless_body_is_cut_off(server, process, line):
    with await server.connect(head(line, "Transfer-Encoding: chunked")) as client:
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(50_000):
                await send(client, b"1000\r\n" + b"a" * 0x1000 + b"\r\n")
        await until_nothing_is_left(process)


@pytest.mark.parametrize(
    "sent",
    [
        head("POST /quick", "Content-Length: 999999999") + b"a" * 70_000,
        head("POST /quick", "Transfer-Encoding: chunked") + b"11170\r\n" + b"a" * 70_000,
    ],
    ids=["declared", "chunked"],
)
async def test_an_oversized_body_is_refused_before_it_ends(server, process, sent):
    with await server.connect(b"") as client:
        with suppress(ConnectionError):
            await send(client, sent)
        assert (await receive(client)).startswith(b"HTTP/1.1 413")
    await until_nothing_is_left(process)


async def test_a_stream_closed_with_a_request_queued_behind_it_is_let_go(server, process):
    code, cookie = await member(process)
    with await server.connect(head(f"GET /t/{code}/events", cookie) + head("GET /")) as client:
        assert (await receive(client)).startswith(b"HTTP/1.1 200")
    await until_nothing_is_left(process)


async def test_the_head_of_a_stream_leaves_its_connection_free(server, process):
    code, cookie = await member(process)
    sent = head(f"HEAD /t/{code}/events", cookie) + head("GET /robots.txt")
    with await server.connect(sent) as client:
        answer = b""
        async with asyncio.timeout(45):
            while b"sitemap.xml" not in answer:
                answer += await receive(client)
    assert b"text/event-stream" in answer
    assert b"data: " not in answer


async def test_a_client_that_stops_reading_is_dropped(server, process, monkeypatch):
    monkeypatch.setattr(connections, "STALLED_SECONDS", 0)
    code, cookie = await member(process)
    with await server.connect(head(f"GET /t/{code}/events", cookie)) as client:
        assert (await receive(client)).startswith(b"HTTP/1.1 200")
        for number in range(300):
            hand = " ".join(f"{it}-{rank}" for it in COLORS for rank in range(number % 2, 10))
            await process.arrange(code, [hand, *["blue-1"] * 9])
            if not process.service.presence.connections:
                break
        else:
            pytest.fail("the client was still being sent frames")
        await until_nothing_is_left(process)


@pytest.mark.parametrize("sent", [b"", b"GET /robo", head("GET /robots.txt")])
async def test_an_idle_socket_is_closed(server, process, monkeypatch, sent):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.05)
    with await server.connect(sent) as client:
        async with asyncio.timeout(45):
            while await receive(client):
                pass
        await until_nothing_is_left(process)


async def test_a_stream_is_not_idle(server, process):
    code, cookie = await member(process)
    with await server.connect(head(f"GET /t/{code}/events", cookie)) as client:
        assert (await receive(client)).startswith(b"HTTP/1.1 200")
        (connection,) = [it for it in gc.get_objects() if type(it) is connections.Connection]
        connection.close_if_idle()
        assert not connection.writer.is_closing()


async def test_a_closed_stream_is_freed_without_the_collector(server, process):
    code, cookie = await member(process)

    async def come_and_go():
        with await server.connect(head(f"GET /t/{code}/events", cookie)) as client:
            answer = b""
            while b"data: " not in answer:
                answer += await receive(client)
        while serving():
            await process.service.upkeep()

    await come_and_go()
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        await come_and_go()
        gc.collect()
        left = {type(it).__module__.partition(".")[0] for it in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert not left & {"hypercorn", "h11", "quart", "uno"}


async def test_a_body_that_never_comes_is_given_up_on(server, process, monkeypatch):
    monkeypatch.setattr(body_limit, "BODY_SECONDS", 0)
    with await server.connect(head("POST /quick", "Content-Length: 20") + b"name=") as client:
        assert (await receive(client)).startswith(b"HTTP/1.1 408")
    await until_nothing_is_left(process)


async def test_half_a_post_changes_nothing(server, process):
    code, cookie = await member(process)
    before = await process.table(code)
    form = "Content-Type: application/x-www-form-urlencoded"
    sent = head(f"POST /t/{code}/chat", cookie, form, "Content-Length: 20") + b"text=Hel"
    with await server.connect(sent):
        while "_handle" not in serving():
            await process.service.upkeep()
    await until_nothing_is_left(process)
    assert (await process.table(code)).chat == before.chat


async def test_a_whole_post_is_seen_through_though_its_sender_hangs_up(server, process):
    code, cookie = await member(process)
    form = "Content-Type: application/x-www-form-urlencoded"
    sent = head(f"POST /t/{code}/chat", cookie, form, "Content-Length: 10") + b"text=Hello"
    room = await process.service.tables.find(code)
    async with room.lock:  # The post waits for this until its sender has gone.
        with await server.connect(sent):
            while "_handle" not in serving():
                await process.service.upkeep()
        await process.service.upkeep()
    await until_nothing_is_left(process)
    assert [it.text for it in (await process.table(code)).chat] == ["Hello"]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("GET http://localhost/rules", b"200"),
        ("GET http://[/nowhere", b"404"),
        ("OPTIONS *", b"404"),
    ],
)
async def test_an_odd_request_line_gets_an_ordinary_answer(server, line, status):
    with await server.connect(head(line)) as client:
        assert (await receive(client)).startswith(b"HTTP/1.1 " + status)
