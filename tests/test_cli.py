"""The `uno` command: simulating rounds, closing a table, and refusing bad arguments."""

import asyncio
import json

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from tests.web.tables import ask, gather, status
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


def test_simulate_prints_a_table_with_a_row_for_each_named_bot(uno):
    result = uno("simulate --mode No-Mercy --bots 'Normal, random' --rounds 4 --seed 1")
    rows = [line.split() for line in result.stdout.splitlines()[-2:]]
    assert [row[:2] for row in rows] == [["1", "normal"], ["2", "random"]]
    assert sum(int(row[2]) for row in rows) == 4


@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [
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
