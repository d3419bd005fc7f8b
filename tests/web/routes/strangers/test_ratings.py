"""Which rounds are rated, and what their players are told."""

import asyncio
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import select

from tests.support.accounts import PASSWORD, account, sign_in, sign_up
from tests.support.browser import HTMX
from tests.support.tables import ask
from uno.storage.matching.results import add_result
from uno.storage.schema import meetings, players, rating_changes, ratings
from uno.table.commands import Close
from uno.table.dealer import GATHER_SECONDS

WON, LOST = 1115, 948


async def dealt(process, *names):
    """A capital letter makes an account. Bots take any seats that are left."""
    people = [await account(process, it) if it[0].isupper() else process.browser() for it in names]
    for person, name in zip(people, names, strict=True):
        code = (await person.post("/play", name=name, mode="normal")).code
    if len(people) < 4:
        await process.clock.advance(GATHER_SECONDS + 0.1, beat=5)
    return code, *people


async def first_wins(process, code, first):
    """The others finish in the order of their seats."""
    await process.arrange(code, ["red-1", "blue-2", "blue-3", "blue-4"])
    assert (await first.act(code, action="play", card="red-1")).status == 204


async def changes(process):
    named = select(players.c.name, rating_changes.c.after).join(
        rating_changes, rating_changes.c.player_id == players.c.id
    )
    return dict(await process.database.rows(named))


async def told(browser, code):
    asking = (await browser.page(code)).soup.select_one("#rating-change [hx-get]")
    framed = await browser.get(asking.select_one("noscript iframe")["src"])
    words = (await browser.get(asking["hx-get"], HTMX)).words
    assert framed.soup.body.get_text(" ").split() == words.split()
    assert "frame-ancestors 'self'" in framed.headers["Content-Security-Policy"]
    return words


async def test_accounts_are_rated_by_their_places_and_guests_and_bots_are_left_out(process):
    code, guest, ann, bob = await dealt(process, "guest", "Ann", "Bob")
    assert (await ann.get(f"/t/{code}/rating", HTMX)).words == ""
    await first_wins(process, code, guest)
    assert await changes(process) == {"Ann": WON, "Bob": LOST}
    assert (
        await told(ann, code)
        == f"Your rating {WON} +115 Provisional: 9 more rounds with new opponents"
    )
    assert f"{LOST} \N{MINUS SIGN}52" in await told(bob, code)
    invitation = (await guest.page(code)).soup.select_one("#rating-change a")
    assert invitation["href"] == f"/signup?next=/t/{code}"


async def test_one_account_among_guests_is_not_rated(process):
    code, ann, *_ = await dealt(process, "Ann", "b", "c", "d")
    await first_wins(process, code, ann)
    assert await process.database.rows(select(ratings)) == []
    assert await told(ann, code) == "Not rated No other account played this round."


async def test_a_table_with_a_host_is_not_rated(process):
    ann, bob = await account(process, "Ann"), await account(process, "Bob")
    code = await bob.join(await ann.host())
    await ask(ann, code, "start")
    await process.arrange(code, ["red-1", "blue-2"])
    assert (await ann.act(code, action="play", card="red-1")).status == 204
    assert await process.database.rows(select(ratings)) == []


async def test_a_guest_who_signs_up_in_the_round_is_not_rated_for_it(process):
    code, guest, *_ = await dealt(process, "guest", "Ann", "Bob", "d")
    await sign_up(guest, "Cyd")
    await first_wins(process, code, guest)
    assert await changes(process) == {"Ann": WON, "Bob": LOST}
    assert await told(guest, code) == "Not rated You were a guest at the deal."


async def test_leaving_is_last_place_even_for_one_who_comes_back_in_a_guests_seat(process):
    code, guest, ann, *_ = await dealt(process, "guest", "Ann", "Bob", "d")
    await ann.post(f"/t/{code}/leave")
    await sign_in(guest, "Ann")
    await won_despite_a_leaver(process, code, guest)
    assert await changes(process) == {"Ann": LOST, "Bob": WON}


async def won_despite_a_leaver(process, code, first):
    before = await process.table(code)
    await process.arrange(code, ["red-1", "blue-2", "blue-3", "blue-4"])

    def with_the_leaver(table):
        at = table.round.position._replace(standings=before.round.position.standings)
        return replace(table, round=replace(table.round, position=at))

    await process.rewrite(code, with_the_leaver)
    assert (await first.act(code, action="play", card="red-1")).status == 204


async def test_when_everyone_leaves_each_of_them_loses(process):
    code, *people = await dealt(process, "Ann", "Bob")
    for it in people:
        await it.post(f"/t/{code}/leave")
    assert await changes(process) == {"Ann": LOST, "Bob": LOST}


async def test_when_the_table_is_closed_only_those_who_had_left_lose(process):
    code, ann, *_ = await dealt(process, "Ann", "Bob", "Cyd", "d")
    await ann.post(f"/t/{code}/leave")
    await process.service.tables.submit(await process.service.tables.find(code), Close())
    assert await changes(process) == {"Ann": LOST}


async def test_an_account_that_is_deleted_in_the_round_leaves_nothing(process):
    code, ann, bob, *_ = await dealt(process, "Ann", "Bob", "Cyd", "d")
    assert (await bob.post("/account/delete", password=PASSWORD)).status == 303
    await won_despite_a_leaver(process, code, ann)
    assert await changes(process) == {"Ann": WON, "Cyd": LOST}
    assert len(await process.database.rows(select(ratings))) == 2


@pytest.fixture
async def ended(process):
    """A round that Ann has won from Bob, and that has been rated once."""
    code, ann, *_ = await dealt(process, "Ann", "Bob", "c", "d")
    await first_wins(process, code, ann)
    return await process.table(code)


async def rate_again(process, table, round_id):
    again = replace(table, round_id=round_id)
    await process.database.write(
        partial(add_result, process.database, table=again, result=table.result)
    )


async def test_of_an_accounts_two_seats_the_worse_counts(process, ended):
    ann, bob, third, fourth = ended.result.placings
    placings = ann, bob, third, replace(fourth, player=ann.player, account=True)
    await rate_again(process, replace(ended, result=replace(ended.result, placings=placings)), "x")
    query = select(rating_changes).where(rating_changes.c.round_id == "x")
    gained = {it.player_id: it.after > it.before for it in await process.database.rows(query)}
    assert gained == {ann.player: False, bob.player: True}


async def test_rounds_that_end_together_on_two_processes_each_build_on_the_last(
    process, start, ended
):
    both = process, await start()
    await asyncio.gather(*(rate_again(both[it % 2], ended, f"round {it}") for it in range(4)))
    ann, bob = (it.player for it in ended.result.placings[:2])
    hers = select(rating_changes).where(rating_changes.c.player_id == ann)
    rows = await process.database.rows(hers.order_by(rating_changes.c.after))
    assert [it.before for it in rows] == [1000] + [it.after for it in rows[:-1]]
    assert [it.weight for it in rows] == pytest.approx([0.75**it for it in range(5)])
    met = await process.database.row(select(meetings).where(meetings.c.other_id == bob))
    assert met.times == pytest.approx(sum(it.weight for it in rows))


async def test_a_stand_ins_win_is_a_loss_for_whoever_wandered_off(process):
    code, _, bo = await dealt(process, "Ann", "Bob")
    async with bo.stream(code) as stream:
        await stream.frame()
        await process.clock.advance(16)
        await process.arrange(code, ["red-1", "blue-2", "blue-3", "blue-4"])
        await process.rewrite(code, lambda it: replace(it, clock=replace(it.clock, move_at=0)))
        await process.clock.advance(4)
    assert (await process.table(code)).result.winner == 0
    assert await changes(process) == {"Ann": LOST, "Bob": WON}
