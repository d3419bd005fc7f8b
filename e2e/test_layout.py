"""The extremes of the table's layout. `python -m scripts.screenshots layouts` tries the rest."""

import pytest

from e2e import tour
from e2e.layout import LONG_NAMES, SCREENS, faults, resize, set_table, set_text_size
from e2e.visitor import PHONE

SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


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


def test_a_screen_that_is_too_small_has_faults(visit, still):
    sam = visit({"viewport": {"width": 200, "height": 400}}, still.url)
    set_table(still, sam, "normal", 10, 7, LONG_NAMES)
    assert "the page scrolls down" in faults(sam)


def test_with_text_at_200_percent_nothing_scrolls_sideways(visit, still):
    sam = visit({"viewport": PHONE["viewport"]}, still.url)
    set_text_size(sam, 200)
    walks = (tour.site, tour.waiting_room, tour.table, tour.endings)
    assert [it for walk in walks for it in walk(still, sam) if sam.page.evaluate(SIDEWAYS)] == []
    sam.expect("body").to_have_css("font-size", "32px")
