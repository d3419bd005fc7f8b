"""The `uno` command: simulating rounds, closing and reopening tables, and bad arguments."""

import asyncio
import json

import pytest
from click.testing import CliRunner
from sqlalchemy import delete, select, update

from tests.support.tables import REDS, ask, gather, status
from uno.cli import main
from uno.storage import schema, tables


@pytest.fixture
def uno(tmp_path, monkeypatch, database_url):
    monkeypatch.chdir(tmp_path)
    return lambda line, **env: CliRunner().invoke(
        main, line, env={"DATABASE_URL": database_url} | env, catch_exceptions=False
    )


def test_simulate_prints_one_json_object_that_its_seed_decides(uno):
    line = "simulate --mode no_mercy --players 3 --rounds 10 --json --seed"
    result = uno(f"{line} 0")
    summary = json.loads(result.output)
    assert {"rounds", "mean_turns", "mean_points", "mean_knockouts", "wins"} <= summary.keys()
    assert (summary["rounds"], len(summary["wins"]), sum(summary["wins"])) == (10, 3, 10)
    assert summary["mean_knockouts"] > 0
    assert uno(f"{line} 0").output == result.output != uno(f"{line} 1").output


def test_a_name_typed_in_another_encoding_gets_a_message(uno):
    result = uno(["reset-password", "Ren\udce9"])  # Latin-1's é, as Python reads it.
    assert (result.exit_code, "not UTF-8" in result.output) == (2, True)


def test_simulate_prints_a_table_with_a_row_for_each_named_bot(uno):
    result = uno("simulate --mode No-Mercy --bots 'Normal, random' --rounds 4 --seed 1")
    rows = [line.split() for line in result.stdout.splitlines()[-2:]]
    assert [row[:2] for row in rows] == [["1", "normal"], ["2", "random"]]
    assert sum(int(row[2]) for row in rows) == 4


@pytest.mark.parametrize("rule", ["partners", "open_partners"])
def test_simulate_credits_a_win_to_both_partners(uno, rule):
    summary = json.loads(uno(f"simulate --players 6 --rule {rule} --rounds 9 --json").output)
    assert (summary["rounds"], sum(summary["wins"])) == (9, 18)
    assert summary["wins"][:3] == summary["wins"][3:]


@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [
        ("--players 5 --rule partners", "--rule"),
        ("--mode poker", "--mode"),
        ("--players 1", "--players"),
        ("--players 11", "--players"),
        ("--rounds 0", "--rounds"),
        ("--seed x", "--seed"),
        ("--bots genius,normal", "--bots"),
        ("--bots normal", "--bots"),
        ("--bots ''", "--bots"),
        ("--players 3 --bots normal,normal", "--bots"),
        ("--rule cheating", "--rule"),
        ("--mode flip --rule seven_zero", "--rule"),
    ],
)
def test_simulate_names_the_argument_at_fault(uno, arguments, culprit):
    result = uno(f"simulate --json {arguments}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert culprit in result.stderr.splitlines()[-1]


@pytest.mark.parametrize("line", ["", "serve", "close-table ABC"])
def test_a_bad_setting_stops_start_up_with_one_line(uno, line):
    result = uno(line, BOT_DELAY_SECONDS="soon")
    (said,) = result.output.splitlines()
    assert (result.exit_code, "BOT_DELAY_SECONDS" in said) == (1, True)


async def test_close_table_empties_one_running_table_and_leaves_the_heartbeat(uno, process, clock):
    code, ann, _ = await gather(process, deal=True, title="Rude")
    other, bo = await gather(process, 1)
    clock.time += 1
    beat = await process.database.rows(select(schema.heartbeat))
    async with ann.stream(code) as stream:
        await stream.frame()
        result = await asyncio.to_thread(uno, f"close-table http://localhost/t/{code.lower()}")
        assert (result.exit_code, result.output) == (0, f"Closed table {code}.\n")
        assert await process.database.rows(select(schema.heartbeat)) == beat
        await clock.advance(2)
        assert (await stream.frame()).headers["event"] == "gone"
    assert (await ann.page(code)).status == 410
    assert "Rude" not in (await ann.get("/")).words
    assert await status(bo, other) == "lobby"
    assert (await asyncio.to_thread(uno, f"close-table {code}")).exit_code == 1


async def test_close_table_wins_a_race_with_a_move(uno, process, monkeypatch):
    code, ann = await gather(process, 1)
    stale = [await process.table(code)]
    await ask(ann, code, "bots")
    load = tables.load

    async def load_stale_first(*arguments):
        return stale.pop() if stale else await load(*arguments)

    monkeypatch.setattr(tables, "load", load_stale_first)
    assert (await asyncio.to_thread(uno, f"close-table {code}")).exit_code == 0
    assert (stale, (await ann.page(code)).status) == ([], 410)


def test_close_table_says_when_there_is_no_such_table_or_database(uno, tmp_path, monkeypatch):
    monkeypatch.setattr("uno.storage.migrate._TRIES", 1)
    assert uno("close-table NOPE").output == "Error: There is no open table with that code.\n"
    (tmp_path / "junk.db").write_text("not a database " * 100)
    result = uno("close-table NOPE", DATABASE_URL="sqlite:///junk.db")
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)


@pytest.mark.parametrize("spoilt", [{"snapshot": "{"}, {"format": 99}])
async def test_close_table_needs_no_readable_snapshot(uno, process, clock, spoilt):
    code, ann, _ = await gather(process, deal=True, title="Rude")
    async with ann.stream(code) as stream:
        await stream.frame()
        await process.database.execute(update(schema.tables).values(spoilt))
        result = await asyncio.to_thread(uno, f"close-table {code}")
        assert (result.exit_code, result.output) == (0, f"Closed table {code}.\n")
        await clock.advance(2)
        assert (await stream.frame()).headers["event"] == "gone"
    assert "has closed" in (await ann.page(code)).words
    assert "Rude" not in (await ann.get("/")).words
    assert await process.database.rows(select(schema.attendance)) == []
    assert (
        await asyncio.to_thread(uno, "reopen-tables")
    ).output == "No table has been set aside.\n"


async def set_aside(process, code, **spoilt):
    """What the first release does to a table that it cannot read."""
    table, columns = await process.table(code), schema.tables.c
    marks = {"damaged": True, "closed_at": process.clock.now(), "due_at": None, "listing": None}
    await process.database.execute(
        update(schema.tables)
        .where(columns.id == table.id)
        .values(version=columns.version + 1, **marks, **spoilt),
        delete(schema.attendance).where(schema.attendance.c.table_id == table.id),
    )
    return table


async def test_reopen_tables_brings_a_round_back_with_its_time(uno, start, clock, monkeypatch):
    monkeypatch.setattr("uno.cli.reopening.time.time", clock.now)
    first = await start()
    code, ann, _ = await gather(first, hands=[REDS, REDS], turn_seconds=30, title="Friday")
    before = await set_aside(first, code)
    await first.stop()
    clock.time += 3600
    ann = ann.on(process := await start())

    dry = await asyncio.to_thread(uno, "reopen-tables --dry-run")
    assert dry.output == f"Would reopen table {code}.\n"
    assert (await ann.page(code)).status == 410
    assert (await asyncio.to_thread(uno, "reopen-tables")).output == f"Reopened table {code}.\n"

    await clock.advance(25)
    table = await process.table(code)
    assert (table.round, table.members) == (before.round, before.members)
    home = (await ann.get("/")).soup
    assert "Back to your table" in home.text
    assert "Friday" in home.select_one("#open-tables").text
    assert (await ann.act(code, action="play", card="red-1")).status == 204


async def test_reopen_tables_takes_codes_and_leaves_what_it_cannot_read(uno, process):
    codes = [(await gather(process))[0] for _ in range(3)]
    await set_aside(process, codes[0], snapshot="{")
    for code in codes[1:]:
        await set_aside(process, code)

    mistyped = await asyncio.to_thread(uno, f"reopen-tables {codes[1]} NOPE")
    assert (mistyped.exit_code, "'NOPE'" in mistyped.output) == (1, True)
    named = await asyncio.to_thread(uno, f"reopen-tables {codes[0]}, {codes[1].lower()}")
    assert f"Left table {codes[0]}, which this build cannot read" in named.output
    assert [(await process.browser().page(code)).status for code in codes] == [410, 200, 410]


async def test_a_reopened_table_whose_code_was_taken_gets_another(uno, process):
    code, ann, _ = await gather(process, hands=[REDS, REDS], code="friday", password="pw")
    await set_aside(process, code)
    _, stranger = await gather(process, 1, code="friday", password="other")
    said = (await asyncio.to_thread(uno, "reopen-tables")).output
    assert (await ann.page(said.split()[4].rstrip(","))).hand() == REDS.split()
    assert await status(stranger, code) == "lobby"


def test_reopen_tables_does_not_take_a_mistyped_path_for_an_empty_database(uno, tmp_path):
    result = uno("reopen-tables", DATABASE_URL="sqlite:///typo.db")
    assert (result.exit_code, "no database" in result.output) == (1, True)
    assert not (tmp_path / "typo.db").exists()
