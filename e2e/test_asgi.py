"""`uno.asgi:app` under stock servers, each started with the command that the docs give."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from e2e.support.plain import PlainPlayer
from e2e.support.server import Server

DOCS = (Path(__file__).resolve().parents[1] / "docs" / "deploy.md").read_text()
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


def status_for(server, headers):
    return PlainPlayer(server.url).http.get("/", headers=headers).status_code


@pytest.mark.parametrize("program", ["hypercorn", "uvicorn"])
def test_a_round_plays_and_the_server_stops_with_a_stream_open(visit, tmp_path, program):
    line = re.search(rf"^{program} uno\.asgi:app.*", DOCS.replace("\\\n", ""), re.MULTILINE)[0]
    server = Server(tmp_path)
    line = line.replace("0.0.0.0", "127.0.0.1").replace("$PORT", str(server.port))
    server.command = (sys.executable, "-m", *shlex.split(line))
    with server:
        sam = visit(url=server.url).quick(bots=1)
        sam.play_round()
        assert sam.page.evaluate("sessionStorage.polling") is None
        sam.close_tab()
        assert status_for(server, {"Host": "a..b"}) == 400
        assert status_for(server, HANDSHAKE) == 403
        assert server.errors() == []

        ann = PlainPlayer(server.url)
        code = ann.post("/quick", name="Ann", mode="normal", bots=1).code
        with ann.http.stream("GET", f"/t/{code}/events") as stream:
            lines = stream.iter_lines()
            assert next(lines).startswith("id: ")
            server.stop()
    with server:
        assert ann.get(f"/t/{code}").hand()
