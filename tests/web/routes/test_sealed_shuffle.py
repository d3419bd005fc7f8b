"""A round's seed, from the deal to its replay and its record."""

import asyncio
import json
from dataclasses import replace
from hashlib import sha256
from random import SystemRandom

from click.testing import CliRunner

from tests.support.tables import REDS, SPARE, ask, gather
from uno.cli import main
from uno.live import replays
from uno.settings import Settings
from uno.web.app import create_service


async def round_link(process, code):
    return f"/r/{(await process.table(code)).round_id}"


def verdict(page):
    return page.soup.select_one("#shuffle-check h2").text


def verify(tmp_path, text):
    (tmp_path / "record.json").write_text(text)
    return CliRunner().invoke(main, ["verify", str(tmp_path / "record.json")])


async def test_a_round_played_across_processes_checks_out(start, tmp_path):
    one, other = await start(), await start()
    code, *people = await gather(one, 3, deal=True, mode="flip", name="<i>Zoë")
    table, link = await one.table(code), await round_link(one, code)
    await ask(people[2].on(other), code, "leave")
    for process in (one, other) * 3:
        mover = people[(await process.table(code)).round.position.turn].on(process)
        await ask(mover, code, "actions", **(await mover.page(code)).buttons()[0])
    await ask(people[1], code, "leave")

    stranger, seal = other.browser(), sha256(bytes.fromhex(table.seed)).hexdigest()
    page = await stranger.get(link)
    assert verdict(page) == "The shuffle checks out"
    assert [it.text for it in page.soup.select("#shuffle-check dd")] == [seal, table.seed]
    links = {it["href"] for it in page.soup.select("a")}
    assert {f"{link}/record.json", f"{link}/review", f"/shuffle?next={link}"} <= links

    download = await stranger.get(f"{link}/record.json")
    assert download.headers["Content-Type"] == "application/json"
    assert download.headers["Content-Disposition"] == f"attachment; filename=uno-{link[3:]}.json"
    record = json.loads(download.text)
    assert (record["seed"], record["seal"], record["mode"]) == (table.seed, seal, "flip")
    assert record["names"] == ["<i>Zoë", "Bo", "Cy"]
    assert verify(tmp_path, download.text).exit_code == 0


async def test_a_seed_stays_on_the_server_until_its_round_is_over(process):
    code, ann, bo = await gather(process, deal=True)
    last_link, last_seed = await round_link(process, code), (await process.table(code)).seed
    await ask(bo, code, "leave"), await bo.join(code, "Bo")
    watcher, screen = process.browser(), process.browser()
    await watcher.join(code, role="watch"), await screen.join(code, role="screen")
    async with ann.stream(code) as stream:
        sent = [await stream.frame()]
        await ask(ann, code, "rematch")
        sent.append(await stream.frame())
    table, link = await process.table(code), await round_link(process, code)
    assert (bool(table.running), table.seed != last_seed) == (True, True)

    rules = [it.rule for it in process.app.url_map.iter_rules() if "GET" in it.methods]
    paths = [it.replace("<code>", code) for it in rules if it.startswith("/t/")]
    paths = [it for it in paths if "<" not in it and not it.endswith("/events")]
    assert f"/t/{code}/poll" in paths
    paths += [f"/t/{code}/menu", last_link, f"{last_link}/record.json"]
    for reader in (ann, watcher, screen):
        sent += [await reader.get(it) for it in paths]
        async with reader.stream(code) as stream:
            sent.append(await stream.frame())
        for path in (link, f"{link}/record.json"):
            sent.append(await reader.get(path))
            assert sent[-1].status == 404
    everything = "".join(f"{it.headers}{it.text}" for it in sent).lower()
    assert last_seed in everything
    assert not any(table.seed[at : at + 16] in everything for at in range(0, 64, 16))


async def test_a_real_servers_seed_is_32_bytes_from_the_operating_system(
    start, database_url, monkeypatch
):
    real = create_service(Settings(_env_file=None, database_url=database_url))
    await real.database.close()
    given, randbytes = [], SystemRandom.randbytes

    def noting(rng, size):
        given.append(randbytes(rng, size))
        return given[-1]

    monkeypatch.setattr(SystemRandom, "randbytes", noting)
    monkeypatch.setattr("tests.support.process.Random", lambda _: real.rng)
    process = await start()
    code, *_ = await gather(process, deal=True)
    seed = bytes.fromhex((await process.table(code)).seed)
    assert (len(seed), seed in given) == (32, True)


async def test_a_round_whose_cards_were_changed_does_not_check_out(process, tmp_path):
    code, ann, bo = await gather(process, hands=[REDS, SPARE])
    await ann.act(code, action="play", card="red-1")
    await ask(bo, code, "leave")
    link = await round_link(process, code)
    assert verdict(await ann.get(f"{link}?step=2")) == "The shuffle does not check out"
    assert verify(tmp_path, (await ann.get(f"{link}/record.json")).text).exit_code == 1


async def test_an_older_round_has_no_seal(process, tmp_path):
    code, ann, bo = await gather(process, deal=True)
    await process.rewrite(code, lambda table: replace(table, seed=""))
    await ask(bo, code, "leave")
    link = await round_link(process, code)
    page, download = await ann.get(link), await ann.get(f"{link}/record.json")
    assert (verdict(page), page.soup.select("#shuffle-check dd")) == ("This round has no seal", [])
    assert [json.loads(download.text)[it] for it in ("seed", "seal")] == [None, None]
    assert "no seal" in verify(tmp_path, download.text).stderr


async def test_a_round_is_checked_once_and_lets_other_work_in_between(process, monkeypatch):
    code, ann, bo = await gather(process, deal=True)
    await ask(bo, code, "leave")
    happened, check = [], replays.check

    def long_check(record):
        happened.append("began")
        asyncio.get_running_loop().call_soon(happened.append, "other work")
        yield from list(check(record)) * 100
        happened.append("ended")

    monkeypatch.setattr(replays, "check", long_check)
    link = await round_link(process, code)
    pages = await asyncio.gather(*(ann.get(f"{link}?step={it % 2}") for it in range(4)))
    assert {verdict(it) for it in pages} == {"The shuffle checks out"}
    assert happened == ["began", "other work", "ended"]


async def test_the_page_for_players_is_public_and_gives_the_limits(process):
    visitor = process.browser()
    page = await visitor.get("/shuffle")
    for words in ("uno verify", "several seeds", "who starts", "peeked", "daily deal", "Lessons"):
        assert words in page.words
    assert "/shuffle</loc>" in (await visitor.get("/sitemap.xml")).text
