"""Print what a review costs, and how long it holds the event loop: `python -m bench.review`."""

import asyncio
import gc
import tempfile
import time
from collections.abc import Sequence
from statistics import median, quantiles
from typing import NamedTuple

import click
from sqlalchemy import update

from tests.support.logged_rounds import Logged, logged
from uno.engine.rules import Mode
from uno.live.clock import Clock
from uno.live.pacing import Pacer
from uno.live.reviews import Reviews
from uno.live.tasks import Tasks
from uno.storage import schema
from uno.storage.database import Database
from uno.storage.migrate import migrate
from uno.storage.people.records import ended_round


class Cost(NamedTuple):
    moves: int
    cpu: float
    """In milliseconds, in every thread, from reading the log to storing the review."""
    hold: float
    """The most milliseconds of CPU in one turn of the event loop."""


async def longest_hold(work: asyncio.Task[object]) -> float:
    """The most CPU that the loop spends between two turns of a task that never sleeps."""
    longest = 0.0
    while not work.done():
        began = time.thread_time()
        await asyncio.sleep(0)
        longest = max(longest, time.thread_time() - began)
    await work
    return longest


async def measure(database: Database, name: str, played: Logged) -> Cost:
    await database.execute(*played.inserts(name, time.time()))
    ended = await ended_round(database, name)
    assert ended is not None
    reviews = Reviews(database, Pacer(Clock()), Tasks())
    began = time.process_time()
    await reviews.of(ended)
    cpu = time.process_time() - began
    # Again for the hold, since watching for it takes CPU of its own.
    await database.execute(
        update(schema.rounds).where(schema.rounds.c.id == name).values(review=None)
    )
    hold = await longest_hold(asyncio.create_task(reviews.of(ended)))
    return Cost(len(played.moves) - 1, 1000 * cpu, 1000 * hold)


def row(mode: str, seats: int, costs: Sequence[Cost]) -> str:
    cpu, holds = [it.cpu for it in costs], [it.hold for it in costs]
    high = quantiles(cpu, n=20)[-1] if len(cpu) > 1 else cpu[0]
    moves = median(it.moves for it in costs)
    figures = (
        f"{moves:,.0f} | {median(cpu):.0f} | {high:.0f} | {median(holds):.1f} | {max(holds):.1f}"
    )
    return f"| {mode} | {seats} | {figures} |"


async def run(folder: str, rounds: int) -> None:
    database = Database(f"sqlite:///{folder}/uno.db")
    await migrate(database)
    await measure(database, "first", logged())  # This one loads the model.
    gc.freeze()  # As the server does, or a full collection would go through every module.
    print("| Mode | Seats | Moves | CPU, median | CPU, 95th | Hold, median | Hold, worst |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for mode in Mode:
        for seats in (2, 4, 10):
            costs = []
            for seed in range(rounds):
                played = logged(mode, seats, seed=seed, people=seats)
                costs.append(await measure(database, f"{mode}{seats}x{seed}", played))
            print(row(mode, seats, costs), flush=True)
    played = logged("normal", 10, people=10, lasts=5000)
    print(row("normal, dragged out", 10, [await measure(database, "long", played)]))
    await database.close()


@click.command()
@click.option("--rounds", default=40, show_default=True, help="For each row.")
def main(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(folder, rounds))


if __name__ == "__main__":
    main()
