"""The benchmark's parts. Each yields rows of the table: a figure, its value, and its target."""

import asyncio
import secrets
import sqlite3
import time
from contextlib import AsyncExitStack, closing
from statistics import quantiles

from bench.load import tables as kinds
from bench.load.careless import careless
from bench.load.comparing import SECONDS, WARM_UP_SECONDS, alternate, at_most
from bench.load.processes import processes
from bench.load.profile import shares
from bench.load.proxies import nginx, polling
from bench.load.rig import baseline, floor, product, product_with, rig
from bench.load.workarounds import SWITCHES

KIB = 1024
plotted = {}


async def cpu():
    async with AsyncExitStack() as stack:
        rigs = {
            name: await stack.enter_async_context(rig(*how))
            for name, how in {
                "product": (product, kinds.StreamTable),
                "floor": (floor, kinds.FloorTable),
                "baseline, WebSockets": (baseline, kinds.WebSocketTable),
                "baseline, polling": (baseline, kinds.SocketIoPollingTable),
            }.items()
        }
        full = await alternate(rigs, lambda it: it.saturate(SECONDS))
        del rigs["baseline, polling"]  # It cannot be relied on to reach the steady rate.
        steady = await alternate(rigs, lambda it: it.steady(SECONDS), 3)
    plotted["cpu"] = {name: it.cpu_ms for name, it in full.items()}
    for name, it in full.items():
        yield f"CPU per move at saturation: {name}", f"{it.spread()}, {it.rate:,.0f} moves/s"
    ours = full["product"]
    for name, most in {"floor": 2.3, "baseline, WebSockets": 1, "baseline, polling": 1 / 3}.items():
        yield f"Product against {name}", *at_most(ours.cpu_ms / full[name].cpu_ms, most, "x")
    yield (
        "Bytes to each seat per move",
        f"{ours.bytes_per_seat:,.0f}",
        "at most 1,500",
        ours.bytes_per_seat <= 1500,
    )
    for name, it in steady.items():
        yield f"CPU per move at 200 moves/s: {name}", it.spread()


async def workarounds():
    """Each one switched off alone. It may stay if that costs a tenth."""
    async with AsyncExitStack() as stack:
        rigs = {"product": await stack.enter_async_context(rig(product, kinds.StreamTable))}
        for name in SWITCHES:
            plain = rig(product_with, kinds.StreamTable, switch=name)
            rigs[name] = await stack.enter_async_context(plain)
        found = await alternate(rigs, lambda it: it.saturate(2), 15)
    usual = found.pop("product")
    for name, it in found.items():
        cpu, size = it.cpu_ms / usual.cpu_ms - 1, it.bytes_per_seat / usual.bytes_per_seat - 1
        yield f"With {name}", f"CPU per move {cpu:+.0%}, bytes {size:+.0%}"


async def profile():
    async with rig(product, kinds.StreamTable) as running:
        await running.saturate(WARM_UP_SECONDS)
        found = await shares(running, 30)
    for stage, share in found.items():
        yield f"Profile: {stage}", f"{share:.0%}"
    if not found:
        yield "Profile", "py-spy may not attach to another process here"


async def latency():
    async with (
        rig(product, kinds.StreamTable, 1000) as ours,
        rig(floor, kinds.FloorTable, 1000) as bare,
    ):
        rigs = {"product": ours, "floor": bare}
        # The lighter load is no target. It shows what is left of the wait without the queue.
        found = {
            rate: await alternate(rigs, lambda it, rate=rate: it.steady(10, rate), 3)
            for rate in (100, 200)
        }
    for rate, samples in found.items():
        for name, it in samples.items():
            figures = f"p50 {it.p50_ms:.1f} ms, p99 {it.p99_ms:.1f} ms, CPU {it.cpu_ms:.2f} ms"
            yield f"4,000 connected, {rate} moves/s: {name}", figures
    ratio = found[200]["product"].p99_ms / found[200]["floor"].p99_ms
    yield "p99 against the floor's, at 200 moves/s", *at_most(ratio, 10, "x")


async def growth():
    async with AsyncExitStack() as stack:
        rigs = {
            name: await stack.enter_async_context(rig(product, kinds.StreamTable, count))
            for name, count in {"usual": 50, "tables": 500, "rounds": 50}.items()
        }
        for name, running in rigs.items():
            while not running.tables[0].seats[0].over:
                await running.tables[0].move()
            count = 20_000 if name == "rounds" else 2000
            await asyncio.to_thread(_store_rounds, running.server.database, count)
        found = await alternate(rigs, lambda it: it.saturate(SECONDS))
    usual = found["usual"].cpu_ms
    yield "CPU per move, 500 tables against 50", *at_most(found["tables"].cpu_ms / usual, 1.25, "x")
    yield (
        "CPU per move, 20,000 stored rounds against 2,000",
        *at_most(found["rounds"].cpu_ms / usual, 1.25, "x"),
    )


def _store_rounds(path, count):
    """Copy one real round, with its log and results, under new ids."""
    with closing(sqlite3.connect(path, timeout=30)) as database:
        round_id, table_id, number = database.execute(
            "SELECT id, table_id, number FROM rounds"
        ).fetchone()
        copies = [
            (
                "rounds (id, table_id, number, ended_at, summary)"
                " SELECT ?2, ?1, number, ended_at, summary FROM rounds WHERE id = ?3",
                [round_id],
            ),
            (
                "results (round_id, seat, player_id, ended_at, mode, ranked, seats, won, points)"
                " SELECT ?2, seat, ?1, ended_at, mode, ranked, seats, won, points"
                " FROM results WHERE round_id = ?3",
                [round_id],
            ),
            (
                "log SELECT ?1, version, round, events FROM log WHERE table_id = ?3 AND round = ?4",
                [table_id, number],
            ),
        ]
        for _ in range(count // 200):
            ids = [(secrets.token_hex(8), secrets.token_hex(10)) for _ in range(200)]
            with database:
                for statement, source in copies:
                    database.executemany(f"INSERT INTO {statement}", [(*it, *source) for it in ids])
            time.sleep(0.05)  # The server's own writes need a turn at the lock.


async def crowd():
    async with rig(product, kinds.StreamTable) as running:
        await running.saturate(2)
        before = running.memory()
        await running.seat(kinds.StreamTable, 2450)
        await running.saturate(25)
        served = sum(table.version > 5 for table in running.tables) * 4
        after = running.memory()
        yield "Memory per connected player", *at_most((after - before) / 9800 / KIB, 64, " KiB")
        yield "Memory of the process, 10,000 connected", *at_most(after / KIB**2, 640, " MiB")
        yield "Connected players who were sent a move", f"{served:,}", "10,000", served == 10_000

        began = time.perf_counter()
        await asyncio.to_thread(running.server.stop)
        stopped = time.perf_counter() - began
        for seat in (seat for table in running.tables for seat in table.seats):
            seat.version = 0
        running.server.start(wait=False)
        async with asyncio.timeout(180):
            await asyncio.gather(*(table.reaches(1) for table in running.tables))
        back = time.perf_counter() - began
        yield "SIGTERM to exit, 10,000 connected", *at_most(stopped, 3, " s")
        yield "SIGTERM to all 10,000 having a frame again", *at_most(back, 40, " s")
    async with rig(floor) as bare:
        began = time.perf_counter()
        await bare.seat(kinds.FloorTable, 2500)
        yield "The floor taking on 10,000 streams", f"{time.perf_counter() - began:.1f} s"


async def pauses(minutes=3):
    """A full collection would stop every game, and so would hold up a file that is asked for."""
    waits = []

    async def probe(running):
        while True:
            began = time.perf_counter()
            async with running.http.get(f"{running.server.url}/robots.txt") as reply:
                await reply.read()
            waits.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.02)

    async with rig(product, kinds.StreamTable, 1000) as running:
        await running.saturate(WARM_UP_SECONDS)
        probing = asyncio.create_task(probe(running))
        end = time.perf_counter() + 60 * minutes
        while time.perf_counter() < end:
            await _play_and_churn(running, 2)
        probing.cancel()
    yield "4,000 connected: p99 of the pauses", f"{quantiles(waits, n=100)[-1]:.0f} ms"
    yield "4,000 connected: the longest pause", *at_most(max(waits), 250, " ms")


async def _play_and_churn(running, count):
    """For a second, at 100 moves a second, while `count` tables close and as many open."""
    old, running.tables = running.tables[:count], running.tables[count:]
    churn = [running.seat(kinds.StreamTable, count), *(it.leave() for it in old)]
    await asyncio.gather(running.steady(1, 100), *churn)


async def soak(minutes=10):
    """200 tables play on, while 10 close and 10 new ones open every second."""
    sizes, opened = [], 0
    async with rig(product, kinds.StreamTable, 200) as running:
        for _ in range(minutes * 6):
            end = time.perf_counter() + 10
            while time.perf_counter() < end:
                await _play_and_churn(running, 10)
                opened += 10
            sizes.append(running.memory() / KIB**2)
    plotted["soak"] = sizes
    marks = ", ".join(f"{sizes[minute * 6 - 1]:.0f}" for minute in range(1, minutes + 1))
    yield f"Soak, {opened:,} tables opened and closed: MiB each minute", marks
    yield (
        "Soak: growth over the last three minutes",
        *at_most(100 * (sizes[-1] / sizes[-19] - 1), 2, "%"),
    )


PARTS = {
    it.__name__: it
    for it in (
        *(cpu, polling, nginx, processes, pauses, crowd, careless, soak),
        *(workarounds, profile, latency, growth),
    )
}
