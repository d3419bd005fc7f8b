"""A device that cannot keep up drops its effects. The tests say how long each paint takes."""

from itertools import count

import pytest

from e2e.support import staging
from e2e.support.hands_on import load, others_move, sit, stop_time
from e2e.support.senses import felt

pytestmark = pytest.mark.motion

HANDS = ["red-7 green-2 blue-9", "red-3 red-4 red-6", "red-1 red-2 red-8"]
LATE, EASY = 200, 20

_RECEIVE = (
    """(html) => document.dispatchEvent(new CustomEvent("uno:receive", { detail: { html } }))"""
)
_numbers = count(1000)


@pytest.fixture
def sam(sam, still):
    sit(still, sam, HANDS, turn=1)
    stop_time(sam)
    return sam


def arrive(visitor):
    visitor.page.evaluate(_RECEIVE, f'<li id="l0" data-e="{next(_numbers)} passed 1 0"></li>')


def paint(visitor, ms):
    visitor.page.clock.fast_forward(ms)
    visitor.page.clock.run_for(1)


def moves(visitor, *times):
    for ms in times:
        arrive(visitor)
        paint(visitor, ms)


def is_moving(visitor):
    return visitor.page.evaluate("document.getAnimations().length > 0")


def test_effects_go_when_moves_are_late_and_return_when_they_are_easy(sam, still):
    moves(sam, LATE, LATE, EASY, LATE, LATE)
    assert is_moving(sam)
    moves(sam, LATE)
    assert not is_moving(sam)
    sam.expect("[data-setting=calm]").to_be_checked()
    assert sam.page.evaluate("localStorage.length") == 0

    sam.page.clock.resume()
    load(sam, sam.page.url)
    others_move(still, sam, "B red-3")
    sam.expect("#story").to_contain_text("played red 3")
    assert felt(sam, "effects") == []

    stop_time(sam)
    moves(sam, LATE, *[EASY] * 19)
    assert not is_moving(sam)
    moves(sam, EASY)
    assert is_moving(sam)


def test_one_stall_or_time_spent_hidden_is_not_lag(sam):
    for _ in range(5):
        arrive(sam)
    paint(sam, LATE)
    for _ in range(5):
        arrive(sam)
        sam.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        paint(sam, LATE)
    assert is_moving(sam)


def test_a_player_who_asks_for_the_effects_keeps_them(sam):
    moves(sam, *[LATE] * 4)
    sam.page.clock.resume()
    sam.open("menu")
    sam.page.get_by_role("checkbox", name="this device was falling behind").click()
    sam.expect("[data-setting=calm]").to_have_accessible_name("Reduce animations")
    assert is_moving(sam)
    sam.expect("html[data-ui-lagging=true]").to_have_count(0)

    load(sam, sam.page.url)
    stop_time(sam)
    moves(sam, *[LATE] * 4)
    assert is_moving(sam)


@pytest.mark.parametrize("cause", ["lag", "the system's setting"])
def test_without_effects_a_new_button_still_ignores_a_tap_meant_for_the_last(sam, still, cause):
    if cause == "lag":
        moves(sam, *[LATE] * 4)
    else:
        sam.page.emulate_media(reduced_motion="reduce")
    sam.page.clock.resume()
    sam.page.evaluate(
        "window.held = []; addEventListener('animationstart', (it) => held.push(it.animationName))"
    )
    staging.arrange(still, sam.code, ["red-7", "red-3", "red-1"])
    sam.expect("#cards button").to_have_count(1, timeout=15_000)
    sam.move()
    sam.page.wait_for_function("() => held.includes('hold-back')")
