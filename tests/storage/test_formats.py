"""A database from each format still opens and plays on. scripts/format_fixture.py makes them."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import select

from tests.web.browser import HTMX
from uno.engine.history import Kind, Note
from uno.engine.position import fold
from uno.engine.rules import Mode
from uno.storage import codec
from uno.storage.schema import tables
from uno.storage.tables import round_log

FOLDER = Path(__file__).with_name("formats")
PASSWORD = "correct horse battery"


async def play(process, code, people, moves=2000):
    """`people` hold the first seats, in order. Gives the table after `moves`, or at the end."""
    rng = Random(0)
    for _ in range(moves):
        if not (table := await process.table(code)).running:
            break
        if (seat := table.round.position.turn) >= len(people):
            await process.clock.advance(0.01)
            continue
        offered = [it for it in (await people[seat].page(code)).buttons() if "prompt" in it]
        move = rng.choice([it for it in offered if "card" in it] or offered)
        assert (await people[seat].post(f"/t/{code}/actions", HTMX, **move)).status == 204
    return await process.table(code)


@pytest.fixture(params=range(1, codec.FORMAT + 1))
def number(request):
    return request.param


@pytest.fixture
def database_url(number, tmp_path):
    return f"sqlite:///{shutil.copy(FOLDER / f'{number}.db', tmp_path)}"


async def test_accounts_sign_in_and_each_round_plays_on(number, start, clock):
    noted = json.loads((FOLDER / f"{number}.json").read_text())
    clock.time += 3600
    process = await start(bot_delay_seconds=0, rate_limits=False)
    people = {name: process.browser() for name in ("Ann", "Bob")}
    for name, person in people.items():
        assert (await person.post("/login", username=name, password=PASSWORD)).status == 303
        assert name in (await person.get("/leaderboard")).soup.tbody.text
    assert (await people["Ann"].get(f"/r/{noted['replay']}")).status == 200

    modes = set()
    for code, hands in noted["hands"].items():
        for name, person in people.items():
            assert sorted((await person.page(code)).hand()) == hands[name]
        table = await play(process, code, list(people.values()))
        assert not table.running
        log = await round_log(process.database, table.id, table.round_number)
        assert fold(event for move in log for event in move) == table.round.position
        modes.add(table.options.mode)
    assert modes == set(Mode)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


@pytest.mark.parametrize("number", [codec.FORMAT])
async def test_no_stored_field_is_dropped_without_a_new_format(process):
    rows = await process.database.rows(select(tables))
    assert rows
    for row in rows:
        again = codec.encode_table(codec.decode_table(row.snapshot, row.format))
        assert set(leaves(json.loads(row.snapshot))) <= set(leaves(json.loads(again)))


def test_a_named_tuple_can_gain_a_last_field_in_either_build():
    older, newer = [7, "passed", 1], [7, "passed", 1, None, [], 0, None, "new"]
    for stored in (older, newer):
        assert codec.converter.structure(stored, Note) == Note(7, Kind.PASSED, 1)
