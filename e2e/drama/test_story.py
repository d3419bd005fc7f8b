"""What a phone has in view of the story, the scores, and what a card does."""

import pytest

from e2e.support import staging
from e2e.support.hands_on import Finger, next_frame, others_move, sit, spot
from e2e.support.layout import SCREENS, near_the_target, resize
from e2e.support.tour import NAMES
from e2e.support.visitor import DESKTOP, PHONE

_IN_VIEW = """() => [...document.querySelectorAll("#story li")].filter((line) => {
  const [a, b] = [line, line.parentNode].map((it) => it.getBoundingClientRect());
  return a.height >= line.scrollHeight - 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
}).map((it) => it.innerText)"""


def hit_and_then_a_long_wait(server, visitor):
    hands = ["red-2 blue-9", *["red-1 blue-3 blue-4"] * 6, "red-draw2 blue-1 blue-2"]
    sit(server, visitor, hands, names=NAMES, turn=7, deck="green-8 " * 20)
    staging.act(server, visitor.code, "H red-draw2", *(f"{it} red-1" for it in "BCDEFG"))


@pytest.mark.parametrize("scripts", [True, False])
def test_what_was_done_to_me_and_the_latest_move_are_in_view(visit, still, sam, scripts):
    hit_and_then_a_long_wait(still, sam)
    cookies = sam.context.storage_state()
    reader = visit(PHONE, still.url, java_script_enabled=scripts, storage_state=cookies)
    reader.page.goto(sam.page.url)
    for screen in SCREENS.values():
        reader.page.set_viewport_size(screen)
        lines = reader.page.evaluate(_IN_VIEW)
        assert lines[0] == "Kwame played red +2 on you: you took 2", screen
        assert lines[-1] == "Sofia played red 1", screen


def test_a_tap_unrolls_the_story_and_my_move_clears_it(sam, still):
    hit_and_then_a_long_wait(still, sam)
    others_move(still, sam, "H draw")
    assert len(sam.page.evaluate(_IN_VIEW)) < 9
    sam.page.tap("#story")
    assert len(sam.page.evaluate(_IN_VIEW)) == 9
    with next_frame(sam):
        sam.card("red-2").tap()
    sam.expect("#story li").to_have_text(["You played red 2"])


def test_the_scores_and_the_target_are_in_view_during_a_round(sam, still):
    sit(still, sam, ["red-2 blue-9"] * 4, names=NAMES)
    with next_frame(sam):
        staging.rewrite(still, sam.code, near_the_target)
    resize(sam, SCREENS["320"])
    sam.expect("#scores li").to_have_text(
        ["First to 500", "Sam 420", "Priya 365", "Maya 210", "Otto 88"]
    )
    sam.expect("#scores li >> nth=-1").to_be_in_viewport(ratio=1)


def test_a_card_says_what_it_does_under_a_mouse_or_the_focus(visit, still):
    sam = sit(still, visit(DESKTOP, still.url), ["red-skip blue-draw2 wild", "blue-1 blue-2"])
    sam.card("blue-draw2").hover(force=True)
    sam.expect("#tip").to_contain_text("takes 2")
    sam.page.hover("#heading")
    sam.expect("#tip").to_be_empty()
    sam.card("red-skip").focus()
    sam.page.keyboard.press("End")
    sam.page.keyboard.press("ArrowRight")
    sam.expect("#tip").to_have_text(sam.page.evaluate("document.activeElement.title"))
    sam.page.keyboard.press("Escape")
    sam.expect("#tip").to_be_empty()


def test_a_card_that_is_held_says_what_it_does_and_is_not_played(sam, still):
    sit(still, sam, ["red-skip blue-1 blue-2", "blue-3 blue-4"])
    finger = Finger(sam)
    finger.press(spot(sam, '#cards [data-card="red-skip"]'))
    sam.expect("#tip").to_contain_text("misses a turn")
    finger.release()
    sam.expect("#tip").to_be_empty()
    assert len(staging.stored(still, sam.code).round.position.hands[0]) == 3
    with next_frame(sam):
        sam.card("red-skip").tap()
    assert "red-skip" not in sam.hand()


def test_no_refusal_covers_the_chance_to_challenge(sam, still):
    hands = ["red-2 green-4", "wild-draw4 red-1 green-3"]
    sit(still, sam, hands, names=NAMES, turn=1, rules=["challenge"])
    others_move(still, sam, "B wild-draw4 blue")
    sam.expect("#challenge").to_contain_text("Priya")
    for screen in SCREENS.values():
        resize(sam, screen)
        sam.card("green-4").dispatch_event("click")
        toast, offer = (sam.page.locator(it).bounding_box() for it in ("#toasts", "#challenge"))
        assert offer["y"] >= 0
        assert offer["y"] + offer["height"] <= toast["y"], screen
