"""A proxy that misbehaves to order, in the ways that school and office networks do."""

import socket
import socketserver
import threading
from contextlib import suppress


def _answer(status, page="", more=""):
    fields = f"Content-Type: text/html\r\nContent-Length: {len(page)}\r\nConnection: close{more}"
    return f"HTTP/1.1 {status}\r\n{fields}\r\n\r\n{page}".encode()


_BLOCKED = "<html><head><title>Blocked</title></head><body><h1>Blocked</h1></body></html>"
_CANNED = {
    "strip": _answer("200 OK"),
    "502": _answer("502 Bad Gateway"),
    "302": _answer("302 Found", more="\r\nLocation: /login"),
    **{status: _answer(f"{status} Blocked", _BLOCKED) for status in ("200", "403", "407", "503")},
}


class Proxy(socketserver.ThreadingTCPServer):
    """`faults` maps the last word of a path, such as `events`, or `*`, to one of these:

    strip   answer with an empty page      502    answer 502
    buffer  pass nothing back              stall  pass back the first frame and no more
    lose    pass the request on, and hang up when its answer comes
    302     redirect to `/login`           200, 403, 407, 503  answer with a page, "Blocked"
    """

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server, **faults):
        super().__init__(("127.0.0.1", 0), _Exchange)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.upstream = server
        self.faults = faults
        self.asked = []
        self.open = set()

    def freeze(self):
        """What is open now falls silent for good, as it does under a locked phone."""
        for exchange in list(self.open):
            exchange.fault = "buffer"

    def cut(self):
        for exchange in list(self.open):
            _hang_up(exchange.request)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.cut()
        self.server_close()


class _Exchange(socketserver.StreamRequestHandler):
    """One request on each connection."""

    def handle(self):
        proxy = self.server
        with suppress(OSError):
            if not (first := self.rfile.readline()):
                return
            fields, size = [], 0
            while line := self.rfile.readline().rstrip():
                name, _, value = line.lower().partition(b":")
                size = int(value) if name == b"content-length" else size
                if name != b"connection":
                    fields.append(line + b"\r\n")
            asked = b"".join([first, *fields, b"Connection: close\r\n\r\n", self.rfile.read(size)])
            word = first.split()[1].decode().partition("?")[0].rpartition("/")[2]
            self.fault = proxy.faults.get(word) or proxy.faults.get("*")
            proxy.asked.append(word)
            if self.fault in _CANNED:
                self.request.sendall(_CANNED[self.fault])
                return
            proxy.open.add(self)
            try:
                self._relay(asked)
            finally:
                proxy.open.discard(self)

    def _relay(self, asked):
        with socket.create_connection(("127.0.0.1", self.server.upstream.port)) as upstream:
            upstream.sendall(asked)
            watching = threading.Thread(target=self._until_gone, args=[upstream], daemon=True)
            watching.start()
            while (data := upstream.recv(65536)) and self.fault != "lose":
                if self.fault != "buffer":
                    self.request.sendall(data)
                if self.fault == "stall" and b"\n\n" in data:
                    self.fault = "buffer"
            if self.fault == "buffer":
                watching.join()
            _hang_up(self.request)

    def _until_gone(self, upstream):
        with suppress(OSError):
            self.request.recv(1)
        _hang_up(upstream)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def forgive_the_network(*visitors):
    """Failed requests were the point of the test. An error in our script still fails it."""
    for visitor in visitors:
        expected = ("net::ERR_", "Failed to load resource", "MIME type", "Failed to fetch")
        visitor.problems[:] = [it for it in visitor.problems if not any(x in it for x in expected)]


def until_polling(visitor, polling=True):
    check = "(polling) => (sessionStorage.polling === 'yes') === polling"
    visitor.page.wait_for_function(check, arg=polling, timeout=90_000)
