"""A double tap or a double Enter does one thing, and a deliberate second press does another."""

import pytest

from e2e.support import staging
from e2e.support.hands_on import others_move, sit, stop_time
from e2e.support.visitor import DESKTOP, PHONE

HANDS = ["red-skip red-1 red-2 wild", "red-3 red-4 red-6"]


@pytest.fixture(params=["pointer", "keyboard"])
def twice(request):
    """Press, let `between` wait for the page to change, and press again 400 ms after the first.

    Returns the last word of each post that went out. Each click counts as a first, as in Safari.
    """

    def press(visitor, selector, between=lambda: None):
        page, posts = visitor.page, []
        page.on("request", lambda it: it.method == "POST" and posts.append(it.url.split("/")[-1]))
        control = page.locator(selector).first
        control.hover()
        if request.param == "keyboard":
            control.focus()
        box = control.bounding_box()

        def once():
            if request.param == "keyboard":
                page.keyboard.press("Enter")
            else:
                page.mouse.click(box["x"] + 24, box["y"] + box["height"] / 2)

        visitor.expect("[data-ui-held]").to_have_count(0)  # An earlier hold is on a real timer.
        stop_time(visitor)
        once()
        between()
        page.clock.run_for(400)
        once()
        page.clock.resume()
        visitor.expect("[data-ui-held], .htmx-request").to_have_count(0)
        return posts

    return press


def test_a_bot_is_added_once_and_a_later_press_adds_another(friends, twice):
    sam, _ = friends()
    members = sam.expect("#roster .member")
    assert twice(sam, "#bots-form button", lambda: members.to_have_count(3)) == ["bots"]
    sam.press("Add a bot")
    sam.press("Add a bot")
    members.to_have_count(5)


def test_lock_does_not_then_unlock(friends, twice):
    sam, _ = friends()
    sam.open("menu")
    lock = sam.expect("#lock-form")
    assert twice(sam, "#lock-form button", lambda: lock.to_contain_text("Unlock")) == ["lock"]
    lock.to_be_visible()


def test_deal_is_not_refused_and_presses_nothing_in_the_round(friends, twice):
    sam, _ = friends()
    assert twice(sam, "#start-form button", sam.expect("#cards").to_be_visible) == ["start"]
    sam.expect("#toasts").to_be_empty()


def test_pause_neither_resumes_nor_opens_the_menu_again(visit, still, twice):
    sam = sit(still, visit(PHONE, still.url), HANDS)
    sam.open("menu")
    assert twice(sam, "#pause-form button", sam.expect("#menu").to_be_hidden) == ["pause"]
    sam.expect("#status").to_have_attribute("data-status", "paused")
    sam.expect("#menu").to_be_hidden()


def test_send_says_it_once(friends, twice):
    sam, _ = friends(DESKTOP)
    sam.page.fill("#say [name=text]", "Hello")
    assert twice(sam, "#say button") == ["chat"]
    sam.expect("#chat bdi").to_have_text(["Hello"])


def test_a_sheet_and_a_fold_stay_open(friends, twice):
    sam, _ = friends()
    twice(sam, ".icon.menu")
    assert twice(sam, "#leave summary") == []
    sam.expect("#leave button").to_be_visible()


def test_the_card_that_slides_into_place_is_not_played(visit, still, twice):
    sam = sit(still, visit(PHONE, still.url), ["red-skip red-skip red-skip blue-1", "red-3"])
    played = sam.expect("#cards button")
    assert twice(sam, "#cards button", lambda: played.to_have_count(3)) == ["actions"]


def test_a_second_click_that_the_page_hears_of_late_is_still_a_second_click(friends):
    sam, _ = friends()
    sam.open("menu")
    sam.expect("[data-ui-held]").to_have_count(0)
    sam.page.dispatch_event(".icon.menu", "click", {"detail": 2})
    sam.expect("#menu").to_be_visible()


def test_moves_follow_one_another_with_no_wait(visit, still):
    sam = sit(still, visit(PHONE, still.url), HANDS, deck="blue-8 " * 9)
    stop_time(sam)
    sam.card("red-skip").tap()
    sam.expect("#cards button").to_have_count(3)
    for cards, reply in [(4, "B red-3"), (5, "B red-4")]:
        sam.page.tap("#draw")
        sam.expect("#cards button").to_have_count(cards)
        others_move(still, sam, reply)
    assert len(staging.stored(still, sam.code).round.position.hands[0]) == 5
