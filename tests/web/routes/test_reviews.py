"""The review's page."""

import asyncio
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import update

from tests.support.logged_rounds import logged
from tests.support.tables import gather
from uno.live import reviews as live
from uno.storage.formats import FORMAT
from uno.storage.people import reviews as stored
from uno.storage.schema import rounds

FIXTURES = Path(__file__).parents[2] / "storage" / "formats"
LINK = "/r/abc/review"


async def store(process, played):
    await process.database.execute(*played.inserts("abc", process.clock.now()))


def texts(page, selector):
    return [" ".join(it.text.split()) for it in page.soup.select(selector)]


@pytest.fixture
def workings(monkeypatch):
    """A list that grows each time that a review is worked out."""
    calls, work_out = [], live.work_out
    monkeypatch.setattr(live, "work_out", lambda *given: calls.append(1) or work_out(*given))
    monkeypatch.setattr(live, "_LOOK_SECONDS", 0.01)
    monkeypatch.setattr(live, "_LOOKS", 10_000)  # No claim lapses, however slow the machine.
    return calls


async def test_turning_points_and_choices_lead_to_their_steps_of_the_replay(process):
    await store(process, logged("no_mercy", 4, seed=5, people=2))
    stranger = process.browser()
    page = await stranger.get(LINK)
    assert len(page.soup.select("#graph polyline")) == 4
    assert not page.soup.select("[style]")
    turns = page.soup.select("#turning-points a")
    assert [it["href"] for it in turns] == [it["href"] for it in page.soup.select("#graph a")]
    assert turns
    for turn in turns:
        replay = await stranger.get(turn["href"])
        assert " ".join(turn.select_one(".deed span").text.split()) in texts(replay, "#log li")
    assert len(page.soup.select("#choices li.panel")) == 3
    for choice in page.soup.select("#choices li.panel"):
        replay = (await stranger.get(choice.a["href"])).soup
        shown = [it["data-card"] for it in choice.select(".scene [data-card]")]
        there = [replay.select_one("#discard i"), *replay.select_one(".seat").select("[data-card]")]
        assert shown == [it["data-card"] for it in there]
        assert choice.select_one(".reason").text.endswith(".")


async def test_a_stranger_gets_the_first_persons_seat_and_may_choose_another(process):
    await store(process, logged("no_mercy", 4, seed=5, people=2))
    stranger = process.browser()
    for query, name in (("", "Sam"), ("?seat=1", "Otto")):
        page = await stranger.get(LINK + query)
        assert texts(page, "#choices h2") == [f"{name}\N{RIGHT SINGLE QUOTATION MARK}s choices"]
        assert f"{name} chose" in page.words
    for seat in ("2", "4", "-1", "x", "1.0", "9" * 50):
        assert (await stranger.get(f"{LINK}?seat={seat}")).status == 400
    assert (await stranger.get("/r/nothing/review")).status == 404


async def test_a_player_gets_their_own_seat_even_if_the_hands_were_staged(process):
    code, host, guest = await gather(process, hands=["red-1 red-2", "red-3"])
    link = f"/r/{(await process.table(code)).round_id}/review"
    await host.act(code, action="play", card="red-1")
    assert (await host.get(link)).status == 404
    await guest.act(code, action="play", card="red-3")
    page = await guest.get(link)
    assert texts(page, "#choices h2") == ["Your choices"]
    assert page.soup.select_one("#choices [aria-current]")["href"].endswith("seat=1#choices")
    assert "You won." in page.words
    assert "were not judged" in page.words
    assert "no quarrel" not in page.words
    assert len(page.soup.select("#graph polyline")) == 2
    assert (code in page.text, code in (await process.browser().get(link)).text) == (True, False)


async def test_partners_share_a_line_and_a_faultless_round_is_called_so(process):
    await store(process, logged("normal", 4, ["partners"], level="hard"))
    page = await process.browser().get(LINK)
    assert len(page.soup.select("#graph polyline")) == 2
    assert texts(page, "#chances tbody th") == ["Sam + Wolfgang Maximilian1", "Otto + Bea"]
    assert "The hard bot has no quarrel with any choice that Sam made." in page.words


async def test_a_round_with_no_person_has_only_the_graph(process):
    await store(process, logged(people=0))
    page = (await process.browser().get(LINK)).soup
    assert (bool(page.select("#graph")), bool(page.select("#choices"))) == (True, False)


async def test_a_daily_deal_stays_shut(process, clock, workings):
    played = logged()
    today = replace(played.summary, day=int(clock.now() // 86400))
    await store(process, played._replace(summary=today))
    assert ((await process.browser().get(LINK)).status, workings) == (403, [])


async def test_it_is_worked_out_once_however_many_ask_on_however_many_processes(start, workings):
    processes = [await start(rate_limits=False), await start(rate_limits=False)]
    await store(processes[0], logged(seed=3))
    pages = await asyncio.gather(*(it.browser().get(LINK) for it in processes * 3))
    pages.append(await processes[1].browser().get(LINK))
    assert {it.status for it in pages} == {200}
    assert len({str(it.soup.main) for it in pages}) == len(workings) == 1


@pytest.mark.parametrize("left", ["{", '{"course": 1}', stored.CLAIMED])
async def test_an_unreadable_review_or_a_dead_claim_is_replaced(process, monkeypatch, left):
    monkeypatch.setattr(live, "_LOOK_SECONDS", 0)
    await store(process, logged(seed=3))
    await process.database.execute(update(rounds).values(review=left))
    assert (await process.browser().get(LINK)).status == 200
    assert stored.decode(await stored.read(process.database, "abc"))


async def test_other_work_runs_between_the_pieces_of_a_review(process, monkeypatch):
    order, work_out = [], live.work_out

    def noting(*given):
        order.append("began")
        asyncio.get_running_loop().call_soon(order.append, "other work")
        review = yield from work_out(*given)
        order.append("ended")
        return review

    monkeypatch.setattr(live, "work_out", noting)
    monkeypatch.setattr(live, "_MILLISECONDS_AT_ONCE", 0)
    await store(process, logged(seed=3))
    await process.browser().get(LINK)
    assert order == ["began", "other work", "ended"]


class TestRoundsOfEarlierFormats:
    @pytest.fixture(params=range(1, FORMAT + 1))
    def number(self, request):
        return request.param

    @pytest.fixture
    def database_url(self, number, tmp_path):
        return f"sqlite:///{shutil.copy(FIXTURES / f'{number}.db', tmp_path)}"

    async def test_they_are_reviewed_in_full(self, number, process):
        noted = json.loads((FIXTURES / f"{number}.json").read_text())
        page = await process.browser().get(f"/r/{noted['replay']}/review")
        assert page.soup.select("#graph polyline")
        assert page.soup.select("#choices")
        assert "were not judged" not in page.words
