"""Put a running server's table into a chosen position, by writing to its database."""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from random import Random

from tests.support import positions
from tests.support.process import arranged
from uno.engine.rules import Mode, rules_for
from uno.storage import codec
from uno.table import clock, rounds
from uno.table.deadlines import due_at
from uno.table.model import Step

_OPEN = "code = ? AND closed_at IS NULL"


def stored(server, code):
    with closing(sqlite3.connect(server.database, timeout=10)) as database:
        return _read(database, code)


def rewrite(server, code, change):
    """The server notices at its next page load, or within a couple of seconds."""
    with closing(sqlite3.connect(server.database, timeout=10)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        old = _read(database, code)
        table = replace(change(old), version=old.version + 1, updated_at=time.time())
        database.execute(
            f"UPDATE tables SET version = ?, due_at = ?, snapshot = ? WHERE {_OPEN}",
            (table.version, due_at(table), codec.encode_table(table), code),
        )
    return table


def arrange(server, code, hands, bot_delay=3600, **details):
    """Replace the round. Bots then wait `bot_delay` before their first move."""
    step = Step(time.time(), Random(0), bot_delay)
    return rewrite(server, code, lambda table: arranged(table, hands, step, **details))


def act(server, code, *moves):
    """Make moves, such as "B red-3", for any seat. Bots then stay still."""

    def change(table):
        step = Step(time.time(), Random(0), 3600)
        for move in moves:
            letter, words = move.split(maxsplit=1)
            seat, action = positions.LETTERS.index(letter), positions.action(words)
            table = rounds.move_in_person(table, seat, action, step)
        # Whether a bot reacts is chance, which would make one run's page differ from another's.
        return replace(table, reactions=(), clock=clock.clock_for(table, step))

    return rewrite(server, code, change)


def dealt(mode, sizes, seed=1):
    """Hands of the given sizes from a shuffled deck, as text for `arrange`."""
    cards = rules_for(Mode(mode)).deck.shuffled(Random(seed)) * 2
    names = ("/".join(face.name for face in card if face) for card in cards)
    return [" ".join(next(names) for _ in range(size)) for size in sizes]


def rename_all(server, code, names):
    def change(table):
        members = tuple(replace(it, name=n) for it, n in zip(table.members, names, strict=False))
        lineup = tuple(replace(it, name=n) for it, n in zip(table.lineup, names, strict=False))
        return replace(table, members=members, lineup=lineup)

    rewrite(server, code, change)


def with_people(table):
    """The bots become people, so that a wide screen docks the chat."""
    members = tuple(
        replace(it, level=None, player=it.player or f"guest-{it.id}") for it in table.members
    )
    return replace(table, members=members)


def _read(database, code):
    row = database.execute(f"SELECT snapshot, format FROM tables WHERE {_OPEN}", (code,)).fetchone()
    return codec.decode_table(*row)
