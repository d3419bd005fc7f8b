"""Start a server on loopback, seat players at it, and measure it while they play."""

import asyncio
import random
import sys
import tempfile
import time
from collections import deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import psutil

from e2e.support.server import Server

ROOT = Path(__file__).resolve().parents[2]
IN_FLIGHT = 50
"""Moves under way at once, at saturation."""


@dataclass
class Sample:
    cpu_ms: float
    rate: float
    bytes_per_seat: float
    p50_ms: float
    p99_ms: float
    moves: int


def product(folder, **settings):
    return Server(folder, RATE_LIMITS=False, **settings)


def product_with(folder, switch):
    """`switch` names the plain way that is to take a workaround's place."""
    command = (sys.executable, "-m", "bench.load.workarounds", switch)
    return Server(folder, command, RATE_LIMITS=False, PYTHONPATH=ROOT)


def floor(folder):
    return Server(folder, (sys.executable, "-m", "bench.load.floor"), PYTHONPATH=ROOT)


def baseline(folder):
    """Threads enough for every player's poll and post, where the customary 64 would stall."""
    options = f"-k gthread --threads {10 * IN_FLIGHT} --keep-alive 100 --graceful-timeout 1"
    server = Server(folder, PYTHONPATH=ROOT)
    bind = f"-b127.0.0.1:{server.port}"
    server.command = (
        sys.executable,
        "-m",
        "gunicorn",
        *options.split(),
        bind,
        "bench.load.baseline:app",
    )
    return server


class Rig:
    def __init__(self, server, http):
        self.server, self.http = server, http
        self.servers = [server]
        self.in_flight = IN_FLIGHT
        self.tables = []

    def _processes(self):
        parents = [psutil.Process(it.process.pid) for it in self.servers]
        return [it for parent in parents for it in (parent, *parent.children(recursive=True))]

    def cpu(self):
        return sum(sum(it.cpu_times()[:2]) for it in self._processes())

    def memory(self):
        return sum(it.memory_info().rss for it in self._processes())

    async def seat(self, kind, count, size=4, url=None):
        new = [kind(self.http, url or self.server.url, size) for _ in range(count)]
        waiting = deque(new)

        async def opener():
            while waiting:
                await waiting.pop().open()

        await asyncio.gather(*(opener() for _ in range(25)))
        self.tables += new

    async def saturate(self, seconds):
        """Keep `in_flight` moves under way, going round the tables."""
        free, end = deque(self.tables), time.perf_counter() + seconds

        async def play(waits):
            while time.perf_counter() < end:
                table = free.popleft()
                waits.append(await table.move())
                free.append(table)

        return await self._measure(
            lambda waits: asyncio.gather(*(play(waits) for _ in range(self.in_flight)))
        )

    async def steady(self, seconds, rate=200):
        """Start moves at random moments, whether or not earlier ones have finished."""
        free = asyncio.Queue()
        for table in self.tables:
            free.put_nowait(table)

        async def one(table, waits):
            waits.append(await table.move())
            free.put_nowait(table)

        async def play(waits):
            due = began = time.perf_counter()
            async with asyncio.TaskGroup() as moves:
                while (due := due + random.expovariate(rate)) < began + seconds:
                    await asyncio.sleep(due - time.perf_counter())
                    moves.create_task(one(await free.get(), waits))

        return await self._measure(play)

    async def _measure(self, play):
        def received():
            return sum(table.received / table.size for table in self.tables)

        waits, before = [], (self.cpu(), received(), time.perf_counter())
        await play(waits)
        cpu, size, seconds = (
            a - b
            for a, b in zip((self.cpu(), received(), time.perf_counter()), before, strict=True)
        )
        waits.sort()
        count = len(waits)
        p50, p99 = (1000 * waits[int(count * share)] for share in (0.5, 0.99))
        return Sample(1000 * cpu / count, count / seconds, size / count, p50, p99, count)


@asynccontextmanager
async def rig(make_server, kind=None, tables=IN_FLIGHT, size=4, **settings):
    """Posts share a pool of connections, as they do behind a host's router."""
    connector, forever = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout()
    client = aiohttp.ClientSession(
        connector=connector, cookie_jar=aiohttp.DummyCookieJar(), timeout=forever
    )
    with tempfile.TemporaryDirectory() as folder:
        server = await asyncio.to_thread(make_server(folder, **settings).start)
        running = Rig(server, client)
        try:
            if kind:
                await running.seat(kind, tables, size)
            yield running
            assert make_server is not product or not server.errors(), server.errors()[:3]
        finally:
            await asyncio.gather(*(table.close() for table in running.tables))
            await client.close()
            with suppress(Exception):
                await asyncio.to_thread(server.stop)
