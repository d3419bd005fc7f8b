"""One entrant from the link to the podium, with scripts and without, and the projector."""

import re

from playwright.sync_api import expect

from e2e.support.parents import finish_tables, give_last_card, open_tournament, stop_waiting
from e2e.support.visitor import OVER, PHONE, TV


def enter(visitor, path):
    visitor.page.goto(path)
    visitor.page.fill("[name=name]", "Sam")
    visitor.press("Join the tournament")
    visitor.expect("#own-place").to_contain_text("You are in")


def win(server, visitor):
    give_last_card(server, visitor.code, "Sam")
    visitor.reopen()
    visitor.card("red-1").click()
    visitor.page.wait_for_selector(OVER)


def test_an_entrant_is_taken_from_the_link_to_the_podium(visit, server):
    organiser, path, _ = open_tournament(server, 3, turn_seconds=0)
    sam = visit(PHONE)
    enter(sam, path)
    organiser.post(f"{path}/start")
    sam.expect("#heading").to_contain_text("Heat 1")
    stop_waiting(server, sam.code)
    sam.play_round()
    sam.expect("#status").to_contain_text("The final starts in")
    sam.expect("#standings [data-name]").to_have_count(4)
    shown = sam.page.inner_text("#time-left")
    sam.expect("#time-left").not_to_have_text(shown)

    sam.expect("#heading").to_contain_text("Final")
    win(server, sam)
    sam.page.get_by_text("To the podium").click()
    sam.expect('.podium [data-place="1"]').to_have_text("Sam")
    sam.expect("#status").to_have_text("You are the champion!")
    with sam.page.expect_download() as download:
        sam.page.get_by_text("Download as CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("1,Sam,")


def test_so_is_one_with_scripts_off(visit, still):
    organiser, path, others = open_tournament(still, 7, turn_seconds=0)
    sam = visit(PHONE, still.url, java_script_enabled=False)
    enter(sam, path)
    organiser.post(f"{path}/start")
    sam.expect("#heading").to_contain_text("Heat 1")
    win(still, sam)
    sam.expect("#own-place").to_contain_text("Place 1 of 8")
    finish_tables(still, path, others)
    organiser.post(f"{path}/next")
    sam.expect("#heading").to_contain_text("Final")
    win(still, sam)
    sam.expect('.podium [data-place="1"]').to_have_text("Sam")


def test_the_projector_follows_it_and_fits_its_screen(visit, still):
    organiser, path, others = open_tournament(still, 7)
    tv, latecomer = visit(TV, still.url), visit(PHONE, still.url)
    tv.page.goto(f"{path}?screen=1")
    latecomer.page.goto(path)
    latecomer.page.fill("[name=name]", "Half a na")
    organiser.post(f"{path}/settings", heats=2)
    organiser.post(f"{path}/start")
    latecomer.expect("#status").to_have_text("Heat 1 of 2")
    latecomer.expect("[name=name]").to_have_value("Half a na")
    tv.expect("#tables .panel").to_have_count(2)
    for part in (".qr", "#tables", "#standings", "#now"):
        tv.expect(part).to_be_in_viewport(ratio=0.99)
    for _ in range(2):
        finish_tables(still, path, others)
        tv.expect("#status").to_have_text(re.compile("starts in"))
        organiser.post(f"{path}/next")
    tv.expect(".shared-screen #heading").to_contain_text("Final")
    finish_tables(still, path, others)
    tv.expect(".podium li").to_have_count(3)
    assert tv.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_form_says_how_long_it_will_take(visit, still):
    page = visit(PHONE, still.url).page
    page.goto("/tournaments")
    page.select_option("[name=heats]", "5")
    expect(page.locator("#length")).to_contain_text("at most 50 minutes")
