"""Clients that ask too much. `python -m bench.load.careless_clients NUMBER PORT` runs one of them.

It comes from a loopback address of its own, says "ready", and runs until its input closes. Then it
prints the statuses that it got.
"""

import asyncio
import itertools
import json
import random
import sys
from collections import Counter
from contextlib import suppress
from functools import partial

import aiohttp
import uvloop

from bench.load import headers
from bench.load.tables import Seat, StreamTable

REPLAY = "longround"
PASSWORD = "correct horse battery"
ACCOUNTS = 100
LONGEST_SECONDS = 180
_ARRIVAL_SECONDS = 60
"""A busy server lets one address in slowly, so some of a crowd may still be outside by then."""
_LOOPS = 6
_ACCENTS = ("a" + "\u0301\u0316" * 16_000).encode()
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class SoloTable(StreamTable):
    """One person and their bots. They answer each turn after a moment's thought."""

    async def open(self):
        seat = Seat()
        self.seats = [seat]
        await self.navigate(seat, "GET", self.url)
        fields = {"bots": self.size - 1, "level": "hard"}
        reply = await self.navigate(seat, "POST", f"{self.url}/quick", data=fields)
        self.code = reply.headers["Location"].removeprefix("/t/")
        await self.navigate(seat, "GET", self.address)
        await self.connect()

    async def play(self, thought, count):
        (seat,) = self.seats
        while True:
            await asyncio.sleep(thought * random.uniform(0.5, 1.5))
            if seat.over:
                await self.rematch()
            elif "prompt" in seat.state["hand"] + seat.state["move"]:
                await self.act()
                count()
            await self.reaches(seat.version + 1)


class Client:
    def __init__(self, http, port, address):
        self.http, self.port, self.address = http, port, address
        self.url = f"http://127.0.0.1:{port}"
        self.answers = Counter()

    async def ask(self, method, path, sent=None, **options):
        sent = headers.PAGE | (sent or {})
        async with self.http.request(
            method, self.url + path, headers=sent, allow_redirects=False, **options
        ) as reply:
            await reply.read()
            self.answers[reply.status] += 1
            return reply

    async def raw(self, request):
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", self.port, local_addr=(self.address, 0)
        )
        writer.write(request)
        try:
            self.answers[int((await reader.readline()).split()[1])] += 1
        except (OSError, IndexError):
            self.answers["hung up"] += 1
        writer.close()

    async def seated(self):
        """A table's path, and the header that is a member of it."""
        reply = await self.ask("POST", "/tables", data={"private": "1"})
        return reply.headers["Location"], {"Cookie": f"uno={reply.cookies['uno'].value}"}

    async def in_loops(self, once, loops=_LOOPS):
        async def loop():
            while True:
                await once()

        ready()
        await asyncio.gather(*(loop() for _ in range(loops)))

    async def long_names(self):
        await self.in_loops(partial(self.ask, "POST", "/quick", _FORM, data=b"name=" + _ACCENTS))

    async def long_chat_lines(self):
        path, cookie = await self.seated()
        sent, line = headers.HTMX_POST | cookie, b"text=" + _ACCENTS
        await self.in_loops(partial(self.ask, "POST", f"{path}/chat", sent, data=line))

    async def one_byte_chunks(self):
        head = b"POST /quick HTTP/1.1\r\nHost: uno\r\nTransfer-Encoding: chunked\r\n\r\n"
        await self.in_loops(partial(self.raw, head + b"1\r\na\r\n" * 60_000 + b"0\r\n\r\n"), 1)

    async def replay_steps(self):
        await self.in_loops(partial(self.ask, "GET", f"/r/{REPLAY}?step=4999"))

    async def sign_in(self, number=0):
        await self.ask("POST", "/login", data={"username": f"user{number}", "password": PASSWORD})

    async def sign_ins(self):
        await self.in_loops(self.sign_in)

    async def sign_ins_at_once(self):
        await self.in_loops(lambda: asyncio.gather(*map(self.sign_in, range(ACCOUNTS))), 1)

    async def table_pages(self, page):
        path, cookie = await self.seated()
        await self.in_loops(partial(self.ask, "GET", path + page, cookie))

    async def pages(self, path, loops=_LOOPS):
        await self.in_loops(partial(self.ask, "GET", path), loops)

    async def odd_requests(self):
        upgrade = b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        key = b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"

        async def both():
            await self.raw(b"GET / HTTP/1.1\r\nHost: uno\r\n" + upgrade + key + b"\r\n")
            await self.raw(b"GET / HTTP/1.1\r\nHost: a..b\r\n\r\n")

        await self.in_loops(both, 1)

    async def solo_games(self, count, bots, thought, arriving_over):
        async def one(opened):
            table, moved = SoloTable(self.http, self.url, bots + 1), []

            def note_move():
                self.answers["moves"] += 1
                self.answers["people who moved"] += not moved
                moved.append(True)

            await asyncio.sleep(random.uniform(0, arriving_over))
            try:
                await table.open()
            except aiohttp.ClientResponseError as refusal:
                self.answers[refusal.status] += 1
                return
            except aiohttp.ServerDisconnectedError:
                # An idle connection closed as it was reused. A browser would send it again.
                self.answers["hung up"] += 1
                return
            finally:
                opened.set()
            self.answers["tables"] += 1
            await table.play(thought, note_move)

        events = [asyncio.Event() for _ in range(count)]
        games = asyncio.gather(*map(one, events))
        with suppress(TimeoutError):
            async with asyncio.timeout(_ARRIVAL_SECONDS):
                for opened in events:
                    await opened.wait()
        ready()
        await games

    async def shared_games(self, count, thought, arriving_over):
        async def opened():
            await asyncio.sleep(random.uniform(0, arriving_over))
            table = StreamTable(self.http, self.url)
            await table.open()
            self.answers["tables"] += 1
            return asyncio.create_task(play(table))

        async def play(table):
            for moves in itertools.count():
                await table.move()
                self.answers["moves"] += 1
                self.answers["tables that moved"] += not moves
                await asyncio.sleep(random.uniform(0, 2 * thought))

        games = await asyncio.gather(*(opened() for _ in range(count)))
        ready()
        await asyncio.gather(*games)


CLIENTS = {
    "Names of 32,000 accents": Client.long_names,
    "Chat lines of 32,000 accents": Client.long_chat_lines,
    "Bodies in 60,000 one-byte chunks": Client.one_byte_chunks,
    "The last step of a 5,000-move replay": Client.replay_steps,
    "Correct sign-ins": Client.sign_ins,
    "100 sign-ins at once": Client.sign_ins_at_once,
    "The page that moves a seat": partial(Client.table_pages, page="/seat"),
    "Whole frames by polling": partial(Client.table_pages, page="/poll?after=-1"),
    "The home page": partial(Client.pages, path="/"),
    "The home page, in 100 loops": partial(Client.pages, path="/", loops=100),
    "WebSocket handshakes and bad hosts": Client.odd_requests,
    "600 tables of nine hard bots": partial(
        Client.solo_games, count=600, bots=9, thought=0.2, arriving_over=0
    ),
    "A school of 500, at tables of four": partial(
        Client.shared_games, count=125, thought=3, arriving_over=30
    ),
    "A school of 500, each with three bots": partial(
        Client.solo_games, count=500, bots=3, thought=1.5, arriving_over=30
    ),
}


def ready():
    print("ready", flush=True)


async def main(number, port):
    address = f"127.0.1.{number + 1}"
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, local_addr=(address, 0)),
        cookie_jar=aiohttp.DummyCookieJar(),
    ) as http:
        client = Client(http, port, address)
        running = asyncio.create_task(list(CLIENTS.values())[number](client))
        told_to_stop = asyncio.create_task(asyncio.to_thread(sys.stdin.read))
        await asyncio.wait(
            [running, told_to_stop], timeout=LONGEST_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
        print(json.dumps(client.answers), flush=True)


if __name__ == "__main__":
    uvloop.run(main(*map(int, sys.argv[1:])))
