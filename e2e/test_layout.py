"""The extremes of the table's layout. `python -m scripts.screenshots layouts` tries the rest."""

from itertools import pairwise
from statistics import mean

import pytest
from playwright.sync_api import expect

from e2e.support import staging, tour
from e2e.support.hands_on import next_frame
from e2e.support.layout import LONG_NAMES, SCREENS, faults, resize, set_table, set_text_size
from e2e.support.visitor import PHONE

SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
CENTRES = """(all) => all.map((it) => it.getBoundingClientRect())
  .map((box) => [box.x + box.width / 2, box.y + box.height / 2])"""


@pytest.mark.parametrize(
    ("mode", "seats", "cards"),
    [("normal", 2, 1), ("flip", 4, 7), ("no_mercy", 7, 14), ("no_mercy", 10, 24), ("flip", 10, 24)],
)
def test_nothing_overlaps_clips_or_scrolls(visit, still, mode, seats, cards):
    sam = visit(url=still.url)
    set_table(still, sam, mode, seats, cards, LONG_NAMES)
    found = []
    for name, screen in SCREENS.items():
        resize(sam, screen)
        found += [f"{name}: {fault}" for fault in faults(sam)]
    assert found == []


@pytest.mark.parametrize("screen", ["360", "1440"])
def test_a_hand_of_any_size_reads_in_order_and_is_centred(visit, still, screen):
    sam = visit({"viewport": SCREENS[screen]}, still.url)
    set_table(still, sam, "normal", 2, 1, LONG_NAMES)
    for size in (2, 4, 5, 8, 9, 15, 16, 17, 33, 63, 64):
        with next_frame(sam):
            staging.arrange(still, sam.code, staging.dealt("normal", [size, 1]))
            sam.context.request.get(sam.page.url)
        (middle, _), *spots = sam.page.locator("#cards, #cards button").evaluate_all(CENTRES)
        assert len(spots) == size
        for (x, y), (next_x, next_y) in pairwise(spots):
            assert next_y - y > 43 or (next_x - x > 43 and abs(next_y - y) < 20), size
        assert mean(x for x, _ in spots) == pytest.approx(middle, abs=1), size


def test_24_cards_fit_on_the_phones_between_those_sizes(visit, still):
    sam = visit(url=still.url)
    set_table(still, sam, "no_mercy", 4, 24, LONG_NAMES)
    for width, height in [(375, 550), (390, 664), (412, 790), (430, 740), (479, 600), (600, 900)]:
        resize(sam, {"width": width, "height": height})
        assert faults(sam) == [], width


def test_a_screen_that_is_too_small_has_faults(visit, still):
    sam = visit({"viewport": {"width": 200, "height": 400}}, still.url)
    set_table(still, sam, "normal", 10, 7, LONG_NAMES)
    assert "the page scrolls down" in faults(sam)


def test_with_text_at_200_percent_nothing_scrolls_sideways(visit, still):
    sam = visit({"viewport": PHONE["viewport"]}, still.url)
    set_text_size(sam, 200)
    walks = (tour.site, tour.waiting_room, tour.table, tour.endings, tour.club, tour.tournament)
    assert [it for walk in walks for it in walk(still, sam) if sam.page.evaluate(SIDEWAYS)] == []
    sam.expect("body").to_have_css("font-size", "32px")


def test_every_way_in_is_on_a_phones_first_screen(visit, still):
    sam = visit(PHONE, still.url)
    sam.page.goto("/")
    for way in ("Deal me in", "Play with friends", "Join with a code"):
        expect(sam.page.get_by_text(way, exact=True)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("language", ["en", "de", "pt"])
def test_the_smallest_screens_show_the_deal_button_even_with_a_table_to_go_back_to(
    visit, still, language
):
    sam = visit(PHONE, still.url, locale=language)
    for _ in range(2):
        sam.page.goto("/")
        for screen in ({"width": 320, "height": 480}, SCREENS["landscape"]):
            resize(sam, screen)
            sam.expect(".quick .main").to_be_in_viewport(ratio=1)
        sam.context.request.post("/quick")


def test_the_banner_leaves_the_headers_icons_clear(visit, still):
    sam = visit(url=still.url, locale="de")
    set_table(still, sam, "normal", 2, 7, LONG_NAMES)
    sam.page.evaluate("document.getElementById('banner').append(document.body.dataset.unsaved)")
    for screen in SCREENS.values():
        resize(sam, screen)
        banner, icons = (
            sam.page.locator(it).bounding_box() for it in ("#banner", ".table-bar nav")
        )
        assert banner["x"] + banner["width"] <= icons["x"]


def test_only_a_matchs_end_has_a_podium(visit, still):
    sam = visit(PHONE, still.url)
    names = sam.page.locator(".podium b")
    podiums = {scene: names.all_inner_texts() for scene in tour.endings(still, sam)}
    assert (podiums["a round won"], podiums["a match won"]) == ([], ["Sam", "Priya", "Maya"])
