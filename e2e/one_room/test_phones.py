"""Moving seats by touch, by keyboard and with scripts off, and the layouts for partners."""

import re
from dataclasses import replace

import pytest

from e2e.support import staging
from e2e.support.hands_on import Finger, Mouse, load, sit, spot
from e2e.support.layout import LONG_NAMES, SCREENS, faults, near_the_target, resize
from e2e.support.plain import PlainPlayer
from e2e.support.visitor import DESKTOP, PHONE

_SCROLLED = re.compile(r"s\d is off the screen")


def host_of_four(server, visitor):
    visitor.page.goto(visitor.context.request.post("/tables", form={"name": "Ann"}).url)
    for name in ("Bo", "Cy", "Di"):
        PlainPlayer(server.url).post("/join", code=visitor.code, name=name)
    visitor.page.reload()
    visitor.open("seats")
    return visitor


def expect_order(visitor, names):
    visitor.expect("#seat-order b").to_have_text(names.split())


@pytest.mark.parametrize(
    ("device", "pointer"), [(PHONE, Finger), (DESKTOP, Mouse)], ids=["touch", "mouse"]
)
def test_a_seat_is_dragged_to_its_place(visit, still, device, pointer):
    ann = host_of_four(still, visit(device, still.url))
    ann.page.evaluate("import(document.getElementById('seats-sheet').dataset.script).then(() => 0)")
    hand, start, end = pointer(ann), spot(ann, "#order-4 i"), spot(ann, "#order-2 i")
    hand.press(start)
    hand.move(end)
    hand.release()
    expect_order(ann, "Ann Di Bo Cy")
    ann.expect('#seat-order [style*="translate"]').to_have_count(0)


def test_a_seat_is_moved_by_keyboard_and_keeps_the_focus(visit, still):
    ann = host_of_four(still, visit(DESKTOP, still.url))
    ann.page.keyboard.press("Tab")
    ann.page.keyboard.press("Tab")
    for order in ("Bo Ann Cy Di", "Bo Cy Ann Di", "Bo Cy Di Ann", "Ann Bo Cy Di"):
        ann.expect("#down-1:not([data-ui-held])").to_be_focused()
        ann.page.keyboard.press("Enter")
        expect_order(ann, order)


def test_seats_are_moved_with_scripts_off(visit, still):
    ann = host_of_four(still, visit(PHONE, still.url, java_script_enabled=False))
    ann.press("Move Cy up from place 3")
    expect_order(ann, "Ann Cy Bo Di")
    ann.page.get_by_role("link", name="Done").click()
    ann.expect("#roster b").to_have_text(["Ann", "Cy", "Bo", "Di"])


def test_the_home_page_deals_a_bot_for_a_partner(visit, still):
    sam = visit(PHONE, still.url)
    sam.page.goto("/")
    sam.page.select_option('.quick [name="bots"]', "2")
    sam.press("Play with a bot for a partner")
    sam.press("Play partners with 3 bots")
    sam.expect(".top .seat.partner.bot").to_be_visible()
    sam.problems = [it for it in sam.problems if "400" not in it]


@pytest.mark.parametrize(
    ("mode", "sizes"), [("flip", [13, 5, 9, 2]), ("no_mercy", [19, *[20] * 9])]
)
def test_open_partners_fit_on_every_screen(visit, still, mode, sizes):
    sam = visit(url=still.url)
    hands = [f"{it} red-{seat % 9 + 1}" for seat, it in enumerate(staging.dealt(mode, sizes))]
    sit(still, sam, hands, mode, LONG_NAMES, turn=1, rules=["open_partners"])
    staging.rewrite(still, sam.code, near_the_target)
    staging.act(still, sam.code, "B red-2", "C red-3", "D red-4")
    for view in ("the whole table", "only the hand"):
        sam.page.reload()
        for name, screen in SCREENS.items():
            resize(sam, screen)
            # With only the hand on show, Flip's seats are a row that scrolls.
            found = [
                it for it in faults(sam) if not (view == "only the hand" and _SCROLLED.match(it))
            ]
            assert found == [], (view, name)
        sam.context.request.post(f"/t/{sam.code}/hand-only")


def width_of_a_card(visitor):
    return visitor.page.locator("#cards button").first.evaluate("(it) => it.offsetWidth")


@pytest.mark.parametrize("cards", [3, 7, 14, 24])
def test_with_only_the_hand_on_show_its_cards_are_larger_and_still_fit(visit, still, cards):
    sam = sit(still, visit(url=still.url), staging.dealt("normal", [cards, 7]))
    resize(sam, SCREENS["360"])
    usual = width_of_a_card(sam)
    staging.rewrite(
        still, sam.code, lambda it: it.with_member(replace(it.members[0], hand_only=True))
    )
    load(sam, sam.page.url)
    assert width_of_a_card(sam) > usual * 1.25
    for name, screen in SCREENS.items():
        resize(sam, screen)
        assert faults(sam) == [], name
