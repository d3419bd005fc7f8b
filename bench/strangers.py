"""Send a crowd to Play now on two PostgreSQL processes, and audit where they were seated.

    python -m bench.strangers [--people 200] [--seconds 10]

Each opens the home page, taps a mode, follows the redirect, and polls until they hold cards. Every
request goes to either process, and every fifth person taps twice.
"""

import asyncio
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from random import Random
from statistics import median
from typing import NamedTuple

import click
import httpx

from e2e.support.server import Server
from tests.support.postgres import Postgres
from uno.engine.rules import Mode
from uno.table.dealer import SEATS

PROMISED_SECONDS = 20


class Seated(NamedTuple):
    mode: Mode
    tables: set[str]
    answered_in: float
    dealt_in: float


async def stranger(number, urls, arrives_in):
    rng = Random(number)
    mode = rng.choice(list(Mode))
    await asyncio.sleep(arrives_in)
    async with httpx.AsyncClient(trust_env=False, timeout=60, verify=False) as http:
        await http.get(rng.choice(urls))
        began, fields = time.monotonic(), {"name": f"Stranger {number}", "mode": mode}
        targets = urls if number % 5 == 0 else [rng.choice(urls)]
        replies = await asyncio.gather(*(http.post(f"{it}/play", data=fields) for it in targets))
        answered_in = time.monotonic() - began
        assert {it.status_code for it in replies} == {303}, [it.status_code for it in replies]
        tables = {it.headers["Location"] for it in replies}
        reply, version = await http.get(rng.choice(urls) + min(tables)), -1
        while 'id="my-seat"' not in reply.text:
            reply = await http.get(f"{rng.choice(urls)}{min(tables)}/poll?after={version}")
            assert reply.is_success, reply.status_code
            version = reply.headers.get("X-Version", version)
        return Seated(mode, tables, answered_in, time.monotonic() - began)


async def crowd(urls, people, seconds):
    rng = Random(0)
    return await asyncio.gather(
        *(stranger(it, urls, rng.uniform(0, seconds)) for it in range(people))
    )


def audit(everyone):
    assert all(len(it.tables) == 1 for it in everyone), "someone was seated twice"
    sizes = defaultdict(lambda: defaultdict(int))
    for it in everyone:
        sizes[it.mode][min(it.tables)] += 1
    for mode, tables in sizes.items():
        short = [size for size in tables.values() if size != SEATS]
        click.echo(f"{mode}: {len(tables)} tables; with bots: {short or 'none'}")
        assert len(short) <= 1, "people were left apart who could have played together"
    for name, times in (
        ("Given a table", [it.answered_in for it in everyone]),
        ("Holding cards", [it.dealt_in for it in everyone]),
    ):
        click.echo(f"{name}: median {median(times):.2f} s, longest {max(times):.2f} s")
    assert max(it.dealt_in for it in everyone) <= PROMISED_SECONDS


@click.command()
@click.option("--people", default=200, show_default=True)
@click.option("--seconds", default=10.0, show_default=True, help="Within which they all arrive.")
def main(people, seconds):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(Postgres()).new_database()
        servers = [
            stack.enter_context(Server(folder, DATABASE_URL=url, BOT_DELAY_SECONDS=1))
            for _ in range(2)
        ]
        audit(asyncio.run(crowd([it.url for it in servers], people, seconds)))
        assert [line for it in servers for line in it.errors()] == []


if __name__ == "__main__":
    main()
