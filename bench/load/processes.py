"""The part about several processes on one PostgreSQL, each on a port of its own."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from copy import copy
from random import shuffle
from statistics import median

import psutil

from bench.load import tables as kinds
from bench.load.comparing import SECONDS, alternate, at_most
from bench.load.rig import IN_FLIGHT, Rig, product, rig
from tests.support.postgres import Postgres

_COUNTS = (2, 8)


class Group(Rig):
    """Every process gets as many tables, and as many moves at once, as one alone would."""

    def __init__(self, rigs, spread):
        super().__init__(rigs[0].server, rigs[0].http)
        self.servers = [it.server for it in rigs]
        self.in_flight = IN_FLIGHT * len(rigs)
        self._spread = spread

    async def seat_everyone(self):
        urls = [it.url for it in self.servers]
        for number, url in enumerate(urls):
            onward = urls[number:] + urls[:number] if self._spread else [url]
            await self.seat(_tables_on(onward), IN_FLIGHT, url=url)
        shuffle(self.tables)  # They play in this order, which must not favour one process.

    async def close(self):
        await asyncio.gather(*(table.close() for table in self.tables))


def _tables_on(urls):
    class Table(kinds.StreamTable):
        def url_for(self, seat):
            return urls[self.seats.index(seat) % len(urls)]

    return Table


async def processes():
    shapes = {"1 process": (1, False)}
    shapes |= {f"{count} processes, a table on one": (count, False) for count in _COUNTS}
    shapes |= {f"{count} processes, a table spread": (count, True) for count in _COUNTS}
    in_postgresql = defaultdict(list)
    with Postgres(durable=True, connections=200) as postgres:

        async def load(group):
            before = _cpu_of(postgres.pid)
            sample = await group.saturate(SECONDS * 2)
            in_postgresql[group].append(1000 * (_cpu_of(postgres.pid) - before) / sample.moves)
            return sample

        async with AsyncExitStack() as stack:
            groups = {}
            for name, (count, spread) in shapes.items():
                url = postgres.new_database()
                rigs = [
                    await stack.enter_async_context(rig(product, DATABASE_URL=url))
                    for _ in range(count)
                ]
                group = groups[name] = Group(rigs, spread)
                stack.push_async_callback(group.close)
                await group.seat_everyone()
                await group.saturate(SECONDS * count)
            for count in _COUNTS:
                name = f"{count} processes, a table on one"
                sharing = groups[f"{name}, with one process's load between them"] = copy(
                    groups[name]
                )
                sharing.in_flight = IN_FLIGHT
            found = await alternate(groups, load, 3)
    for name, it in found.items():
        database = median(in_postgresql[groups[name]])
        yield f"CPU per move: {name}", f"{it.spread()}, and {database:.2f} ms in PostgreSQL"
    alone = found.pop("1 process").cpu_ms
    for name, it in found.items():
        ratio = it.cpu_ms / alone
        verdict = (f"{ratio:.2f}x",) if "spread" in name else at_most(ratio, 1.3, "x")
        yield f"Against one process: {name}", *verdict


def _cpu_of(pid):
    parent = psutil.Process(pid)
    return sum(sum(it.cpu_times()[:4]) for it in [parent, *parent.children()])
