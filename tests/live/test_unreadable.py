"""A table that this build cannot wholly read is left as it is, for a build that can."""

import json

import pytest
from sqlalchemy import select, update

from tests.support.accounts import PASSWORD, account
from tests.support.browser import HTMX
from tests.support.tables import REDS, gather, status
from uno.live import service
from uno.storage.formats import FORMAT
from uno.storage.schema import attendance, log, tables
from uno.table import view


def edited(edit):
    def columns(row):
        snapshot = json.loads(row.snapshot)
        edit(snapshot)
        return {"snapshot": json.dumps(snapshot)}

    return columns


CAUSES = {
    "newer format": lambda _: {"format": FORMAT + 1},
    "house rule": edited(lambda it: it["options"]["house_rules"].append("from_the_future")),
    "card": edited(lambda it: it["round"]["position"].update(draw_pile="gold-1")),
    "phase": edited(lambda it: it["round"]["phase"].update({"is": "Bidding"})),
    "field": edited(lambda it: it.update(pace="fast")),
    "null field": edited(lambda it: it.update(club=None)),
    "member's field": edited(lambda it: it["members"][1].update(avatar=3)),
    "position's field": edited(lambda it: it["round"]["position"].update(teams=[])),
    "phase's field": edited(lambda it: it["round"]["phase"].update(by=1)),
    "note's last field": edited(lambda it: it["round"]["recent"][0].append(1)),
    "value that would be rounded": edited(lambda it: it["members"][0].update(score=1.5)),
    "another row's": edited(lambda it: it.update(version=it["version"] + 1)),
    "empty": lambda _: {"snapshot": "", "listing": "{"},
    "odd": lambda _: {"snapshot": '{"id": 3}'},
    "deep": lambda _: {"snapshot": "[" * 100_000},
}


async def row_of(process, code):
    return await process.database.row(select(tables).where(tables.c.code == code))


async def stored(process, code):
    row = await row_of(process, code)
    leases = select(attendance).where(attendance.c.table_id == row.id).order_by(attendance.c.id)
    return row, await process.database.rows(leases)


async def spoil(process, code, cause):
    """Returns the statement that undoes it, as the return of the newer build would."""
    row, this = await row_of(process, code), update(tables).where(tables.c.code == code)
    await process.database.execute(this.values(CAUSES[cause](row)))
    return this.values(format=row.format, snapshot=row.snapshot, listing=row.listing)


def errors(caplog):
    return [(it.message, it.code) for it in caplog.records if it.levelname == "ERROR"]


@pytest.mark.parametrize("cause", CAUSES)
async def test_it_answers_503_is_logged_once_and_plays_on_afterwards(start, clock, caplog, cause):
    newer = await start()
    code, ann, _ = await gather(newer, hands=[REDS, REDS], turn_seconds=15)
    other = await newer.browser().quick()
    good = await newer.arrange(other, [REDS, REDS], turn=1)
    undo = await spoil(newer, code, cause)
    await newer.stop()
    older = await start()
    ann, before = ann.on(older), await stored(older, code)

    for _ in range(2):
        await clock.advance(40)
        replies = [await ann.get(f"/t/{code}{it}") for it in ("", "/events", "/poll")]
        replies += [await ann.post(f"/t/{code}/{it}", HTMX) for it in ("leave", "pause")]
        replies += [await older.browser().post("/join", code=code)]
        for reply in replies:
            assert (reply.status, reply.headers["Retry-After"]) == (503, "2")
            assert "Nothing is lost" in reply.words
        assert (await ann.get("/")).status == 200

    assert await stored(older, code) == before
    assert errors(caplog) == [("cannot read a table", code)]
    assert (await older.table(other)).version > good.version
    await older.database.execute(undo)
    assert (await ann.act(code, action="play", card="red-1")).status == 204


async def test_the_log_names_the_field_and_never_its_value(start, caplog):
    first = await start()
    code, ann, _ = await gather(first)
    await spoil(first, code, "house rule")
    await ann.on(await start()).page(code)
    assert [it.error for it in caplog.records] == ["ValueError @ $.options.house_rules[0]"]


async def test_a_bug_in_the_build_itself_closes_nothing(start, clock, caplog, monkeypatch):
    first = await start()
    code, ann, _ = await gather(first, hands=[REDS, REDS], turn_seconds=15)
    await first.stop()
    with monkeypatch.context() as patch:
        patch.setattr(view, "_timer", lambda table: table.clokc)
        faulty = await start()
        before = await stored(faulty, code)
        await clock.advance(40)
        assert (await ann.on(faulty).page(code)).status == 503
        assert await stored(faulty, code) == before
        await faulty.stop()
    assert errors(caplog) == [("cannot read a table", code)]
    assert (await ann.on(await start()).page(code)).hand() == REDS.split()


async def test_a_process_that_holds_a_table_lets_go_once_a_newer_build_writes_it(start, clock):
    older, newer = await start(), await start()
    code, ann, bo = await gather(older, hands=[REDS, REDS])
    async with bo.stream(code) as stream:
        await stream.frame()
        await ann.on(newer).act(code, action="play", card="red-1")
        await spoil(newer, code, "field")
        before = await row_of(older, code)
        assert (await bo.post(f"/t/{code}/chat", HTMX, phrase=0)).status == 503
        assert await stream.news() is None
    assert await row_of(older, code) == before


async def test_a_long_rollback_costs_nobody_a_turn_or_a_place(start, clock):
    first = await start()
    playing, *_ = await gather(first, hands=[REDS, REDS], turn_seconds=15)
    waiting, ann, _ = await gather(first)
    before = await first.table(playing)
    undo = [await spoil(first, code, "newer format") for code in (playing, waiting)]
    await first.stop()
    process = await start()
    await clock.advance(15 * 60, beat=4)

    await process.database.execute(*undo)
    await clock.advance(10)

    table = await process.table(playing)
    assert (table.round, [it.timeouts for it in table.members]) == (before.round, [0, 0])
    assert len((await process.table(waiting)).members) == 2
    assert await status(ann.on(process), waiting) == "lobby"


async def test_unreadable_tables_do_not_keep_the_sweep_from_the_others(start, clock, monkeypatch):
    monkeypatch.setattr(service, "_PER_SWEEP", 2)
    first, codes = await start(), []
    for _ in range(6):
        codes.append(await first.browser().quick())
        good = await first.arrange(codes[-1], [REDS, REDS], turn=1)
        clock.time += 0.7
    for code in codes[:-1]:
        await spoil(first, code, "field")
    await first.stop()
    second = await start()
    await clock.advance(8)
    assert (await row_of(second, good.code)).version > good.version


async def test_a_guest_can_sign_in_meanwhile_and_still_has_the_seat(start):
    first = await start()
    await account(first, "Alice")
    code, ann, _ = await gather(first, hands=[REDS, "blue-1"])
    undo = await spoil(first, code, "field")
    await first.stop()
    ann = ann.on(second := await start())
    assert (await ann.post("/login", username="Alice", password=PASSWORD)).status == 303
    await second.database.execute(undo)
    assert (await ann.page(code)).hand() == REDS.split()
    assert (await second.table(code)).members[0].name == "Alice"


async def test_an_account_is_not_half_deleted_while_one_of_its_tables_cannot_be_read(start):
    first = await start()
    alice = await account(first, "Alice")
    codes = [await alice.host() for _ in range(3)]
    await spoil(first, codes[1], "field")
    await first.stop()
    alice = alice.on(await start())
    assert (await alice.post("/account/delete", password=PASSWORD)).status == 503
    assert [(await alice.page(code)).status for code in codes] == [200, 503, 200]


async def test_a_replay_with_an_unknown_event_answers_503(process):
    code, ann, _ = await gather(process, hands=["red-1", REDS])
    await ann.act(code, action="play", card="red-1")
    await process.database.execute(update(log).values(events='[{"is": "Bid"}]'))
    assert (await ann.get(f"/r/{(await process.table(code)).round_id}")).status == 503
