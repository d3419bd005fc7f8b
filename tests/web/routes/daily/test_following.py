"""Entries and streaks go where their player goes."""

from sqlalchemy import select

from tests.support.accounts import PASSWORD, account, sign_in, sign_up
from tests.support.daily import enter, finish, go_to, play, texts
from uno.storage import schema


async def test_a_guest_who_signs_up_in_mid_round_keeps_the_entry(process):
    sam = process.browser()
    code = await enter(sam)
    await sign_up(sam)
    assert await enter(sam) == code
    await finish(process, sam, code)
    assert await texts(sam, ".result h2, #streak h2") == ["Won in 1 turn", "1 day in a row"]


async def test_signing_in_mid_round_joins_both_streaks_and_deleting_leaves_nothing(process, clock):
    alice, guest = await account(process), process.browser()
    for browser in (alice, guest):
        await play(process, browser)
        go_to(clock, 12, days=1)
    code = await enter(guest)
    await sign_in(guest)
    assert await enter(alice) == code
    await finish(process, guest, code)
    assert await texts(alice, "#streak h2") == ["3 days in a row"]

    await alice.post("/account/delete", password=PASSWORD)
    for table in (schema.daily_entries, schema.daily_streaks, schema.win_streaks):
        assert await process.database.rows(select(table)) == []


async def test_a_second_try_that_is_finished_after_signing_in_goes_on_no_record(process):
    alice, guest = await account(process), process.browser()
    await play(process, alice, won=False)
    code = await enter(guest)
    await sign_in(guest)
    await finish(process, guest, code)
    assert [it.won for it in await process.database.rows(select(schema.results))] == [False]


async def test_a_second_try_that_was_finished_before_signing_in_leaves_the_record(process, clock):
    alice, guest = await account(process), process.browser()
    await play(process, guest, won=False)
    go_to(clock, 12, days=1)
    await play(process, alice, won=False)
    await play(process, guest)
    await sign_in(guest)
    database = process.database
    assert [it.won for it in await database.rows(select(schema.results))] == [False, False]
    overall = select(schema.records).where(schema.records.c.mode == "all")
    assert [(it.rounds, it.wins, it.points) for it in await database.rows(overall)] == [(2, 0, 0)]
    assert [it.best for it in await database.rows(select(schema.win_streaks))] == [0]


async def test_a_second_try_that_is_moved_to_the_accounts_device_goes_on_no_record(process):
    alice, guest = await account(process), process.browser()
    await play(process, alice, won=False)
    code = await enter(guest)
    await alice.post(f"/t/{code}/seat/{(await process.table(code)).members[0].key}")
    await finish(process, alice, code)
    assert [it.won for it in await process.database.rows(select(schema.results))] == [False]


async def test_of_a_day_that_both_played_the_accounts_counts(process):
    alice, finished, playing = await account(process), process.browser(), process.browser()
    await play(process, alice, won=False)
    await play(process, finished)
    code = await enter(playing)
    await sign_in(finished), await sign_in(playing)
    await finish(process, playing, code)
    assert await texts(playing, ".result h2, .crowd h3") == [
        "Place 2",
        "Yours is the first result 1 player",
    ]


async def test_switching_device_gives_both_the_streak_and_one_result_between_them(process, clock):
    laptop, phone = process.browser(), process.browser()
    await play(process, laptop)
    go_to(clock, 12, days=1)
    code = await enter(laptop)
    await phone.post(f"/t/{code}/seat/{(await process.table(code)).members[0].key}")
    await finish(process, phone, code)
    for device in (laptop, phone):
        assert await enter(device) == code
        assert await texts(device, ".crowd h3, #streak h2") == [
            "Yours is the first result 1 player",
            "2 days in a row",
        ]
