"""Print how much skill matters on chosen daily deals, and what choosing costs.

`python -m bench.daily`
"""

import asyncio
import time
from collections.abc import Generator
from math import sqrt
from random import Random
from statistics import mean, median, quantiles, stdev

import click

from uno.bots.policy import Policy
from uno.daily.choosing import CARELESS, EXPERT, SENSIBLE, trial
from uno.daily.deals import Deal, mode_of
from uno.engine.rules import Mode
from uno.engine.shuffling import SEED_BYTES
from uno.live.clock import Clock
from uno.live.daily import choose
from uno.live.pacing import Pacer

PLAYERS = {"hard": EXPERT, "medium": SENSIBLE, "careless": CARELESS}


def outcome(moves: Generator[None, None, bool]) -> bool:
    try:
        while True:
            next(moves)
    except StopIteration as end:
        return bool(end.value)


def win_rate(mode: Mode, seed: str, policy: Policy, runs: int, luck: Random) -> float:
    return mean(outcome(trial(mode, seed, policy, luck)) for _ in range(runs))


def describe(mode: Mode, seeds: list[str], runs: int, luck: Random) -> str:
    """The luck is fresh: none of these runs had a part in the choice."""
    rates = {
        name: [win_rate(mode, seed, policy, runs, luck) for seed in seeds]
        for name, policy in PLAYERS.items()
    }
    gaps = [100 * (a - b) for a, b in zip(rates["hard"], rates["careless"], strict=True)]
    margin = 1.96 * stdev(gaps) / sqrt(len(gaps))
    wins = ", ".join(f"{name} {mean(it):.0%}" for name, it in rates.items())
    return f"{wins}; gap {mean(gaps):.0f} ± {margin:.0f} points, least {min(gaps):.0f}"


async def choose_deals(day: int, count: int, rng: Random) -> list[Deal]:
    """As a server does it, while another task notes how long the event loop is kept from it."""
    clock, deals, waits, costs, holds = Clock(), [], [], [], []

    async def watch() -> None:
        # By the processor's clock, so that other programs on the machine do not count.
        while True:
            before = time.process_time()
            await asyncio.sleep(0.001)
            if (held := time.process_time() - before) > 0.0005:
                holds.append(1000 * held)

    watching = asyncio.create_task(watch())
    for _ in range(count):
        began, used = time.monotonic(), time.process_time()
        deals.append(await choose(day, rng, clock, Pacer(clock)))
        waits.append(time.monotonic() - began)
        costs.append(time.process_time() - used)
    watching.cancel()
    print(f"  wait: median {median(waits):.2f} s, longest {max(waits):.2f} s")
    print(f"  CPU: median {median(costs):.2f} s, most {max(costs):.2f} s")
    print(f"  a timer is held up: median {median(holds):.1f} ms,", end=" ")
    print(f"99th percentile {quantiles(holds, n=100)[-1]:.1f} ms")
    return deals


@click.command()
@click.option("--deals", default=30, help="Of each mode, chosen and unchosen.")
@click.option("--runs", default=10, help="Of each deal, by each kind of player.")
@click.option("--seed", default=1)
def main(deals: int, runs: int, seed: int) -> None:
    rng = Random(seed)
    for day in range(1, len(Mode) + 1):
        mode = mode_of(day)
        print(mode.value)
        chosen = asyncio.run(choose_deals(day, deals, rng))
        unchosen = [rng.randbytes(SEED_BYTES).hex() for _ in range(deals)]
        print(f"  par: median {median(it.par.turns for it in chosen):.0f} turns")
        print(f"  unchosen: {describe(mode, unchosen, runs, rng)}")
        print(f"  chosen:   {describe(mode, [it.seed for it in chosen], runs, rng)}")


if __name__ == "__main__":
    main()
