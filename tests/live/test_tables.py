"""The path of a command in one process: stored before shown, and deadlines fired as they fall."""

import asyncio
from contextlib import contextmanager

import pytest
from sqlalchemy import select

from tests.support.tables import REDS, ask, gather
from uno.engine.position import fold
from uno.storage import schema, tables
from uno.storage.database import UnavailableError
from uno.table.commands import Say


@contextmanager
def held_at_the_commit(database):
    """Gives two events: one set when a write arrives, and one that lets it through."""
    arrived, allowed, write = asyncio.Event(), asyncio.Event(), database.write

    async def held(work, **_):
        arrived.set()
        await allowed.wait()
        return await write(work)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "write", held)
        yield arrived, allowed


async def stored(process, code):
    head = await tables.head(process.database, code)
    return await tables.load(process.database, head.id)


async def test_a_move_is_neither_answered_nor_shown_until_it_is_stored(process):
    code, ann, bo = await gather(process, hands=[REDS, REDS])
    room, before = await process.service.tables.find(code), await process.table(code)
    async with bo.stream(code) as stream:
        await stream.frame()
        with held_at_the_commit(process.database) as (arrived, allowed):
            move = asyncio.create_task(ann.act(code, action="play", card="red-1"))
            await arrived.wait()
            assert (await bo.page(code)).soup.select_one("#discard i")["data-card"] == "red-5"
            assert (move.done(), room.table) == (False, before)
            allowed.set()
            frame = await stream.frame()
        assert int(frame.headers["id"]) == (await stored(process, code)).version
        assert frame.soup.select_one("#discard i")["data-card"] == "red-1"
        assert (await move).status == 204


async def test_a_client_that_hangs_up_in_mid_commit_still_wakes_the_others(process):
    code, _, bo = await gather(process, hands=[REDS, REDS])
    room = await process.service.tables.find(code)
    said = Say(room.table.members[0].player, 0)
    async with bo.stream(code) as stream:
        await stream.frame()
        with held_at_the_commit(process.database) as (arrived, allowed):
            post = asyncio.create_task(process.service.tables.submit(room, said))
            await arrived.wait()
            post.cancel()
            await asyncio.wait([post])
            allowed.set()
            await process.service.tasks.finished()
        assert room.table == await stored(process, code)
        assert len(room.table.chat) == 1
        assert "Nice one!" in (await stream.frame()).words


async def test_a_move_that_could_not_be_stored_did_not_happen_and_can_be_sent_again(process):
    async def fail(_, **__):
        raise UnavailableError("disk full")

    code, ann, _ = await gather(process, hands=[REDS, REDS])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process.database, "write", fail)
        assert (await ann.act(code, action="play", card="red-1")).status == 503
    assert (await ann.page(code)).hand() == REDS.split()
    assert (await ann.act(code, action="play", card="red-1")).status == 204


async def test_commands_sent_together_are_all_kept_each_under_its_own_version(process):
    code, *_ = await gather(process, 3)
    room = await process.service.tables.find(code)
    first = room.table.version + 1
    said = [Say(it.player, phrase) for it in room.table.members for phrase in range(4)]
    after = await asyncio.gather(*(process.service.tables.submit(room, it) for it in said))
    assert [it.version for it in after] == list(range(first, first + 12))
    assert len((await stored(process, code)).chat) == 12


async def test_a_bot_moves_by_one_alarm_set_for_its_stored_deadline(process, clock):
    sam = process.browser()
    code = await sam.quick()
    await process.arrange(code, [REDS, REDS])
    await sam.act(code, action="play", card="red-1")
    (alarm,) = clock.alarms
    assert alarm.when == (await process.database.row(select(schema.tables))).due_at
    alarm.cancel()
    clock.time = alarm.when
    alarm.callback()
    await process.service.tasks.finished()
    assert (await stored(process, code)).round.position.turn == 0
    assert clock.alarms == []


async def test_a_new_process_moves_the_bots_of_a_table_that_nobody_has_opened(start, clock):
    old = await start()
    code = await old.browser().quick()
    await old.arrange(code, [REDS, REDS], turn=1)
    await old.stop()
    new = await start()
    await clock.advance(6)
    assert [len(it) for it in (await stored(new, code)).round.position.hands] == [7, 6]


@pytest.mark.parametrize("mode", ["normal", "no_mercy", "flip"])
async def test_the_stored_log_of_a_round_of_bots_and_timeouts_folds_to_its_end(start, clock, mode):
    process = await start(bot_delay_seconds=0)
    code, ann = await gather(process, 1, mode=mode, turn_seconds=15)
    await ask(ann, code, "bots")
    await ask(ann, code, "start")
    while (await process.table(code)).running:
        await ann.page(code)
        await clock.advance(16, beat=4)
    table = await stored(process, code)
    moves = await tables.round_log(process.database, table.id, 1)
    assert fold(event for move in moves for event in move) == table.round.position
    assert (clock.alarms, sum(it.wins for it in table.members)) == ([], 1)
