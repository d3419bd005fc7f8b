"""Whoever asks for more than their share is slowed, then refused, and nobody else is."""

import asyncio
import threading
import time
from collections import Counter

import pytest

from tests.support.accounts import account, sign_in
from tests.support.browser import HTMX
from tests.support.tables import REDS, ask, gather, problem
from uno.live import pacing
from uno.table.telling import replay
from uno.web.security import passwords, table_limits


async def served(ask_once, most=400):
    """How many requests are answered before the first 429."""
    for number in range(most):
        if (reply := await ask_once()).status == 429:
            assert int(reply.headers["Retry-After"]) <= 60
            return number
    raise AssertionError("there was no limit")


@pytest.mark.parametrize(
    ("path", "allowed"), [("/", 299), ("/t/{}/seat", 59), ("/t/{}/qr.svg", 59)]
)
async def test_a_page_is_limited_by_what_it_costs_and_the_game_goes_on(
    process, clock, caplog, path, allowed
):
    code, bo, ann = await gather(process, deal=True)
    await process.arrange(code, [REDS, REDS], turn=1)
    assert await served(lambda: ann.get(path.format(code))) in (allowed, allowed + 1)
    assert (await ann.act(code, action="play", card="red-1")).status == 204
    assert (await bo.get(path.format(code))).status == 200
    await ann.get(path.format(code))
    assert [it.reason for it in caplog.records] == ["You are asking for too many pages."]
    await clock.advance(60)
    assert (await ann.get(path.format(code))).status == 200


async def test_a_loop_of_correct_sign_ins_is_limited(process):
    await account(process)
    assert await served(lambda: sign_in(process.browser())) == 30
    assert (await sign_in(process.browser(address="127.0.0.2"))).status == 303


@pytest.mark.parametrize("field", ["username", "password"])
async def test_a_sign_in_checks_sizes_before_doing_any_work(process, monkeypatch, field):
    await account(process)
    monkeypatch.setattr(passwords.Hasher, "_check", None)
    assert (await sign_in(process.browser(), **{field: "\u0301" * 10_000})).status == 403


async def test_running_tables_are_limited_for_a_person_and_for_a_network(start, clock, monkeypatch):
    monkeypatch.setattr(table_limits, "RUNNING", 2)
    monkeypatch.setattr(table_limits, "RUNNING_BY_NETWORK", 3)
    one, two = await start(), await start()
    ann, bo = one.browser(), two.browser()
    for browser in (ann, ann.on(two), bo):
        await browser.quick()
    waiting = await ann.host()
    await ask(ann, waiting, "bots")
    assert "You have too many games" in problem(await ann.post("/quick"))
    assert "You have too many games" in problem(await ann.post(f"/t/{waiting}/start", HTMX))
    assert "Your network has too many games" in problem(await bo.post("/quick"))
    await one.browser(address="127.0.0.2").quick()
    await clock.advance(34)  # Tables whose people have gone are asleep, and cost nothing.
    await ann.quick()


async def test_a_person_has_only_so_many_places(process, monkeypatch):
    monkeypatch.setattr(table_limits, "PLACES", 1)
    code, ann = await process.browser().host(), process.browser()
    await ann.host()
    for reply in (await ann.post("/tables"), await ann.post("/join", code=code)):
        assert (reply.status, "too many tables" in problem(reply)) == (429, True)


async def test_overload_is_a_quick_503_for_new_work_and_one_line_in_the_log(
    process, monkeypatch, caplog
):
    code, ann, _ = await gather(process, hands=[REDS, REDS])
    monkeypatch.setattr(pacing.Pacer, "overloaded", True)
    for reply in (await ann.post("/quick"), await ann.get("/leaderboard")):
        assert (reply.status, "very busy" in reply.words) == (503, True)
    assert [it.reason for it in caplog.records] == ["overloaded"]
    assert (await ann.act(code, action="play", card="red-1")).status == 204
    assert (await ann.get("/healthz")).status == 200


@pytest.fixture
def busy(clock, monkeypatch):
    """A process with no time to spare, whose lines do not even trickle."""

    def begin():
        monkeypatch.setattr(pacing, "TRICKLE", 1e-6)
        monkeypatch.setattr(clock, "cpu_seconds", iter(range(10**9)).__next__)

    return begin


async def test_a_networks_pages_wait_for_spare_time_and_its_moves_do_not(process, clock, busy):
    code, ann, _ = await gather(process, hands=[REDS, REDS])
    busy()
    await ann.get("/")
    waiting = asyncio.create_task(ann.get("/"))
    assert (await ann.act(code, action="play", card="red-1")).status == 204
    assert (await process.browser(address="127.0.0.2").get("/")).status == 200
    assert (await ann.get("/healthz")).status == 200
    assert not waiting.done()
    clock.cpu_seconds = lambda: 0
    assert (await waiting).status == 200


async def test_one_networks_bots_wait_for_spare_time_and_anothers_do_not(process, clock, busy):
    hosts = [process.browser(address=f"127.0.0.{it}") for it in (1, 1, 1, 2)]
    codes = [await it.quick() for it in hosts]
    for code in codes:
        await process.arrange(code, [REDS, REDS], turn=1)
    busy()
    upkeep = asyncio.create_task(clock.advance(4, beat=4))

    async def moved():
        return Counter([(await process.table(it)).round.position.turn == 0 for it in codes])

    clock.alarms.clear()
    while (await moved())[True] < 2:
        await asyncio.wait([upkeep], timeout=0.01)
    assert (await process.table(codes[-1])).round.position.turn == 0
    assert (await moved())[False] == 2
    clock.cpu_seconds = lambda: 0
    await upkeep
    assert (await moved())[False] == 0


async def test_a_replay_is_unfolded_once_for_all_of_its_steps(process, monkeypatch):
    code, ann, _ = await gather(process)
    await ask(ann, code, "start")
    await ask(ann, code, "leave")
    link, calls, extend = f"/r/{(await process.table(code)).round_id}", [], replay.extend
    monkeypatch.setattr(replay, "extend", lambda *it: calls.append(extend(*it)))
    replies = await asyncio.gather(*(ann.get(f"{link}?step={it % 2}") for it in range(6)))
    assert ({it.status for it in replies}, len(calls)) == ({200}, 2)


@pytest.mark.parametrize(("cores", "threads"), [(1, 1), (2, 1), (3, 2), (16, 2)])
async def test_hashing_leaves_the_games_a_core(monkeypatch, cores, threads):
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    hasher = passwords.Hasher()
    used = await asyncio.gather(*(hasher._run(slow_thread_id) for _ in range(6)))
    hasher.close()
    assert len(set(used)) == threads


def slow_thread_id():
    time.sleep(0.02)
    return threading.get_ident()


@pytest.mark.parametrize(("busy_share", "trickle"), [(0.3, 0.1), (0.775, 0.05), (1, 0.02)])
def test_the_trickle_dwindles_as_the_core_fills(clock, busy_share, trickle):
    pacer = pacing.Pacer(clock)
    pacer._busy = busy_share
    assert pacer._trickle() == pytest.approx(trickle)
