"""A database from each format still opens and plays on. scripts/format_fixture.py makes them."""

import hashlib
import json
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.support.browser import HTMX
from tests.support.night import Night
from tests.support.parents import standings
from tests.support.shape import shape
from tests.support.surface import releases
from uno.engine.history import Kind, Note
from uno.engine.position import fold
from uno.engine.rules import Mode
from uno.storage import codec, formats
from uno.storage.formats import FORMAT
from uno.storage.tables import round_log
from uno.web.paths import STATIC

FOLDER = Path(__file__).with_name("formats")
PASSWORD = "correct horse battery"


async def play(process, code, people, moves=2000):
    """`people` hold the first seats, in order. Gives the table after `moves`, or at the end."""
    rng = Random(0)
    for _ in range(moves):
        if not (table := await process.table(code)).running:
            break
        if (seat := table.round.position.turn) >= len(people):
            await process.clock.advance(0.01)
            continue
        offered = [it for it in (await people[seat].page(code)).buttons() if "prompt" in it]
        move = rng.choice([it for it in offered if "card" in it] or offered)
        assert (await people[seat].post(f"/t/{code}/actions", HTMX, **move)).status == 204
    return await process.table(code)


@pytest.fixture(params=range(1, FORMAT + 1))
def number(request):
    return request.param


@pytest.fixture
def database_url(number, tmp_path):
    return f"sqlite:///{shutil.copy(FOLDER / f'{number}.db', tmp_path)}"


async def test_accounts_sign_in_and_each_round_plays_on(number, start, clock):
    noted = json.loads((FOLDER / f"{number}.json").read_text())
    clock.time += 3600
    process = await start(bot_delay_seconds=0, rate_limits=False)
    people = {name: process.browser() for name in ("Ann", "Bob")}
    for name, person in people.items():
        assert (await person.post("/login", username=name, password=PASSWORD)).status == 303
        assert name in (await person.get("/leaderboard")).soup.tbody.text
    assert (await people["Ann"].get(f"/r/{noted['replay']}")).status == 200

    modes = set()
    for code, hands in noted["hands"].items():
        for name, person in people.items():
            page = await person.page(code)
            assert sorted(page.hand()) == hands[name]
            assert page.soup.select("#story li")
            faces = {it["data-avatar"] for it in page.soup.select("[data-avatar]")}
            assert faces
            assert faces <= {it.stem for it in (STATIC / "avatars").rglob("*.svg")}
        table = await play(process, code, list(people.values()))
        assert not table.running
        assert (await people["Ann"].page(code)).soup.select("#highlights li")
        log = await round_log(process.database, table.id, table.round_number)
        assert fold(event for move in log for event in move) == table.round.position
        modes.add(table.options.mode)
    assert modes == set(Mode)


@pytest.mark.parametrize("number", range(2, FORMAT + 1))
async def test_a_club_keeps_its_standings_and_its_tournament_plays_on(number, start, clock):
    noted = json.loads((FOLDER / f"{number}.json").read_text())
    clock.time += 3600
    process = await start(bot_delay_seconds=0, rate_limits=False)
    sam = process.browser()
    assert list(map(list, standings(await sam.get("/c/thursday")))) == noted["club"]
    await clock.advance(120)
    page = await sam.get(noted["tournament"])
    assert page.soup.select(".podium")
    assert sum(points for _, points, _ in standings(page)) == 2 * 8 * 12


@pytest.mark.parametrize("number", range(2, FORMAT + 1))
async def test_a_lesson_a_daily_deal_and_a_play_now_table_carry_on(number, start, clock):
    codes = json.loads((FOLDER / f"{number}.json").read_text())["set_tables"]
    clock.time += 60
    process = await start(bot_delay_seconds=0, rate_limits=False)
    ann = process.browser()
    await ann.post("/login", username="Ann", password=PASSWORD)
    assert (await ann.page(codes["/learn"])).soup.select_one("#coach progress")["value"] == "1"
    assert "muted" in (await ann.page(codes["/play"])).words
    assert (await ann.post("/daily")).code == codes["/daily"]
    await clock.advance(20)
    assert (await process.table(codes["/play"])).round_number == 1


def test_the_format_rises_by_one_when_the_shape_first_differs_from_the_last_releases():
    """If this fails, see "Changing what is stored" in docs/contributing.md."""
    last = max(releases().values(), key=lambda it: it["format"])
    changes = set(last["shape"]) ^ set(shape())
    assert last["format"] + bool(changes) == FORMAT, sorted(changes)


@pytest.mark.parametrize("release", releases().values(), ids=releases())
def test_a_released_fixture_is_never_remade(release):
    made = (FOLDER / f"{release['format']}.db").read_bytes()
    assert hashlib.sha256(made).hexdigest() == release["fixture"]


def test_a_snapshot_takes_only_the_steps_that_came_after_its_format(monkeypatch):
    table = Night().deal().table
    steps = [lambda it: it.update(id=it["id"] + " 2"), lambda it: it.update(id=it["id"] + " 3")]
    monkeypatch.setattr(formats, "UPGRADES", steps)
    monkeypatch.setattr(formats, "FORMAT", 3)
    read = [codec.decode_table(codec.encode_table(table), it).id for it in (1, 2, 3)]
    assert read == ["id 2 3", "id 3", "id"]


def test_a_named_tuple_can_gain_a_last_field():
    assert codec.converter.structure([7, "passed", 1], Note) == Note(7, Kind.PASSED, 1)
