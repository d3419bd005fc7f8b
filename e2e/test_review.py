"""The review's page in a browser: axe-core, small screens, the keyboard and no script."""

import time
from itertools import combinations

import pytest
from sqlalchemy import create_engine

from e2e.support.layout import SCREENS
from e2e.support.visitor import DESKTOP
from e2e.test_access import press_until_focused, violations
from tests.support.logged_rounds import logged

_ROUNDS = {
    "knockouts": lambda: logged("no_mercy", 4, seed=5, people=2),
    "ten": lambda: logged("flip", 10, seed=2, people=4, leaves_at=30),
}
_BOXES = """(found) => found.map((it) => it.getBoundingClientRect().toJSON())"""


@pytest.fixture(scope="module")
def reviewed(still):
    engine = create_engine(f"sqlite:///{still.database}")
    with engine.begin() as connection:
        for name, play in _ROUNDS.items():
            for statement in play().inserts(name, time.time()):
                connection.execute(statement)
    engine.dispose()
    return still


def overlap(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] and other["top"] < one["bottom"]


@pytest.mark.parametrize("name", _ROUNDS)
def test_it_fits_the_smallest_screen_in_german_and_axe_finds_nothing(visit, reviewed, name):
    sam = visit({"viewport": SCREENS["320"]}, reviewed.url, locale="de")
    sam.page.goto(f"/r/{name}/review")
    sam.page.locator("#chances summary").click()
    assert sam.page.evaluate("document.documentElement.scrollWidth") == 320
    marks = sam.page.locator("#graph image, #graph a circle").evaluate_all(_BOXES)
    assert len(marks) > 4
    assert not any(overlap(*pair) for pair in combinations(marks, 2))
    assert violations(sam) == []


def test_a_turning_point_is_reached_by_keyboard_with_scripts_off(visit, reviewed):
    sam = visit(DESKTOP, reviewed.url, java_script_enabled=False)
    sam.page.goto("/r/knockouts/review")
    wanted = sam.page.locator("#turning-points a").first.get_attribute("href")
    press_until_focused(sam, "Tab", "#graph a")
    sam.page.keyboard.press("Enter")
    sam.page.wait_for_url(reviewed.url + wanted)
    assert sam.has("#log li")
