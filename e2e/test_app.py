"""The installed app, and the budgets that do not depend on the speed of the machine."""

from bench.pages import weight
from e2e.support import staging
from e2e.support.server import Server
from e2e.support.visitor import PHONE


def test_the_offline_page_stands_in_until_the_server_is_back(visit, tmp_path):
    with Server(tmp_path) as server:
        sam = visit(PHONE, server.url)
        sam.page.goto("/")
        sam.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        sam.context.new_cdp_session(sam.page).send("Network.clearBrowserCache")
        server.kill()

        sam.page.goto("/rules")
        sam.expect("h1").to_have_text("You are offline")
        sam.expect(".panel").to_have_css("display", "grid")

        server.start()
        sam.expect("h1").to_have_text("How to play")
        sam.problems = [it for it in sam.problems if "net::ERR_" not in it]


def test_the_first_card_is_two_taps_and_64_kb_away(browser, tmp_path):
    """Without the service worker's fetches in the background, which `bench.pages` also reports.

    On a server of its own, since the home page would list whatever tables other tests left open.
    """

    def my_turn(visitor):
        staging.arrange(server, visitor.code, ["red-1 " * 7, *["blue-2 " * 7] * 3])
        visitor.expect('#hand [data-card="red-1"]').to_have_count(7)

    with Server(tmp_path, BOT_DELAY_SECONDS=3600) as server:
        visit = weight.first_card(browser, server, worker=False, after_deal=my_turn)
    assert visit.taps == 2
    assert 20_000 < visit.received <= 64_000


def test_the_browser_accepts_the_manifest(visit, still):
    sam = visit(PHONE, still.url)
    sam.page.goto("/")
    manifest = sam.context.new_cdp_session(sam.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
