"""Dragging by mouse and by touch, and frames that arrive while the player is busy."""

import pytest

from e2e.support import staging
from e2e.support.hands_on import Finger, Mouse, others_move, reconnect, sit, spot
from e2e.support.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.motion

HANDS = ["red-7 green-2 blue-9 wild", "red-draw2 red-3 red-4", "red-1 red-2"]
RED_7 = '#hand [data-card="red-7"]'
DRAGGED = '#ghost[data-ui-fx="drag"]'


@pytest.fixture(params=["mouse", "touch"])
def pointing(request, visit, still):
    """A visitor, and what they point with."""
    device, pointer = (DESKTOP, Mouse) if request.param == "mouse" else (PHONE, Finger)
    sam = visit(device, still.url)
    return sam, pointer(sam)


def drag(visitor, pointer, card, onto):
    pointer.press(spot(visitor, f'#hand [data-card="{card}"]'))
    pointer.move(spot(visitor, onto))
    visitor.expect(DRAGGED).to_have_attribute("data-card", card)
    pointer.release()


def test_only_a_card_that_fits_and_reaches_the_table_is_played(pointing, still):
    sam, pointer = pointing
    sit(still, sam, HANDS)
    sam.page.evaluate("addEventListener('animationstart', (it) => window[it.animationName] = true)")

    drag(sam, pointer, "green-2", "#discard")
    sam.expect("#toasts").to_have_text("That card does not fit. Play red or 5, or draw.")
    sam.page.wait_for_function("() => window.spring")
    drag(sam, pointer, "red-7", "#call")
    drag(sam, pointer, "wild", "#discard")
    sam.press("blue")

    sam.expect("#discard small").to_have_text("blue")
    assert sam.hand() == ["red-7", "green-2", "blue-9"]
    sam.expect("#toasts").to_be_empty()


@pytest.mark.parametrize("answer", ["accepted", "refused"])
def test_a_dropped_card_waits_on_the_pile_for_its_answer(visit, still, answer):
    sam, posts = sit(still, visit(PHONE, still.url, service_workers="block"), HANDS), []
    sam.page.route("**/actions", lambda route: posts.append(route))
    with sam.page.expect_request("**/actions"):
        drag(sam, Finger(sam), "red-7", "#discard")
    sam.card("wild").click()  # A second choice would be dropped, so none is offered.
    sam.expect(".picker").to_be_hidden()
    sam.expect(DRAGGED).to_have_count(1)
    if answer == "accepted":
        posts[0].continue_()
    else:
        posts[0].fulfill(status=409, body="Too late.")
    sam.expect(f"{DRAGGED}, [data-ui-dragged]").to_have_count(0)
    sam.expect(RED_7).to_have_count(int(answer == "refused"))
    sam.problems = [it for it in sam.problems if "409" not in it]


def test_a_wild_tapped_twice_is_lifted_and_no_colour_looks_chosen(visit, still):
    sam = sit(still, visit(PHONE, still.url), HANDS)
    sam.expect(".picker[data-ui-ready]").to_be_attached()
    assert sam.page.get_by_role("button", name="Cancel").count() == 0
    sam.card("wild").dblclick()
    sam.expect('[data-card="wild"]').to_have_css("--lift", "2")
    sam.expect(".picker :focus:not(:focus-visible)").to_have_count(1)
    sam.press("Cancel")
    sam.expect('[data-card="wild"]').to_have_css("--lift", "1")


def test_frames_do_not_disturb_a_drag(pointing, still):
    sam, pointer = pointing
    sit(still, sam, HANDS, turn=1)
    start, end = spot(sam, RED_7), spot(sam, "#status")
    pointer.press(start)
    pointer.move(end)
    # A finger's last move reaches the page only with the next paint.
    arrived = "(y) => Math.abs(parseFloat(ghost.style.getPropertyValue('--y')) - y) < 2"
    sam.page.wait_for_function(arrived, arg=end[1] - start[1])
    held_at = sam.page.locator(DRAGGED).bounding_box()

    others_move(still, sam, "B red-3", "C red-1")
    reconnect(sam)

    assert sam.page.locator(DRAGGED).bounding_box() == held_at
    sam.expect(f"{RED_7}[data-ui-dragged]").to_be_attached()
    pointer.move(spot(sam, "#discard"))
    pointer.release()
    sam.expect("#discard i").to_have_attribute("data-card", "red-7")


def test_frames_do_not_disturb_a_tap(pointing, still):
    sam, pointer = pointing
    sit(still, sam, HANDS)
    pointer.press(spot(sam, RED_7))
    reconnect(sam)
    pointer.release()
    sam.expect("#discard i").to_have_attribute("data-card", "red-7")


def test_frames_do_not_disturb_an_open_picker(visit, still):
    sam = sit(still, visit(PHONE, still.url), HANDS, turn=2)
    others_move(still, sam, "C red-1")
    sam.card("wild").tap()
    sam.page.keyboard.press("ArrowRight")

    others_move(still, sam, "C uno")
    reconnect(sam)

    sam.expect("#s2 .uno").to_be_attached()
    sam.expect(".picker .yellow").to_be_focused()
    sam.page.tap(".picker .yellow")
    sam.expect("#discard small").to_have_text("yellow")


def test_a_key_that_comes_before_a_picker_is_painted_works_in_it(visit, still):
    sam = sit(still, visit(PHONE, still.url), HANDS)
    sam.page.evaluate("() => { window.requestAnimationFrame = (task) => (window.paint = task) }")
    sam.card("wild").tap()
    sam.page.keyboard.press("ArrowRight")
    sam.page.evaluate("() => new Promise((done) => (paint(), setTimeout(done)))")
    sam.expect(".picker .yellow").to_be_focused()


def test_frames_do_not_disturb_a_focused_card(visit, still):
    hands = ["green-2 blue-9", "red-1 red-2", "red-draw2 red-3"]
    sam = sit(still, visit(url=still.url), hands, turn=2)
    sam.card("blue-9").focus()
    focused = sam.page.query_selector(":focus")

    others_move(still, sam, "C red-draw2")
    sam.expect("#cards button").to_have_count(4)
    reconnect(sam)

    assert focused.evaluate("(card) => card === document.activeElement")
    assert focused.get_attribute("data-card") == "blue-9"


def test_frames_do_not_disturb_a_message_or_an_open_sheet(visit, still):
    sam = sit(still, visit(PHONE, still.url), HANDS, turn=1)
    sam.open("chat")
    sam.page.locator("#say [name=text]").press_sequentially("Good ")
    others_move(still, sam, "B red-3")
    reconnect(sam)
    sam.page.keyboard.type("luck\n")
    sam.expect("#chat bdi").to_have_text("Good luck")


def test_a_card_lifts_before_the_server_answers(visit, still):
    sam = sit(still, visit(PHONE, still.url), HANDS)
    held = []
    sam.page.route("**/actions", lambda route: held.append(route))
    with sam.page.expect_request("**/actions"):
        sam.card("red-7").tap()
    sam.expect(f"{RED_7}[data-ui-lifted]").to_be_visible()
    held[0].continue_()
    sam.expect("#discard i").to_have_attribute("data-card", "red-7")


def test_a_tap_on_the_draw_pile_draws(visit, still):
    sam = sit(still, visit(PHONE, still.url), HANDS)
    sam.page.tap("#deck")
    sam.expect("#cards .new").to_have_attribute("data-card", "yellow-1")


def test_a_hand_that_overflows_once_the_phone_is_turned_can_be_scrolled(visit, still):
    sam = sit(still, visit(PHONE, still.url), staging.dealt("normal", [24, 7]))
    sam.expect("#cards button >> nth=0").to_have_css("touch-action", "none")
    # As on a slow phone, the cards slide long after the turn.
    sam.page.evaluate("for (const it of cards.children) it.style.transitionDelay = '.5s'")
    sam.page.set_viewport_size({"width": 320, "height": 560})
    sam.expect("#cards button >> nth=0").to_have_css("touch-action", "pan-y")
