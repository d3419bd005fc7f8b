"""Each of the operator's acts as a command, beside a running server."""

import asyncio
import logging

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from tests.support.accounts import account, sign_in
from tests.support.operators import player_at, store_report
from tests.support.tables import REDS, gather
from uno.cli import main
from uno.storage import schema


@pytest.fixture
def uno(tmp_path, monkeypatch, database_url, clock):
    """Runs a command on the test's clock, and gives what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("uno.live.clock.Clock.now", lambda _: clock.now())

    async def run(line, status=0, typed=None):
        env = {"DATABASE_URL": database_url}
        result = await asyncio.to_thread(CliRunner().invoke, main, line, typed, env, False)
        assert result.exit_code == status, result.output
        return result.output

    return run


async def test_an_operator_is_granted_and_revoked(uno, process):
    alice = await account(process)
    assert "no account named 'Bob'" in await uno("grant-operator Bob", 1)
    await uno("grant-operator alice")
    assert (await alice.get("/admin")).status == 200
    assert await uno("list-operators") == "'Alice'\n"
    await uno("revoke-operator Alice")
    assert (await alice.get("/admin")).status == 403
    assert "not an operator" in await uno("revoke-operator Alice", 1)


async def test_each_act_reaches_a_running_server_and_its_log(uno, process, clock, caplog):
    caplog.set_level(logging.INFO, "uno")
    code, ann, *_ = await gather(process, 3, hands=[REDS] * 3, title="Rude")
    await store_report(process, code, "Bo", ["Hm"])
    beat = await process.database.rows(select(schema.heartbeat))
    lines = [
        f"rename-table {code} Friday",
        "rename-player cy Kind",
        "ban Bo --reason Insults --hours 2",
        "close-report r1",
        "add-word grault",
        "remove-word grault",
        "post-notice 'Back soon' --minutes 5",
    ]
    clock.time += 1
    for line in lines:
        await uno(line)
    assert await process.database.rows(select(schema.heartbeat)) == beat
    assert "'Bo'  from 2027-01-15 08:00 UTC until 2027-01-15 10:00 UTC" in await uno("list-bans")
    await clock.advance(2)
    words = (await ann.page(code)).words
    assert [it for it in ("Friday", "Kind", "Back soon") if it not in words] == []
    assert [it.name for it in (await process.table(code)).people] == ["Ann", "Kind"]

    lines += ["unban Bo", "clear-notice", f"close-table {code}"]
    for line in lines[-3:]:
        await uno(line)
    await clock.advance(2)
    deeds = [it.split()[0].replace("player", "guest") for it in lines]
    assert [it.deed for it in caplog.records if it.message == "an operator acted"] == deeds
    assert [it.split()[4] for it in (await uno("list-log")).splitlines()] == deeds[::-1]


async def test_a_command_while_no_server_runs_costs_nobody_their_turn(uno, start, clock):
    first = await start()
    code, *_ = await gather(first, hands=[REDS, REDS], turn_seconds=30)
    before = await first.table(code)
    await first.stop()
    clock.time += 50
    await uno(f"rename-table {code} Friday")
    clock.time += 50
    second = await start()
    await clock.advance(20)
    assert (await second.table(code)).round == before.round


async def test_renaming_an_account_asks_first(uno, process):
    await account(process)
    assert "will have to sign in as 'Kind'" in await uno("rename-player Alice Kind", 1, "n\n")
    assert (await sign_in(process.browser())).status == 303
    await uno("rename-player Alice Kind --yes")
    assert (await sign_in(process.browser(), "Kind")).status == 303


async def test_a_name_that_several_players_have_is_not_guessed_at(uno, process):
    codes = [(await gather(process, 1))[0] for _ in range(2)]
    ids = [await player_at(process, it, "Ann") for it in codes]
    said = await uno("ban Ann --reason Spam", 1)
    assert all(it in said for it in ids)
    await uno(f"ban {ids[0]} --reason Spam")
    assert [it.split()[0] for it in (await uno("list-players")).splitlines()] == [ids[1]]


async def test_lists_cannot_send_codes_to_the_terminal(uno, process):
    code, *_ = await gather(process, title="Friday")
    await store_report(process, code, "Bo", ["\x1b[2J\x9b\u202eone\ntwo"])
    said = await uno("list-reports")
    assert said.splitlines()[-1] == r"  > '\x1b[2J\x9b\u202eone\ntwo'"
    assert f"{code}  'Friday'  normal, public, lobby" in await uno("list-tables")
