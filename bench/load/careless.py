"""Each careless client against ordinary play, on a server with its default limits."""

import asyncio
import json
import sqlite3
import sys
import time
from contextlib import closing, suppress
from functools import cache
from os import environ
from random import Random
from statistics import median

from argon2 import PasswordHasher

from bench.load.careless_clients import ACCOUNTS, CLIENTS, PASSWORD, REPLAY
from bench.load.rig import ROOT, rig
from bench.load.tables import StreamTable
from e2e.support.server import Server
from uno.engine.actions import Play, TurnAction
from uno.engine.deal import deal
from uno.engine.legal import legal_actions
from uno.engine.play import apply
from uno.engine.rules import Mode, rules_for
from uno.storage import codec
from uno.table.results import RoundSummary

MOVES_A_SECOND = int(environ.get("RATE", "100"))
SECONDS = 10
REPLAY_MOVES = 5000


async def careless():
    """`ONLY=home` runs just the clients with that word in their name, and `RATE` sets the play."""
    long_round()  # Now, so that working it out does not stall the tables.
    for number, name in enumerate(CLIENTS):
        if environ.get("ONLY", "") not in name:
            continue
        # A server each, so that no client's tables or counts are left for the next.
        async with rig(Server, StreamTable, BOT_DELAY_SECONDS=None) as running:
            seed(running.server.database)
            await running.saturate(3)
            before = await running.steady(SECONDS, MOVES_A_SECOND)
            during, health, answers = await beside(running, number)
            assert not running.server.errors(), running.server.errors()[:3]
        met = during <= 2 * before.p50_ms and health < 1
        got = ", ".join(f"{what}: {count:,}" for what, count in sorted(answers.items()))
        value = f"{before.p50_ms:.0f} ms, then {during:.0f} ms; /healthz {health:.2f} s; {got}"
        yield name, value, "twice; 1 s", met


async def beside(running, number):
    """The others' median, the slowest health check, and what the client was answered.

    A client that takes a while to arrive is measured both then and after, and the worse counts.
    """
    command = ("-m", "bench.load.careless_clients", str(number), str(running.server.port))
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    client = await asyncio.create_subprocess_exec(sys.executable, *command, cwd=ROOT, **pipes)
    checks, arriving = [], []
    checking = asyncio.create_task(check_health(running.server.port, checks))
    ready = asyncio.create_task(client.stdout.readline())
    while not ready.done():
        arriving.append((await running.steady(2, MOVES_A_SECOND)).p50_ms)
    during = await running.steady(SECONDS, MOVES_A_SECOND)
    checking.cancel()
    with suppress(asyncio.CancelledError):
        await checking
    answers, _ = await client.communicate(b"")
    worse = max(during.p50_ms, median(arriving[1:] or [0]))
    return worse, max(checks), json.loads(answers)


async def check_health(port, seconds):
    """On a new connection each time, as a host's checks come."""
    while True:
        began = time.perf_counter()
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(b"GET /healthz HTTP/1.1\r\nHost: uno\r\nConnection: close\r\n\r\n")
            assert b" 200 " in await reader.read()
            writer.close()
        finally:
            seconds.append(time.perf_counter() - began)
        await asyncio.sleep(0.2)


def seed(path):
    """Accounts, which a default server lets only five of sign up, and one very long round."""
    hashed = PasswordHasher(parallelism=1).hash(PASSWORD)
    names = [(f"user{it}",) * 3 for it in range(ACCOUNTS)]
    summary = codec.dumps(RoundSummary(Mode.NORMAL, (), tuple("ABCD"), ()))
    with closing(sqlite3.connect(path, timeout=10)) as database, database:
        columns = "id, name, name_key, created_at, password_hash"
        database.executemany(
            f"INSERT INTO players ({columns}) VALUES (?, ?, ?, 0, '{hashed}')", names
        )
        database.execute(
            "INSERT INTO rounds (id, table_id, number, ended_at, summary) VALUES (?, 't', 1, ?, ?)",
            (REPLAY, time.time(), summary),
        )
        database.executemany("INSERT INTO log VALUES ('t', ?, 1, ?)", enumerate(long_round()))


@cache
def long_round():
    """Its players draw rather than go down to one card, so it never ends."""
    rng = Random(0)
    state, events = deal(rules_for(Mode.NORMAL), 4, 0, rng)
    moves = [codec.encode_events(events)]
    while len(moves) < REPLAY_MOVES:
        seat = state.position.turn
        legal = [it for it in legal_actions(state, seat) if isinstance(it, TurnAction)]
        playing = len(state.position.hands[seat]) > 2
        wanted = [it for it in legal if isinstance(it, Play) == playing]
        state, events = apply(state, seat, rng.choice(wanted or legal), rng)
        moves.append(codec.encode_events(events))
    return moves
