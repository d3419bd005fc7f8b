"""Kill the server at random moments under load, then hold its log against what players were told.

    python -m bench.crash [--kills 100] [--tables 20] [--database sqlite] [--database postgresql]

Each table has two people and a bot. A person sends a move again until it is answered. On
PostgreSQL, every tenth kill takes the database down too.
"""

import asyncio
import itertools
import re
import tempfile
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random

import click
import httpx

from e2e.support.server import Server, wait_for
from tests.support.browser import HTMX, Reply
from tests.support.postgres import Postgres
from uno.engine import events as ev
from uno.engine.position import fold
from uno.engine.rules import Mode
from uno.storage import tables as stored
from uno.storage.database import Database
from uno.table.model import Status

PATIENCE_SECONDS = 300
_FORM = re.compile(r"<form\b.*?</form>", re.DOTALL)


@dataclass
class Run:
    url: str
    rng: Random
    over: bool = False
    counts: Counter = field(default_factory=Counter)
    told: dict = field(default_factory=dict)
    """By table code and name, the moves that a person knows to have been made."""


async def ask(http, method, path, **options):
    """The answer, and whether an earlier try may have got through."""
    unsure = False
    while True:
        try:
            reply = await http.request(method, path, **options)
            if reply.status_code != 503:
                assert reply.status_code < 500, f"{path} answered {reply.status_code}"
                return reply, unsure
            unsure = True
        except httpx.TransportError as error:
            unsure |= not isinstance(error, httpx.ConnectError)
        await asyncio.sleep(0.2)


def offered_moves(frame):
    # Parsing the whole frame would cost more than the server spends on it.
    forms = "".join(it for it in _FORM.findall(frame) if 'name="prompt"' in it)
    return Reply(200, {}, forms).buttons() if forms else []


async def play(run, http, code, name):
    made = run.told[code, name] = []
    version = -1
    while True:
        reply, _ = await ask(http, "GET", f"/t/{code}/poll?after={version}")
        assert reply.status_code == 200, f"table {code} is stuck: {reply.status_code}"
        assert int(reply.headers["X-Version"]) > version
        version = int(reply.headers["X-Version"])
        if 'data-status="over"' in reply.text:
            return
        if not (moves := offered_moves(reply.text)):
            continue
        move = run.rng.choice([it for it in moves if "card" in it] or moves)
        reply, unsure = await ask(http, "POST", f"/t/{code}/actions", data=move, headers=HTMX)
        assert reply.status_code in (204, 409), reply.text
        run.counts["moves that were sent again"] += unsure
        if reply.status_code == 204:
            run.counts["acknowledged moves"] += 1
        elif unsure:
            run.counts["moves that were sent again and had been applied"] += 1
        else:
            continue
        made.append(move.get("card", move["action"]))


async def keep_playing(run, mode):
    def client():
        return httpx.AsyncClient(base_url=run.url, trust_env=False, verify=False, timeout=60)

    async with client() as ann, client() as bob:
        while not run.over:
            table = {"name": "Ann", "mode": mode, "turn_seconds": 0}
            reply, _ = await ask(ann, "POST", "/tables", data=table)
            path = reply.headers["Location"]
            code = path.removeprefix("/t/")
            await ask(bob, "GET", path)
            await ask(bob, "POST", "/join", data={"name": "Bob", "code": code})
            await ask(ann, "POST", f"{path}/bots")
            await ask(ann, "POST", f"{path}/start")
            await asyncio.gather(play(run, ann, code, "Ann"), play(run, bob, code, "Bob"))
            run.counts["finished rounds"] += 1


async def keep_killing(run, server, postgres, kills):
    for number in range(kills):
        # Now and then it is not even given time to start.
        if number % 7 != 6:
            await asyncio.to_thread(wait_for, server.is_healthy, "the server", PATIENCE_SECONDS)
        await asyncio.sleep(run.rng.uniform(0.2, 1.5))
        if postgres and number % 10 == 1:
            await asyncio.to_thread(postgres.stop, crash=True)
            await asyncio.to_thread(postgres.start)
            run.counts["database crashes"] += 1
        server.kill()
        server.start(wait=False)
        run.counts["kills"] += 1
    run.over = True


def logged_moves(log, seat):
    turn = None
    for events in log:
        match events[0]:
            case ev.Dealt() | ev.Caught():
                pass
            case _ if turn != seat:
                pass
            case ev.Played(card=card):
                yield card.face.name
            case first:
                yield {ev.Passed: "pass", ev.Spun: "roulette"}.get(type(first), "draw")
        turn = next((it.seat for it in reversed(events) if isinstance(it, ev.TurnBegan)), turn)


async def audit(run, address):
    database = Database(address)
    try:
        for (code, name), made in run.told.items():
            table = await stored.load(database, (await stored.head(database, code)).id)
            log = await stored.round_log(database, table.id, 1)
            assert (table.status, table.round_number) == (Status.OVER, 1), f"{code} did not finish"
            assert fold(itertools.chain(*log)) == table.round.position, f"{code} left its log"
            seat = [it.name for it in table.lineup].index(name)
            logged = list(logged_moves(log, seat))
            assert logged == made, f"{name} at {code} made {made}, but the log has {logged}"
    finally:
        await database.close()


async def crash_run(server, postgres, kills, tables):
    run = Run(server.url, Random())
    modes = itertools.islice(itertools.cycle(Mode), tables)
    async with asyncio.timeout(None) as patience, asyncio.TaskGroup() as group:
        for mode in modes:
            group.create_task(keep_playing(run, mode.value))
        await keep_killing(run, server, postgres, kills)
        patience.reschedule(asyncio.get_running_loop().time() + PATIENCE_SECONDS)
    await audit(run, server.settings["DATABASE_URL"])
    unexpected = [it for it in server.errors() if "is unavailable" not in it]
    assert not unexpected, unexpected
    return run.counts


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--kills", type=click.IntRange(1), default=100)
@click.option("--tables", type=click.IntRange(1, 200), default=20)
@click.option("--database", "kinds", type=click.Choice(["sqlite", "postgresql"]), multiple=True)
def main(kills, tables, kinds):
    for kind in kinds or ("sqlite", "postgresql"):
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            postgres = stack.enter_context(Postgres(durable=True)) if kind != "sqlite" else None
            address = postgres.new_database() if postgres else f"sqlite:///{folder}/uno.db"
            server = stack.enter_context(Server(folder, DATABASE_URL=address, RATE_LIMITS=False))
            counts = asyncio.run(crash_run(server, postgres, kills, tables))
        print(f"{kind}: no move was lost or applied twice, and every round finished")
        for name, count in sorted(counts.items()):
            print(f"{count:>9,}  {name}", flush=True)


if __name__ == "__main__":
    main()
