"""Changes that wait together share a commit, and none suffers for another's fault."""

import asyncio
from random import Random

import pytest
from sqlalchemy import event, select

from uno.bots.policy import Level
from uno.engine.rules import Mode
from uno.storage import tables as stored
from uno.storage.saving import Change, ConflictError, Saver
from uno.storage.schema import attendance, log
from uno.table.apply import apply, open_table
from uno.table.commands import AddBot, Join, Start
from uno.table.model import Options, Person, Step, Table


def opening(number, code=None):
    step = Step(0, Random(number))
    blank = Table(f"table{number}", code or f"CODE{number}", Options(Mode.NORMAL))
    return Change(None, open_table(blank, Person("host", "Host"), step), step)


def change(table, command):
    step = Step(1, Random(0))
    return Change(table, apply(table, command, step), step)


async def save_together(database, changes):
    saver = Saver(database)
    return await asyncio.gather(*map(saver.save, changes), return_exceptions=True)


@pytest.fixture
async def waiting(database):
    opened = [opening(number) for number in range(7)]
    ready = [change(it.after, AddBot("host", Level.NORMAL)) for it in opened]
    for changes in (opened, ready):
        assert not any(await save_together(database, changes))
    return [it.after for it in ready]


async def test_waiting_changes_share_one_commit(database, waiting):
    commits = []
    event.listen(database.engine.sync_engine, "commit", commits.append)
    deals = [change(table, Start("host")) for table in waiting]
    assert not any(await save_together(database, deals))
    assert len(commits) == 1
    for deal in deals:
        assert await stored.load(database, deal.after.id) == deal.after
        assert await stored.round_log(database, deal.after.id, 1) == [deal.step.events]


@pytest.mark.parametrize("stale", [{0}, {3}, {6}, {1, 2, 5}])
async def test_a_version_conflict_fails_that_move_alone(database, waiting, stale):
    rivals = {it: change(waiting[it], Join(Person("rival", "Rival"))) for it in stale}
    assert not any(await save_together(database, rivals.values()))
    deals = [change(table, Start("host")) for table in waiting]

    errors = await save_together(database, deals)

    logged = [row.table_id for row in await database.rows(select(log))]
    for place, (deal, error) in enumerate(zip(deals, errors, strict=True)):
        assert type(error) is (ConflictError if place in stale else type(None))
        assert await stored.load(database, deal.after.id) == rivals.get(place, deal).after
        assert logged.count(deal.after.id) == (place not in stale)


async def test_of_two_tables_that_want_one_code_the_first_gets_it(database):
    errors = await save_together(database, [opening(0, "SAME"), opening(1, "SAME"), opening(2)])
    assert [type(it) for it in errors] == [type(None), ConflictError, type(None)]
    assert {row.table_id for row in await database.rows(select(attendance))} == {"table0", "table2"}


async def test_a_value_that_the_database_rejects_fails_that_move_alone(database, waiting):
    # PostgreSQL stores no NUL in text, and neither database stores half of a character.
    for odd in ("\ud800", "\0")[: 1 if database.is_sqlite else 2]:
        good = opening(f"good{ord(odd)}")
        bad, fine = await save_together(
            database, [change(waiting[0], Join(Person(odd, "Odd"))), good]
        )
        assert bad is not None
        assert fine is None
        assert await stored.load(database, waiting[0].id) == waiting[0]
