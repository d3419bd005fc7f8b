"""axe-core on every page, and play by keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from e2e.support import staging, tour
from e2e.support.hands_on import others_move, sit
from e2e.support.layout import settle
from e2e.support.visitor import DESKTOP, MY_MOVE, PHONE, PLAYABLE, TV

# Its defaults, which include its best practices, and the rule that WCAG 2.2 adds.
_RUN = """async () => {
  const { violations } = await axe.run({
    resultTypes: ["violations"],
    rules: { "target-size": { enabled: true } },
  });
  return violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id} at ${it.target}`));
}"""
_AXE = Axe().axe_script


def violations(visitor):
    settle(visitor)
    if not visitor.page.evaluate("'axe' in window"):
        visitor.page.evaluate(_AXE)
    return visitor.page.evaluate(_RUN)


@pytest.mark.parametrize(
    ("walk", "device"),
    [*((walk, PHONE) for walk in tour.WALKS), (tour.table, DESKTOP), (tour.shared_screen, TV)],
    ids=[*(walk.__name__ for walk in tour.WALKS), "desktop", "tv"],
)
def test_axe_finds_nothing(visit, still, walk, device):
    sam = visit(device, still.url)
    found = {scene: violations(sam) for scene in walk(still, sam)}
    assert found
    assert {scene: faults for scene, faults in found.items() if faults} == {}


def test_axe_would_find_a_card_with_no_name(visit, still):
    sam = sit(still, visit(PHONE, still.url), ["red-1 red-2", "blue-2"])
    sam.card("red-1").evaluate("(card) => (card.ariaLabel = card.title = '')")
    assert [it.split()[0] for it in violations(sam)] == ["button-name"]


def press_until_focused(visitor, key, selector):
    for _ in range(60):
        if visitor.page.evaluate("(it) => document.activeElement.matches(it)", selector):
            return
        visitor.page.keyboard.press(key)
    raise AssertionError(f"{key} never reached {selector}")


def test_a_round_is_played_by_keyboard_alone(visit, server):
    sam = visit()
    page, keys = sam.page, sam.page.keyboard
    page.goto("/")
    press_until_focused(sam, "Tab", '.quick [name="bots"]')
    keys.press("1")
    press_until_focused(sam, "Tab", ".quick button")
    keys.press("Enter")
    page.wait_for_url("**/t/*")
    # Small hands, so that the round is short.
    hands = ["blue-1 blue-2 green-skip wild", "red-1 red-2 green-4 yellow-6 yellow-8"]
    staging.arrange(server, sam.code, hands)
    page.reload()
    while sam.wait_for_my_move():
        prompt = page.locator(MY_MOVE).first.get_attribute("value")
        if sam.has("#call button:enabled"):
            keys.press("u")
            page.wait_for_selector("#call .called")
        if sam.has(PLAYABLE):
            press_until_focused(sam, "ArrowRight", PLAYABLE)
            wild = sam.has(":focus[popovertarget]")
            keys.press("Enter")
            if wild:
                keys.press("Enter")
        else:
            keys.press("p" if sam.has("#pass") else "d")
        page.wait_for_selector(f'[name="prompt"][value="{prompt}"]', state="detached")
    press_until_focused(sam, "Tab", "#next .main")
    keys.press("Enter")
    sam.expect('#status[data-status="playing"]').to_be_visible()


def test_each_key_does_its_job(visit, still):
    hands = ["blue-1 wild", "red-1 red-2"]
    sam = sit(still, visit(url=still.url), hands, deck="red-3 " * 9, turn=1)
    keys = sam.page.keyboard
    others_move(still, sam, "B red-1")
    keys.press("c")
    sam.expect("#s1 > span").to_have_text("3")
    keys.press("u")
    sam.expect("#call .called").to_be_visible()

    press_until_focused(sam, "ArrowLeft", '[data-card="wild"]')
    keys.press("Enter")
    keys.press("ArrowRight")
    sam.expect(".picker .yellow").to_be_focused()
    keys.press("Escape")
    sam.expect(".picker").to_be_hidden()
    sam.expect('#hand [data-card="wild"]').to_be_focused()

    keys.press("d")
    sam.expect("#cards .new").to_have_attribute("aria-label", "red 3, playable")
    keys.press("p")
    sam.expect("#status").to_contain_text("is playing")


def test_keys_are_off_while_typing_and_when_switched_off(visit, still):
    sam = sit(still, visit(url=still.url), ["red-1 blue-2 blue-3", "blue-2"], people=True)
    sam.page.locator("#say [name=text]").press_sequentially("dpuc")
    sam.open("menu")
    sam.page.uncheck('[data-setting="keys"]')
    sam.page.keyboard.press("Escape")
    sam.page.keyboard.press("d")
    sam.card("red-1").click()
    sam.expect("#discard i").to_have_attribute("data-card", "red-1")
    assert len(staging.stored(still, sam.code).round.position.hands[0]) == 2
    sam.expect("#say [name=text]").to_have_value("dpuc")


def test_the_focus_is_back_on_a_wild_whose_colour_did_not_get_through(visit, still):
    sam = sit(still, visit(url=still.url, service_workers="block"), ["wild blue-1", "blue-2"])
    sam.page.route("**/actions", lambda route: route.abort("aborted"))
    for key in ("ArrowRight", "Enter", "Enter"):
        sam.page.keyboard.press(key)
    sam.expect("#toasts").to_contain_text("did not get through")
    sam.expect('#hand [data-card="wild"]').to_be_focused()
    sam.problems = [it for it in sam.problems if "Failed to fetch" not in it]


def test_keys_work_after_a_click_in_the_docked_chat(visit, still):
    sam = sit(still, visit(url=still.url), ["blue-1 blue-2", "blue-3"], people=True)
    sam.press("Nice one!")
    sam.page.keyboard.press("d")
    sam.expect("#hand [data-card]").to_have_count(3)


def test_forced_colours_leave_the_cards_and_the_turn_plain_to_see(visit, still):
    sam = sit(still, visit(PHONE, still.url, forced_colors="active"), ["red-1", "blue-3"], turn=1)
    sam.expect("#cards button").to_have_css("background-color", "rgb(214, 40, 57)")
    sam.expect("#s1").to_have_css("outline", "rgb(0, 0, 0) solid 3px")
    icon = "(it) => getComputedStyle(it, '::before').backgroundColor"
    assert sam.page.locator(".icon.menu").evaluate(icon) == "rgb(0, 0, 0)"


def test_the_turn_and_the_story_are_announced_by_regions_that_outlive_frames(visit, still):
    sam = sit(still, visit(url=still.url), ["red-1 blue-2", "red-7 red-8 red-9"], turn=1)
    live = sam.page.query_selector_all('#status[role="status"], #story[aria-live]')
    others_move(still, sam, "B red-7")
    story, status = (it.text_content() for it in live)
    assert "red 7" in story
    assert "Your turn" in status
    assert sam.page.title() == "Your turn · UNO"
