"""The parts about what stands between a player and the server: forced polling, and nginx."""

from contextlib import AsyncExitStack

from bench.load import tables as kinds
from bench.load.comparing import SECONDS, alternate, at_most
from bench.load.rig import IN_FLIGHT, product, rig
from e2e.support.nginx import nginx as shipped_nginx

_POLLERS = 2000
_SECONDS_A_MOVE = 5
"""At a table of people. It gives 2,000 players 100 moves a second."""


async def polling():
    async with (
        rig(product, kinds.StreamTable) as streaming,
        rig(product, kinds.PollingTable) as asking,
    ):
        rigs = {"streams": streaming, "polls": asking}
        found = await alternate(rigs, lambda it: it.saturate(SECONDS))
    for name, it in found.items():
        yield f"At saturation, by {name}", f"{it.spread()}, {it.bytes_per_seat:,.0f} bytes a seat"
    streams, polls = found.values()
    yield "CPU per move, polls against streams", *at_most(polls.cpu_ms / streams.cpu_ms, 2, "x")
    size = polls.bytes_per_seat / streams.bytes_per_seat
    yield "Bytes per move, polls against streams", *at_most(size, 1.5, "x")

    tables = _POLLERS // 4
    async with rig(product, kinds.PollingTable, tables) as crowd:
        rate = tables / _SECONDS_A_MOVE
        (it,) = (await alternate({"": crowd}, lambda it: it.steady(20, rate), 3)).values()
    waits = f"p50 {it.spread('p50_ms', 0)}, p99 {it.spread('p99_ms', 0)}"
    yield f"{_POLLERS:,} pollers at {it.rate:.0f} moves/s", waits, "p99 under 1 s", it.p99_ms < 1000


async def nginx():
    async with AsyncExitStack() as stack:
        direct = await stack.enter_async_context(rig(product, kinds.StreamTable))
        proxied = await stack.enter_async_context(rig(product, TRUSTED_PROXIES=1))
        url = stack.enter_context(shipped_nginx(proxied.server))
        await proxied.seat(kinds.StreamTable, IN_FLIGHT, url=url)
        rigs = {"direct": direct, "through nginx": proxied}
        loads = {
            "at 100 moves/s": await alternate(rigs, lambda it: it.steady(SECONDS, 100)),
            "at saturation": await alternate(rigs, lambda it: it.saturate(SECONDS)),
        }
    for load, found in loads.items():
        for name, it in found.items():
            yield f"Median from post to frame {load}, {name}", it.spread("p50_ms", 1)
        ratio = found["through nginx"].p50_ms / found["direct"].p50_ms
        yield f"Through nginx against direct, {load}", *at_most(ratio, 1.5, "x")
