"""Leaving, reading and sharing a replay."""

import pytest

from e2e.support.plain import PlainPlayer
from e2e.support.server import wait_for
from e2e.support.visitor import PHONE


@pytest.fixture(scope="module")
def replay(server):
    """The address of a round that is really played, since one that is staged has no log."""
    sam = PlainPlayer(server.url)
    table = f"/t/{sam.post('/quick', name='Sam', mode='normal', bots=1).code}"

    def play_on():
        page = sam.get(table)
        if move := next((it for it in page.buttons() if "prompt" in it), None):
            sam.post(f"{table}/actions", **move)
        return page.soup.select_one(".ranking a")

    return server.url + wait_for(play_on, "the round to end", 120)["href"]


def test_back_leaves_a_replay_that_has_been_stepped_and_is_playing(visit, replay):
    sam = visit(PHONE)
    sam.page.goto("/rules")
    sam.page.goto(replay)
    sam.page.click("text=Next")
    sam.page.wait_for_url("**step=1")
    sam.page.click("text=Autoplay")
    sam.page.wait_for_url("**step=3&play=1")
    sam.page.evaluate("history.back()")
    sam.expect("h1").to_have_text("How to play")


def test_with_scripts_off_back_leaves_autoplay(visit, replay):
    sam = visit(PHONE, java_script_enabled=False)
    sam.page.goto("/rules")
    sam.page.goto(f"{replay}?play=1")
    sam.page.wait_for_url("**step=2&play=1")
    sam.page.go_back(wait_until="commit")
    sam.expect("h1").to_have_text("How to play")


def test_the_lit_seats_count_has_a_ground_of_its_own(visit, replay):
    sam = visit(PHONE)
    sam.page.goto(f"{replay}?step=1")
    for count in (sam.expect("#s0 > span"), sam.expect("#s1 > span")):
        count.to_have_css("color", "rgb(255, 255, 255)")
        count.to_have_css("background-color", "rgb(23, 18, 43)")


def test_the_link_can_be_copied_or_handed_to_the_share_sheet(visit, replay):
    sam = visit(PHONE, permissions=["clipboard-read"])
    sam.page.add_init_script("navigator.share = async ({ url }) => (window.shared = url)")
    sam.page.goto(f"{replay}?share=1")
    sam.press("Copy the link")
    sam.expect("[role=status]").to_have_text("Link copied.")
    assert sam.page.evaluate("navigator.clipboard.readText()") == replay
    sam.press("Share the link")
    assert sam.page.evaluate("shared") == replay
