"""Tables of simulated players, one kind for each server. A move ends when all have seen it."""

import asyncio
import itertools
import json
import random
import re
import time

import aiohttp

_PATIENCE_SECONDS = 35
"""What the page allows a first frame from a server that has been down."""
_NUMBERS = itertools.count()
_BROWSER = {"Accept-Language": "en-GB,en;q=0.9", "Sec-Fetch-Site": "same-origin"}
_HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')
_BUTTON = re.compile(r'<button[^>]* name="(\w+)" value="([^"]*)"')
_REGIONS = {
    "hand": re.compile(r'<section id="hand".*?</section>'),
    "move": re.compile(r'<form id="move".*?</form>'),
}


class Seat:
    def __init__(self, headers=None):
        self.headers = headers
        self.version = 0
        self.state = {}
        self.over = False


class Table:
    def __init__(self, http, url, size=4):
        self.http, self.url, self.size = http, url, size
        self.code = f"table{next(_NUMBERS)}"
        self.seats, self.tasks = [], []
        self.received = 0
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
            return await self._arrived

    async def post(self, seat, path, fields, status=204):
        headers = seat.headers | ({"HX-Request": "true"} if status == 204 else {})
        sent = self.http.post(self.url + path, data=fields, headers=headers, allow_redirects=False)
        async with sent as reply:
            assert reply.status == status, (path, reply.status, await reply.text())
            return reply

    async def events(self, seat):
        async with self.http.get(f"{self.url}/t/{self.code}/events", headers=seat.headers) as reply:
            reply.raise_for_status()
            pending = b""
            async for chunk in reply.content.iter_any():
                *whole, pending = (pending + chunk).split(b"\n\n")
                for event in whole:
                    yield event


class FloorTable(Table):
    async def open(self):
        self.seats = [Seat(_BROWSER) for _ in range(self.size)]
        await self.connect()

    async def listen(self, seat):
        async for event in self.events(seat):
            self.saw(seat, seat.version + 1, len(event) + 2)

    async def act(self):
        fields = {"action": "play", "card": "red-7", "prompt": "41"}
        await self.post(self.seats[0], f"/t/{self.code}/actions", fields)


class StreamTable(Table):
    """Real guests, who join by the real forms and post the buttons that their frames hold."""

    async def open(self):
        self.seats = [Seat(_BROWSER) for _ in range(self.size)]
        # No two names are alike, or tables would share more cached regions than real ones do.
        for number, seat in enumerate(self.seats):
            way = ("/join", {"code": self.code}) if number else ("/tables", {"private": "1"})
            fields = {
                "name": f"Player {next(_NUMBERS)}",
                "mode": "normal",
                "turn_seconds": "0",
            } | way[1]
            reply = await self.post(seat, way[0], fields, 303)
            self.code = reply.headers["Location"].removeprefix("/t/")
            seat.headers = _BROWSER | {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}
        await self.post(self.seats[0], f"/t/{self.code}/start", {})
        await self.connect()

    async def listen(self, seat):
        """After a drop it backs off as the page does."""
        failures = 0
        while True:
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS) as first:
                    async for event in self.events(seat):
                        first.reschedule(None)
                        failures = 0
                        if event.startswith(b"id: "):
                            head, _, html = event.decode().partition("\n")
                            self.read(seat, int(head[4:]), html, len(event) + 2)
            except (aiohttp.ClientError, TimeoutError):
                failures += 1
            await asyncio.sleep(min(0.25 * 2**failures, 4) * random.uniform(0.5, 1.25))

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
                await self.post(seat, f"/t/{self.code}/actions", fields)
                return

    async def rematch(self):
        await self.post(self.seats[0], f"/t/{self.code}/rematch", {})

    async def leave(self):
        await self.close()
        for seat in self.seats:
            await self.post(seat, f"/t/{self.code}/leave", {})


class PollingTable(StreamTable):
    async def listen(self, seat):
        while True:
            address = f"{self.url}/t/{self.code}/poll?after={seat.version}"
            async with self.http.get(address, headers=seat.headers) as reply:
                reply.raise_for_status()
                if reply.status == 200:
                    html = await reply.text()
                    self.read(seat, int(reply.headers["X-Version"]), html, len(html.encode()))


class WebSocketTable(Table):
    """Socket.IO's packets, by hand: 2 is a ping, 40 connects and 42 carries an event."""

    async def open(self):
        self.seats = [Seat() for _ in range(self.size)]
        await self.connect()

    async def listen(self, seat):
        async with self.http.ws_connect(f"{self.url}/socket.io/?EIO=4&transport=websocket") as link:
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
            async with self.http.post(address, data=text) as reply:
                await reply.read()

        seat.send = send
        while True:
            async with self.http.get(address) as reply:
                packets = await reply.text()
            if packets.startswith("0"):
                address += f"&sid={json.loads(packets[1:])['sid']}"
            for packet in packets.split("\x1e"):
                await self.packet(seat, packet)
