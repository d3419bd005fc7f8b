"""Shorthand for tests of the operator's page and commands."""

import json

from sqlalchemy import insert

from tests.support.accounts import account
from uno.live.operating.operator import Operator
from uno.storage import schema
from uno.storage.people import accounts


async def operator(process, username="Olga"):
    """A browser that is signed in to an operator's account."""
    browser = await account(process, username)
    (found,) = await accounts.named(process.database, username)
    await Operator(process.service, None).grant(found.player)
    return browser


async def do(browser, act, /, **fields):
    reply = await browser.post(f"/admin/{act}", **fields)
    assert reply.status == 303, reply.words
    return reply


async def player_at(process, code, name):
    return next(it.player for it in (await process.table(code)).people if it.name == name)


async def store_report(process, code, name, lines, report_id="r1"):
    """From the table's host, about the member with this name."""
    table = await process.table(code)
    row = insert(schema.reports).values(
        id=report_id,
        at=process.clock.now(),
        reporter_id=table.people[0].player,
        target_id=await player_at(process, code, name),
        target_name=name,
        table_id=table.id,
        code=code,
        title=table.options.title,
        reason="chat",
        remark="Every round",
        lines=json.dumps(lines),
    )
    await process.database.execute(row)
