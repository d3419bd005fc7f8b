"""One deal for everyone, one table for each, and nothing given away before its time."""

import asyncio

import pytest
from sqlalchemy import select

from tests.support.accounts import account
from tests.support.browser import HTMX
from tests.support.daily import enter, finish, go_to, make_pars_moves, play, texts
from tests.support.tables import ask, problem
from uno.daily.deals import day_at
from uno.daily.scores import score_of
from uno.live import daily
from uno.live.daily import choose
from uno.storage import schema
from uno.storage.tables import round_log
from uno.web.security import table_limits


async def test_two_first_visitors_on_two_processes_get_the_same_deal_and_bots(start, monkeypatch):
    monkeypatch.setattr(daily, "choose", choose)
    monkeypatch.setattr(daily, "MOST_MOVES", 0)
    processes = [await start(), await start()]
    ann, bob = (it.browser() for it in processes)
    codes = await asyncio.gather(enter(ann, "Ann"), enter(bob, "Bob"))
    one, other = [await processes[0].table(code) for code in codes]
    assert one.id != other.id
    assert one.round == other.round
    assert one.lineup[1:] == other.lineup[1:]
    for browser in (ann, bob):
        assert await texts(browser, ".rivals li") == [f"{it.name} Hard" for it in one.lineup[1:]]


@pytest.mark.parametrize("days", range(3))
async def test_a_person_who_makes_pars_moves_gets_pars_result(process, clock, days):
    go_to(clock, 12, days)
    sam, deal = process.browser(), await process.service.daily.deal(day_at(clock.time))
    assert await texts(sam, "#deal .par") == [f"Par: a win in {deal.par.turns} turns"]
    table = await make_pars_moves(process, sam, await enter(sam))
    assert score_of(table, table.result) == deal.par
    assert await texts(sam, ".result h2, .result .par") == [
        f"Won in {deal.par.turns} turns",
        "Level with par",
    ]


async def test_the_same_moves_get_the_same_replies_at_any_pace_and_through_a_restart(start):
    first = await start()
    ann, bob = first.browser(), first.browser()
    code = await enter(ann)
    await ask(ann, code, "pace", pace="fast")
    hasty = await make_pars_moves(first, ann, code)
    code = await enter(bob)
    await ask(bob, code, "pace", pace="relaxed")
    assert (await make_pars_moves(first, bob, code, moves=3)).running
    await first.stop()
    second = await start()
    slow = await make_pars_moves(second, bob.on(second), code, think=4)
    logs = [await round_log(second.database, it.id, 1) for it in (hasty, slow)]
    assert slow.result
    assert logs[0] == logs[1]


async def test_every_post_of_the_day_leads_to_one_table_even_after_leaving(start):
    one, other = await start(), await start()
    sam = one.browser()
    await sam.get("/daily")
    (code,) = set(await asyncio.gather(enter(sam), enter(sam), enter(sam.on(other))))
    assert (await sam.get("/daily")).soup.select_one("#deal a")["href"] == f"/t/{code}"
    await sam.post(f"/t/{code}/leave")
    assert await enter(sam.on(other)) == code
    assert (await sam.page(code)).headers["Location"] == "/daily"
    assert await texts(sam, ".result h2, #deal, .boast, #streak h2") == [
        "Left the round",
        "Start a streak",
    ]
    assert len(await one.database.rows(select(schema.tables.c.id))) == 1


async def test_the_limits_on_tables_bar_a_new_entry_but_not_the_way_back(process, monkeypatch):
    ann, bob = process.browser(), process.browser()
    code = await enter(ann)
    await bob.quick()
    monkeypatch.setattr(table_limits, "RUNNING", 1)
    refused = await bob.post("/daily")
    assert refused.status == 429
    assert "too many games" in problem(refused)
    assert await enter(ann) == code


async def test_a_bad_name_is_refused_on_the_page_and_costs_no_try(process):
    sam = process.browser()
    refused = await sam.post("/daily", name="x" * 21)
    assert (refused.status, refused.soup.select_one("[name=name]")["value"]) == (400, "x" * 21)
    assert await process.database.rows(select(schema.daily_entries)) == []


async def test_a_result_is_set_against_the_days_other_players(process):
    ann, bob, cy, di = (process.browser() for _ in range(4))
    await play(process, ann, won=False)
    assert await texts(ann, ".crowd h3, .bars") == ["Yours is the first result 1 player"]
    await play(process, bob)
    await play(process, cy, won=False, left_with="wild")
    await enter(di)
    assert [await texts(it, ".crowd h3") for it in (bob, ann, cy)] == [
        ["Nobody has done better 3 players"],
        ["Better than 50% of the others 3 players"],
        ["How everyone did 3 players"],
    ]
    assert await texts(ann, ".bars li") == [
        "Par or better 1",
        "Slower win 0",
        "Place 2 1",
        "Place 3 1",
    ]
    assert await texts(ann, ".bars [aria-current]") == ["Place 2 1"]
    assert await texts(ann, "blockquote div") == [
        "UNO · Daily deal · Jan 17 · Normal",
        "🃏 Place 2 · 9 points left in hand",
        "http://localhost/daily",
    ]


async def test_a_result_leads_on_to_another_game_and_its_replay_leads_back(process, clock):
    ann = process.browser()
    code = await enter(ann)
    assert "Start a game" not in (await ann.get("/daily")).words
    await finish(process, ann, code)
    assert "Start a game" in (await ann.get("/daily")).words
    replay = f"/r/{(await process.table(code)).round_id}"
    go_to(clock, 1, days=1)
    assert await texts(process.browser(), '.site-bar a[href="/daily"]', replay) == ["Daily deal"]


async def test_the_seed_and_the_replay_stay_shut_until_one_the_next_morning(process, clock):
    ann = await account(process)
    code = await enter(ann)
    playing = await ann.page(code)
    await finish(process, ann, code)
    table = await process.table(code)
    replay, public = f"/r/{table.round_id}", f"/players/{table.members[0].player}"
    shut = [replay, f"{replay}/review", f"{replay}/record.json"]
    go_to(clock, 0.999, days=1)
    pages = [await ann.get(it) for it in ("/daily", "/profile", public, f"/t/{code}")]
    refusals = [await ann.get(it, headers) for it in shut for headers in ({}, HTMX)]
    assert {it.status for it in refusals} == {403}
    assert not [it for it in (playing, *pages, *refusals) if table.seed in it.text]
    assert not [it for it in pages if it.soup.select('a[href^="/r/"]')]

    go_to(clock, 1)
    links = (await ann.get("/daily")).soup.select("#last-days a")
    assert [it["href"] for it in links] == shut[:2]
    assert (await ann.get("/profile")).soup.select_one(".rounds a")["href"] == replay
