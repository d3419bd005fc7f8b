"""How a frame changes the page: what htmx keeps as it swaps one in."""

import pytest

from e2e.support import staging
from e2e.support.hands_on import next_frame, others_move, reconnect, sit
from e2e.support.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.motion

HANDS = ["red-7 green-2 blue-9", "red-3 red-4 red-6", "red-1 red-2"]

_RECEIVE = """(html) => {
  for (const it of document.querySelectorAll("*")) it.wasHere = true;
  document.dispatchEvent(new CustomEvent("uno:receive", { detail: { html } }));
}"""
_KEPT = """() => [...document.querySelectorAll("#shown *")]
  .filter((it) => it.wasHere).map((it) => it.id || it.localName)"""


@pytest.fixture
def sam(visit, still):
    return sit(still, visit(PHONE, still.url), HANDS, turn=1)


def show(visitor, inside):
    """Send a frame for one region. Returns the elements that were kept, by id or by tag."""
    visitor.page.evaluate(_RECEIVE, f'<div id="shown">{inside}</div>')
    return visitor.page.evaluate(_KEPT)


def test_a_region_ends_up_as_it_was_sent_and_keeps_the_elements_that_it_can(sam):
    for before, after, kept in [
        ('<i title="a" lang="de">x</i>', '<i title="b" dir="rtl">y</i>', ["i"]),
        ('<i id="a"></i><i id="b"></i>', '<i id="b"></i> <i id="c"></i><i id="a"></i>', ["b", "a"]),
        ('<div><i id="a"></i></div>', '<ol><li><i id="a">x</i></li></ol>', ["a"]),
        ('<i id="a"></i>', '<b id="a"></b>', []),
        ('<i id="a"></i>', '<i id="b"></i>', []),
        ('<i class="a"></i>', '<i class="b"></i>', ["i"]),
        ("<p><b>Ann</b> wins</p>", "<p><b>Ann</b> draws</p>", ["p"]),
        ("a<i></i>b", "", []),
    ]:
        show(sam, "")
        show(sam, before)
        assert show(sam, after) == kept
        assert sam.page.inner_html("#shown") == after


def test_the_focus_stays_while_neighbours_come_and_go(sam):
    def forms(*names):
        return " ".join(f'<form id="{it}"> <button>{it}</button> </form>' for it in names)

    show(sam, forms("a", "b", "c"))
    sam.page.focus("#b button")
    for names in ("bc", "xyb", "b"):
        show(sam, forms(*names))
        sam.expect("#b button").to_be_focused()


def test_what_belongs_to_the_player_or_to_script_is_left_alone(sam):
    show(sam, "<details open><summary>a</summary></details>")
    details = sam.page.locator("#shown details")
    details.evaluate("(it) => { it.open = false; it.dataset.uiSays = 'Hi'; it.style.order = 1; }")
    show(sam, "<details open><summary>b</summary></details>")
    assert details.evaluate("(it) => it.outerHTML") == (
        '<details data-ui-says="Hi" style="order: 1;"><summary>b</summary></details>'
    )


def test_htmx_posts_a_move_and_swaps_its_frame(visit, still):
    sam = sit(still, visit(PHONE, still.url), HANDS)
    sam.page.evaluate("""() => {
      window.seen = [];
      for (const name of ["htmx:before:request", "htmx:after:settle"])
        document.addEventListener(name, ({ target }) => seen.push(`${name} ${target.localName}`));
    }""")
    with sam.page.expect_request("**/actions") as posted:
        sam.card("red-7").click()
    sam.expect("#discard i").to_have_attribute("data-card", "red-7")
    assert posted.value.headers["hx-boosted"] == "true"
    assert {"htmx:before:request form", "htmx:after:settle body"} <= set(sam.page.evaluate("seen"))


def test_a_button_keeps_the_focus_and_its_meaning_when_the_menu_changes(sam, still):
    sam.open("menu")
    sam.page.focus('#menu [action$="/lock"] button')
    sam.context.request.post(f"/t/{sam.code}/pause")
    sam.expect('#menu [action$="/pause"]').to_have_count(0)
    sam.expect("#menu :focus").to_have_text("Lock the table")


def test_any_element_with_an_id_can_be_a_region_and_an_unknown_one_is_passed_over(sam):
    name = sam.card("red-7").get_attribute("id")
    frame = f'<p id="gone"></p><button id="{name}" data-card="red-7" class="new"></button>'
    sam.page.evaluate(_RECEIVE, frame)
    sam.expect("#cards .new").to_have_attribute("data-card", "red-7")
    assert sam.hand() == HANDS[0].split()


def test_a_closed_sheet_is_out_of_sight_and_still_keeps_up(sam, still):
    sam.open("chat")
    sam.page.fill("#say [name=text]", "Good")
    sam.page.keyboard.press("Escape")
    others_move(still, sam, "B red-3")
    others_move(still, sam, "C red-1")
    reconnect(sam)
    sam.expect("#log li:visible, #chat:visible, #menu:visible").to_have_count(0)

    sam.open("log")
    sam.expect("#log li:visible").to_contain_text(["played red 1", "played red 3"])
    sam.open("chat")
    sam.expect("#say [name=text]").to_have_value("Good")


def test_the_log_and_the_chat_come_back_when_there_is_room_to_dock_them(sam, still):
    with next_frame(sam):
        staging.rewrite(still, sam.code, staging.with_people)
    sam.page.set_viewport_size(DESKTOP["viewport"])
    sam.expect("#say [name=text]").to_be_visible()
    sam.expect("#log li >> nth=0").to_be_visible()


@pytest.mark.parametrize("mode", ["normal", "no_mercy", "flip"])
def test_a_table_of_four_with_big_hands_has_at_most_300_elements(visit, still, mode):
    sam = sit(still, visit(PHONE, still.url), staging.dealt(mode, [14] * 4), mode)
    assert sam.page.locator("*").count() <= 300


def test_a_docked_log_fills_once_the_waiting_room_is_left(visit, still):
    sam = visit(DESKTOP, still.url).host()
    visit(url=still.url).join(sam.page.url, "Priya")
    sam.expect("#log-sheet").to_be_hidden()
    sam.press("Deal")
    sam.expect("#log").to_contain_text("The round opens on")


def test_a_menu_that_is_opened_again_is_not_one_tap_from_leaving(sam):
    sam.open("menu")
    sam.page.click("#leave summary")
    sam.expect("#leave button").to_be_visible()
    sam.page.keyboard.press("Escape")
    sam.open("menu")
    sam.expect("#leave summary").to_be_visible()
    sam.expect("#leave button").to_be_hidden()


def test_a_double_tap_removes_one_bot(visit, still):
    sam = sit(still, visit(PHONE, still.url), [*HANDS, "blue-1"])
    sam.open("menu")
    sam.page.click(".dismiss summary")
    sam.page.click(".dismiss button >> nth=0")
    sam.expect(".dismiss button").to_have_count(2)
    sam.page.locator(".dismiss button").first.dispatch_event("click", {"detail": 2})
    sam.press("Pause")
    sam.expect("#status").to_have_attribute("data-status", "paused")
    assert len(staging.stored(still, sam.code).members) == 3
