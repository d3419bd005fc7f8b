"""Tables of simulated players, one kind for each server. A move ends when all have seen it."""

import asyncio
import itertools
import json
import random
import re
import secrets
import time
from contextlib import suppress

import aiohttp

from bench.load import headers

_PATIENCE_SECONDS = 35
"""What the page allows a first frame from a server that has been down."""
_FIRST_POLL_SECONDS = 8
_POLLING_SECONDS = 30
"""How long a page that fell back to polling takes to trust its stream again."""
_NUMBERS = itertools.count()
_HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')
_BUTTON = re.compile(r'<button[^>]* name="(\w+)" value="([^"]*)"')
_REGIONS = {
    "hand": re.compile(r'<section id="hand".*?</section>', re.DOTALL),
    "move": re.compile(r'<form id="move".*?</form>', re.DOTALL),
}


class Seat:
    def __init__(self):
        self.cookies = {}
        self.version = 0
        self.have = ""
        self.state = {}
        self.over = False


class Table:
    def __init__(self, http, url, size=4):
        self.http, self.url, self.size = http, url, size
        self.code = f"table{next(_NUMBERS)}"
        self.seats, self.tasks = [], []
        self.received = self._posted = 0
        self._wanted = self._arrived = None

    async def move(self):
        """Seconds from the post to the last seat's frame. A rematch is sent first when due."""
        if self.seats[0].over:
            await self._everyone_sees(self.rematch())
        began = time.perf_counter()
        return await self._everyone_sees(self.act()) - began

    def saw(self, seat, version, size):
        seat.version = version
        self.received += size
        if self._arrived and not self._arrived.done() and self.version >= self._wanted:
            self._arrived.set_result(time.perf_counter())

    @property
    def version(self):
        return min(seat.version for seat in self.seats)

    async def connect(self):
        self.tasks = [asyncio.create_task(self.listen(seat)) for seat in self.seats]
        await self.reaches(1)

    async def reaches(self, version):
        self._wanted, self._arrived = version, asyncio.get_running_loop().create_future()
        return time.perf_counter() if self.version >= version else await self._arrived

    async def close(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    async def _everyone_sees(self, sending):
        self._wanted, self._arrived = self.version + 1, asyncio.get_running_loop().create_future()
        async with asyncio.timeout(60):
            await sending
            seen = await self._arrived
            # A deadline may have raised the version just before the move did.
            return seen if self.version >= self._posted else await self.reaches(self._posted)

    @property
    def address(self):
        return f"{self.url}/t/{self.code}"

    def url_for(self, seat):
        """The server that this seat is connected to."""
        return self.url

    def request(self, seat, method, url, usual, **options):
        url = url.replace(self.url, self.url_for(seat))
        cookies = "; ".join(f"{name}={value}" for name, value in seat.cookies.items())
        sent = usual | {"Referer": self.address, "Cookie": cookies}
        if method == "POST":
            sent["Origin"] = self.url
        return self.http.request(method, url, headers=sent, allow_redirects=False, **options)

    async def post(self, seat, path, fields):
        """As htmx does."""
        usual = headers.HTMX_POST | {"HX-Current-URL": self.address}
        async with self.request(seat, "POST", self.address + path, usual, data=fields) as reply:
            assert reply.status == 204, (path, reply.status, await reply.text())
            self._posted = int(reply.headers.get("X-Version", 0))

    async def events(self, seat):
        async with self.request(seat, "GET", f"{self.address}/events", headers.STREAM) as reply:
            reply.raise_for_status()
            pending = b""
            async for chunk in reply.content.iter_any():
                *whole, pending = (pending + chunk).split(b"\n\n")
                for event in whole:
                    yield event


class FloorTable(Table):
    async def open(self):
        self.seats = [Seat() for _ in range(self.size)]
        for seat in self.seats:  # As long as the product's.
            seat.cookies = {"place": "05171", "uno": secrets.token_urlsafe(105)}
        await self.connect()

    async def listen(self, seat):
        async for event in self.events(seat):
            self.saw(seat, seat.version + 1, len(event) + 2)

    async def act(self):
        fields = {"action": "play", "card": "red-7", "prompt": "41"}
        await self.post(self.seats[0], "/actions", fields)


class StreamTable(Table):
    """Real guests, who join by the real forms and post the buttons that their frames hold."""

    async def open(self):
        self.seats = [Seat() for _ in range(self.size)]
        # No two names are alike, or tables would share more cached regions than real ones do.
        for number, seat in enumerate(self.seats):
            way = ("/join", {"code": self.code}) if number else ("/tables", {"private": "1"})
            fields = {
                "name": f"Player {next(_NUMBERS)}",
                "mode": "normal",
                "turn_seconds": "0",
            } | way[1]
            reply = await self.navigate(seat, "POST", self.url + way[0], data=fields)
            self.code = reply.headers["Location"].removeprefix("/t/")
            await self.navigate(seat, "GET", self.address)
        await self.post(self.seats[0], "/start", {})
        await self.connect()

    async def navigate(self, seat, method, url, **options):
        async with self.request(seat, method, url, headers.PAGE, **options) as reply:
            reply.raise_for_status()
            await reply.read()
            seat.cookies |= {name: it.value for name, it in reply.cookies.items()}
            return reply

    async def listen(self, seat):
        """As the page does: when the stream fails it polls, and when that fails it backs off."""
        failures = 0
        while True:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS) as first:
                    async for event in self.events(seat):
                        first.reschedule(None)
                        failures = 0
                        if event.startswith(b"id: "):
                            head, _, html = event.decode().partition("\n")
                            self.read(seat, int(head[4:]), html, len(event) + 2)
            with suppress(aiohttp.ClientError, TimeoutError):
                async with asyncio.timeout(_FIRST_POLL_SECONDS):
                    await self.poll(seat, -1)
                failures = 0
                async with asyncio.timeout(_POLLING_SECONDS):
                    while True:
                        await self.poll(seat, seat.version)
            await asyncio.sleep(min(0.5 * 2**failures, 4) * random.uniform(0.5, 1.25))
            failures += 1

    async def poll(self, seat, after):
        url = f"{self.address}/poll?after={after}&have={seat.have if after > 0 else ''}"
        async with self.request(seat, "GET", url, headers.FETCH) as reply:
            reply.raise_for_status()
            if reply.status == 200:
                html, seat.have = await reply.text(), reply.headers.get("X-Have", "")
                self.read(seat, int(reply.headers["X-Version"]), html, reply.content_length)

    def read(self, seat, version, html, size):
        for name, pattern in _REGIONS.items():
            if found := pattern.search(html):
                seat.state[name] = found[0]
        if "data-status=" in html:
            seat.over = 'data-status="over"' in html
        self.saw(seat, version, size)

    async def act(self):
        seat = next(it for it in self.seats if "prompt" in it.state["hand"] + it.state["move"])
        for form in (seat.state["hand"] + seat.state["move"]).split("<form"):
            if buttons := _BUTTON.findall(form):
                fields = dict([*_HIDDEN.findall(form), random.choice(buttons)])
                await self.post(seat, "/actions", fields)
                return

    async def rematch(self):
        await self.post(self.seats[0], "/rematch", {})

    async def leave(self):
        await self.close()
        for seat in self.seats:
            await self.post(seat, "/leave", {})


class PollingTable(StreamTable):
    async def listen(self, seat):
        while True:
            await self.poll(seat, seat.version)


class WebSocketTable(Table):
    """Socket.IO's packets, by hand: 2 is a ping, 40 connects and 42 carries an event."""

    async def open(self):
        self.seats = [Seat() for _ in range(self.size)]
        await self.connect()

    async def listen(self, seat):
        address = f"{self.url}/socket.io/?EIO=4&transport=websocket"
        async with self.http.ws_connect(address) as link:
            seat.send = link.send_str
            async for message in link:
                await self.packet(seat, message.data)

    async def packet(self, seat, text):
        if text.startswith("42"):
            seat.state = json.loads(text[2:])[1]
            seat.over = seat.state["over"]
            self.saw(seat, max(seat.version, seat.state["version"]), len(text))
        elif text.startswith("40"):
            await seat.send(f'42["join","{self.code}"]')
        elif text[0] in "02":
            await seat.send("40" if text[0] == "0" else "3")

    async def act(self):
        seat = next(it for it in self.seats if it.state["legal"])
        plays = [it for it in seat.state["legal"] if it["action"] == "play"]
        await seat.send("42" + json.dumps(["move", random.choice(plays or seat.state["legal"])]))

    async def rematch(self):
        await self.seats[0].send('42["rematch",null]')


class SocketIoPollingTable(WebSocketTable):
    async def listen(self, seat):
        address = f"{self.url}/socket.io/?EIO=4&transport=polling"

        async def send(text):
            async with self.request(seat, "POST", address, headers.FETCH, data=text) as reply:
                await reply.read()

        seat.send = send
        while True:
            async with self.request(seat, "GET", address, headers.FETCH) as reply:
                packets = await reply.text()
            if packets.startswith("0"):
                address += f"&sid={json.loads(packets[1:])['sid']}"
            for packet in packets.split("\x1e"):
                await self.packet(seat, packet)
