"""The first release and this build on one database: a rolling deploy, and then a rollback."""

import os
import shutil
import subprocess
import sys
from random import Random

import pytest

from e2e.support import release
from e2e.support.plain import PlainPlayer
from e2e.support.proxy import Proxy, forgive_the_network
from e2e.support.server import Server
from tests.support.surface import releases
from uno.engine.rules import Mode
from uno.storage.formats import FORMAT

COMMIT = "9d3187e"
SAME_FORMAT = releases()[COMMIT]["format"] == FORMAT
"""Only then can the release play on at a table that this build has saved."""
WITH_A_TYPO = """
from uno.table import view
view._timer = lambda table: table.clokc
from uno.cli import main
main()
"""
# A build from after the next change to what is stored.
WITH_A_NEW_FORMAT = """
from uno.storage import formats
formats.UPGRADES.append(lambda snapshot: None)
formats.FORMAT += 1
from uno.cli import main
main()
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return release.install(COMMIT, tmp_path_factory.mktemp("release"))


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path):
    if request.param == "sqlite":
        url = f"sqlite:///{tmp_path / 'uno.db'}"
    else:
        url = request.getfixturevalue("postgres").new_database()
    return {"DATABASE_URL": url, "RATE_LIMITS": False}


class Game:
    """Two people in a round. Each request goes to whichever server it is told to."""

    def __init__(self, server, mode="normal"):
        self.people = ann, bob = PlainPlayer(server.url), PlainPlayer(server.url)
        self.code = ann.post("/tables", name="Ann", mode=mode, turn_seconds=0).code
        bob.post("/join", code=self.code, name="Bob")
        ann.post(f"/t/{self.code}/start")
        self.next_first = [ann, bob]
        self.rng = Random(0)

    def pages(self, server):
        return [it.get(f"{server.url}/t/{self.code}") for it in self.people]

    def hands(self, server):
        return [page.hand() for page in self.pages(server)]

    def move(self, server, read_from=None):
        """False if the round is over."""
        for person in self.next_first:
            page = person.get(f"{(read_from or server).url}/t/{self.code}")
            assert page.status == 200, page.words
            if offered := [it for it in page.buttons() if "prompt" in it]:
                move = self.rng.choice([it for it in offered if "card" in it] or offered)
                assert person.post(f"{server.url}/t/{self.code}/actions", **move).status == 303
                self.next_first.sort(key=lambda it: it is person)
                return True
        assert page.soup.select_one('#status[data-status="over"]')
        return False

    def finish(self, server):
        while self.move(server):
            pass


def test_rounds_play_on_through_a_rolling_deploy_and_a_rollback(released, settings, tmp_path):
    old, new = Server(tmp_path, released, **settings), Server(tmp_path, **settings)
    with old:
        games = [Game(old, mode.value) for mode in Mode]
        assert all(game.move(old) for game in games)
        hands = [game.hands(old) for game in games]
        with new:
            assert [game.hands(new) for game in games] == hands
            for game in games:
                assert game.move(new)
                for one, other in [(old, new), (new, old)] * 2 if SAME_FORMAT else []:
                    game.move(one, read_from=other)
                    assert game.hands(old) == game.hands(new)
            assert old.stop() == 0
            games.append(Game(new))
            assert games[-1].move(new)
            hands = [game.hands(new) for game in games]
    with old:
        statuses = {page.status for game in games for page in game.pages(old)}
        assert statuses == {200 if SAME_FORMAT else 503}
    with old if SAME_FORMAT else new as last:
        assert [game.hands(last) for game in games] == hands
        for game in games:
            game.finish(last)
    assert old.errors() + new.errors() == []


@pytest.mark.parametrize("older", ["the release", "this build"])
def test_after_a_rollback_newer_tables_wait_for_their_build(released, settings, tmp_path, older):
    command = released if older == "the release" else (sys.executable, "-m", "uno")
    old = Server(tmp_path, command, **settings)
    new = Server(tmp_path, (sys.executable, "-c", WITH_A_NEW_FORMAT), **settings)
    with old:
        touched, untouched = Game(old), Game(old)
        with new:
            assert touched.move(new)
            hands = touched.hands(new)
        assert [page.status for page in touched.pages(old)] == [503, 503]
        assert untouched.move(old)
    with old:
        assert [page.status for page in touched.pages(old)] == [503, 503]
    with new:
        assert touched.hands(new) == hands
        touched.finish(new)
        assert untouched.move(new)


def test_a_table_that_the_release_closed_by_mistake_is_brought_back(released, settings, tmp_path):
    with Server(tmp_path, released, **settings) as old:
        game = Game(old)
        hands = game.hands(old)
    with Server(tmp_path, (released[0], "-I", "-c", WITH_A_TYPO), **settings) as faulty:
        assert [page.status for page in game.pages(faulty)] == [410, 410]

    with Server(tmp_path, **settings) as new:
        assert [page.status for page in game.pages(new)] == [410, 410]
        said = subprocess.check_output(
            [sys.executable, "-m", "uno", "reopen-tables"],
            env=os.environ | {"DATABASE_URL": settings["DATABASE_URL"]},
            text=True,
        )
        assert said == f"Reopened table {game.code}.\n"
        assert game.hands(new) == hands
        game.finish(new)


def test_a_page_from_the_release_carries_on_with_this_build(visit, released, tmp_path):
    with Server(tmp_path, released) as old, Proxy(old) as proxy:
        sam = visit(url=proxy.url, service_workers="block").quick(bots=1)
        with Server(tmp_path) as new:
            build = PlainPlayer(new.url).http.get("/healthz").json()["build"]
            proxy.upstream = new
            proxy.cut()
            sam.expect(f'script[src*="{build}"]').to_be_attached()
            sam.play_round()
            sam.close_tab()
        forgive_the_network(sam)


def test_an_operators_copy_of_the_entry_file_runs_this_build(released, tmp_path):
    for folder in ("uno", "templates", "static"):
        shutil.copytree(release.ROOT / folder, tmp_path / folder)
    shutil.copytree(released[0].parents[2] / "deploy", tmp_path / "deploy")
    with Server(tmp_path, (sys.executable, "deploy/app.py"), HOST="127.0.0.1") as server:
        PlainPlayer(server.url).check_playable()
    assert server.errors() == []
