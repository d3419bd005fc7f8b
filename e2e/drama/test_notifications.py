"""The system notification that says "Your turn"."""

import pytest

from e2e.support.hands_on import others_move, sit
from e2e.support.senses import choose, felt

HANDS = ["red-7 red-9 blue-9", "red-3 red-4 red-8"]
# A browser without a screen shows none, and hides no tab.
_NOTIFICATIONS = """
  window.Notification = class {
    static permission = "default";
    static requestPermission = async () => (Notification.permission = window.answer);
    constructor(title, { body }) { felt.notices.push(`${title}: ${body}`); }
    close() { felt.notices.push("closed"); }
  };
  window.hide = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
"""


@pytest.fixture
def seated(sam, still):
    sam.page.add_init_script(_NOTIFICATIONS)
    return sit(still, sam, HANDS, names=["Sam", "Priya"], turn=1)


def test_it_comes_while_the_tab_is_hidden_and_goes_when_it_is_shown(seated, still):
    seated.page.evaluate("answer = 'granted'")
    choose(seated, notify=True)
    others_move(still, seated, "B red-3")
    assert felt(seated, "notices") == []
    seated.page.evaluate("hide(true)")
    others_move(still, seated, "A red-7")
    others_move(still, seated, "B red-4")
    assert felt(seated, "notices") == ["Your turn: Priya played red 4"]
    seated.page.evaluate("hide(false)")
    assert felt(seated, "notices") == ["closed"]


def test_it_is_off_until_it_is_switched_on(seated, still):
    seated.page.evaluate("Notification.permission = 'granted', hide(true)")
    others_move(still, seated, "B red-3")
    assert felt(seated, "notices") == []


def test_a_browser_that_refuses_leaves_it_off_and_says_so(seated):
    seated.page.evaluate("answer = 'denied'")
    seated.open("menu")
    seated.page.click('[data-setting="notify"]')
    seated.expect("#toasts").to_contain_text("does not let the site notify you")
    seated.expect('[data-setting="notify"]').not_to_be_checked()
