"""Play a club's tournament on two PostgreSQL processes that are killed at random, and audit it.

    python -m bench.tournament [--entrants 200] [--kills 20] [--heats 3]

Each entrant does what its page would, and sends every request to either process. The standings are
then worked out afresh from the tables' logs, and held against the pages and the players' records.
"""

import asyncio
import html
import itertools
import re
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass, field
from random import Random

import click
import httpx
from sqlalchemy import func, select

from bench.crash import PATIENCE_SECONDS, offered_moves
from e2e.support.server import Server, wait_for
from tests.support.browser import HTMX, Reply
from tests.support.postgres import Postgres
from uno.engine.events import Won
from uno.engine.position import fold
from uno.storage import schema
from uno.storage import tables as stored
from uno.storage.database import Database

_POLLED = re.compile(r'hx-get="([^"]+/now[^"]*)"')
_EVERY = re.compile(r'hx-trigger="every (\d)s"')
_MY_TABLE = re.compile(r'id="my-table"[^>]*href="([^"]+)"')
_OVER = 'data-status="over"'
_THINKING_SECONDS = (0.1, 0.5)


@dataclass
class Run:
    servers: list
    rng: Random = field(default_factory=Random)
    counts: Counter = field(default_factory=Counter)
    over: bool = False


async def ask(run, http, method, path, **options):
    """Try one process or the other until one of them answers."""
    while True:
        try:
            reply = await http.request(method, run.rng.choice(run.servers).url + path, **options)
            if reply.status_code != 503:
                assert reply.status_code < 500, f"{path} answered {reply.status_code}"
                return reply
        except httpx.TransportError:
            pass
        run.counts["requests that were sent again"] += 1
        await asyncio.sleep(0.2)


async def take_part(run, http, path):
    polled = None
    while True:
        reply = await ask(run, http, "GET", polled or path, headers=HTMX if polled else {})
        assert reply.is_success, reply.status_code
        if _OVER in reply.text:
            run.over = True
            return
        link = _MY_TABLE.search(reply.text)
        if table := reply.headers.get("HX-Redirect") or (link and link[1]):
            await play(run, http, table)
            polled = None
        else:
            polled = (found := _POLLED.search(reply.text)) and html.unescape(found[1])
            await asyncio.sleep(int(every[1]) if (every := _EVERY.search(reply.text)) else 0)


async def play(run, http, table):
    version = -1
    while True:
        reply = await ask(run, http, "GET", f"{table}/poll?after={version}")
        if reply.status_code == 410 or _OVER in reply.text:
            return
        assert reply.is_success, f"{table} answered {reply.status_code}"
        version = reply.headers.get("X-Version", version)
        if moves := offered_moves(reply.text):
            await asyncio.sleep(run.rng.uniform(*_THINKING_SECONDS))
            move = run.rng.choice([it for it in moves if "card" in it] or moves)
            reply = await ask(run, http, "POST", f"{table}/actions", data=move, headers=HTMX)
            assert reply.status_code in (204, 409), reply.text
            run.counts["acknowledged moves"] += reply.status_code == 204


async def keep_killing(run, kills, seconds_apart):
    for number in range(1, kills + 1):
        await asyncio.sleep(run.rng.uniform(0.2, 2 * seconds_apart))
        assert not run.over, "the tournament ended before the last kill: lower --seconds-apart"
        # Every fifth takes the other process down too, which makes it an outage.
        victims = run.servers if number % 5 == 0 else [run.rng.choice(run.servers)]
        for server in victims:
            server.kill()
            server.start(wait=False)
        run.counts["kills"] += 1
        run.counts["kills of both processes at once"] += len(victims) - 1
        for server in victims:
            await asyncio.to_thread(wait_for, server.is_healthy, "the server", PATIENCE_SECONDS)


async def from_the_logs(database):
    """By name: tournament points, wins, rounds and card points. Then the champion and the count."""
    earned, wins, played, scored = Counter(), Counter(), Counter(), Counter()
    seated, finals = Counter(), []
    ids = [row.id for row in await database.rows(select(schema.tables.c.id))]
    for table_id in ids:
        table = await stored.load(database, table_id)
        log = list(itertools.chain(*await stored.round_log(database, table_id, 1)))
        (won,) = [it for it in log if isinstance(it, Won)]
        at, names = fold(log), [it.name for it in table.lineup]
        assert (table.round_number, at) == (1, table.round.position), f"{table.code} left its log"
        held = [table.round.rules.deck.points(card.face for card in it) for it in at.hands]
        if table.schedule.final or not table.schedule.out_of_time:
            held[won.seat] = -1
        for name, own in zip(names, held, strict=True):
            beaten = sum(it > own for it in held) + (held.count(own) - 1) / 2
            earned[name] += 0 if table.schedule.final else 24 * beaten / (len(names) - 1)
            wins[name] += own == min(held)
            scored[name] += won.points * (own == min(held))
            played[name] += 1
            seated[table.schedule.heat, name] += 1
        finals += [names[won.seat]] * table.schedule.final
    assert set(seated.values()) == {1}, "someone was at two tables in one heat"
    (champion,) = finals
    return earned, wins, played, scored, champion, len(ids)


def shown(reply):
    rows = Reply(200, {}, reply.text).soup.select("#standings [data-name]")
    return {it["data-name"]: (int(it["data-points"]), int(it["data-wins"])) for it in rows}


async def audit(run, http, path, names, heats):
    database = Database(run.servers[0].settings["DATABASE_URL"])
    try:
        earned, wins, played, scored, champion, rounds = await from_the_logs(database)
        assert Counter(played[it] for it in names) == Counter({heats: len(names) - 4, heats + 1: 4})
        standings = shown(await ask(run, http, "GET", path))
        assert standings == {it: (earned[it], wins[it]) for it in names}
        assert next(iter(standings)) == champion
        club = shown(await ask(run, http, "GET", "/c/office"))
        assert club == {"Organiser": (0, 0)} | {it: (scored[it], wins[it]) for it in names}
        everything = schema.records.c.mode == "all"
        for query, expected in (
            (select(schema.clubs.c.rounds), rounds),
            (select(func.count()).select_from(schema.rounds), rounds),
            (select(func.count()).select_from(schema.club_results), played.total()),
            (select(func.sum(schema.records.c.rounds)).where(everything), played.total()),
        ):
            assert (await database.row(query))[0] == expected, query
        run.counts["rounds, each counted once"] = rounds
    finally:
        await database.close()


async def hold(run, entrants, kills, heats, seconds_apart):
    async with AsyncExitStack() as stack:
        clients = [
            httpx.AsyncClient(trust_env=False, verify=False, timeout=60)
            for _ in range(entrants + 1)
        ]
        organiser, *others = [await stack.enter_async_context(it) for it in clients]
        account = {"username": "Organiser", "password": "a long enough password"}
        await ask(run, organiser, "POST", "/signup", data=account)
        await ask(run, organiser, "POST", "/clubs", data={"title": "Office"})
        terms = {"club": "office", "heats": heats}
        path = (await ask(run, organiser, "POST", "/tournaments", data=terms)).headers["Location"]
        names = [f"Entrant {number}" for number in range(entrants)]

        async def enter(http, name):
            await ask(run, http, "GET", path)
            reply = await ask(run, http, "POST", f"{path}/join", data={"name": name})
            assert reply.status_code == 303, reply.status_code

        began = time.monotonic()
        await asyncio.gather(*map(enter, others, names))
        run.counts["seconds for all to enter at once"] = round(time.monotonic() - began)
        began = time.monotonic()
        assert (await ask(run, organiser, "POST", f"{path}/start")).status_code == 303
        run.counts["milliseconds to deal the first heat"] = round(1000 * (time.monotonic() - began))
        async with asyncio.timeout((heats + 1) * 10 * 60), asyncio.TaskGroup() as group:
            for http in others:
                group.create_task(take_part(run, http, path))
            await keep_killing(run, kills, seconds_apart)
        run.counts["seconds from the start to the podium"] = round(time.monotonic() - began)
        await audit(run, organiser, path, names, heats)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--entrants", type=click.IntRange(4, 200), default=200)
@click.option("--kills", type=click.IntRange(0), default=20)
@click.option("--heats", type=click.IntRange(1, 10), default=3)
@click.option(
    "--seconds-apart", type=click.FloatRange(0.1), default=5, help="Of kills, on average."
)
def main(entrants, kills, heats, seconds_apart):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        address = stack.enter_context(Postgres(durable=True)).new_database()
        run = Run([stack.enter_context(Server(folder, DATABASE_URL=address)) for _ in range(2)])
        asyncio.run(hold(run, entrants, kills, heats, seconds_apart))
        errors = [it for server in run.servers for it in server.errors()]
        assert [it for it in errors if "is unavailable" not in it] == []
    print(f"{entrants} entrants finished, and the standings agree with the tables' logs")
    for name, count in sorted(run.counts.items()):
        print(f"{count:>9,}  {name}", flush=True)


if __name__ == "__main__":
    main()
