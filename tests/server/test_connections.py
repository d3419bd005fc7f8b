"""Clients that misbehave on real sockets leave nothing behind in the real server."""

import asyncio
import gc
import socket
from contextlib import suppress
from dataclasses import dataclass

import h11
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
    # A task that has just ended lets go of its connection on the loop's next turn.
    await asyncio.sleep(0)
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


FORM = "Content-Type: application/x-www-form-urlencoded"
PARTS = "Content-Type: multipart/form-data; boundary=b"
PART = b"--b\r\nContent-Disposition: form-data; name=a\r\n\r\n\r\n"
CHUNKED = head("POST /quick", FORM, "Transfer-Encoding: chunked")
UPGRADE = ("Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13")
HANDSHAKE = (*UPGRADE, "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==")


def post(kind, body):
    return head("POST /quick", kind, f"Content-Length: {len(body)}") + body


def with_host(host):
    return head("GET /").replace(b"localhost", host)


ODD_REQUESTS = {
    "one-byte chunks": (CHUNKED + b"1\r\na\r\n" * 60_000 + b"0\r\n\r\n", 413),
    "a few one-byte chunks": (CHUNKED + b"1\r\na\r\n" * 200 + b"0\r\n\r\n", 303),
    "fields": (post(FORM, b"a&" * 30_000), 413),
    "parts": (post(PARTS, PART * 1200 + b"--b--"), 413),
    "a few parts": (post(PARTS, PART * 30 + b"--b--"), 303),
    "a part's headers": (post(PARTS, b"--b\r\n" + b"a:\r\n" * 15_000 + PART[5:] + b"--b--"), 413),
    "query fields": (head("GET /?" + "a&" * 4000), 414),
    "headers": (head("GET /", *["a: b"] * 4000), 431),
    "a long header": (head("GET /", "Cookie: a=" + "a" * 60_000), 431),
    "other apps' cookies": (head("GET /", "Cookie: " + f"a={'a' * 300}; " * 60), 200),
    "languages": (head("GET /", "Accept-Language: " + "a," * 4000), 431),
    "websocket": (head("GET /", *HANDSHAKE), 403),
    "websocket with no key": (head("GET /", *UPGRADE), 400),
    "websocket with data": (head("GET /", *HANDSHAKE) + b"early", 400),
    "websocket with accents": (head("GET /", *HANDSHAKE, "Sec-WebSocket-Protocol: é"), 400),
    **{
        f"host {host[:12]}": (with_host(host), 400)
        for host in (b"a..b", b".a", b"a" * 64, b"[", b"[:::]", b"a:b", b"a:99999", b"a/b", b"\xff")
    },
    **{
        f"host {host}": (with_host(host), 200)
        for host in (b"", b"uno_web:5000", b"Example.org.", b"[::1]:80", b"xn--", b"xn--a.xn--0")
    },
}


@pytest.mark.parametrize(("sent", "status"), ODD_REQUESTS.values(), ids=ODD_REQUESTS)
async def test_only_a_costly_or_malformed_request_is_refused_and_with_no_trace(
    server, sent, status
):
    with await server.connect(b"") as client:
        with suppress(ConnectionError):
            await send(client, sent)
        assert (await receive(client)).startswith(b"HTTP/1.1 %d" % status)


async def test_a_malformed_upgrade_to_http2_leaves_no_trace(server, process):
    with await server.connect(head("GET /", "Upgrade: h2c", "HTTP2-Settings: A")) as client:
        while await receive(client):
            pass
    await process.service.upkeep()  # A few turns of the loop, in which the task is forgotten.
    await until_nothing_is_left(process)


async def test_little_is_parsed_in_one_turn_of_the_loop(server, monkeypatch):
    events, most, next_event = 0, 0, h11.Connection.next_event

    def counted(connection):
        nonlocal events
        events += 1
        return next_event(connection)

    monkeypatch.setattr(h11.Connection, "next_event", counted)
    for flood in (ODD_REQUESTS["one-byte chunks"][0][:60_000], head("GET /robots.txt") * 1000):
        with await server.connect(flood) as client:
            answer = asyncio.create_task(receive(client))
            while not answer.done():
                events = 0
                await asyncio.sleep(0)
                most = max(most, events)
    assert 0 < most < 400
