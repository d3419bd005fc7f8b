"""What someone else does never disturbs what I am reading, selecting, typing or have open."""

import pytest

from e2e.support import staging
from e2e.support.hands_on import next_frame, others_move, reconnect, sit
from e2e.support.plain import PlainPlayer
from e2e.support.visitor import DESKTOP, PHONE

_SCROLL = """(list, top) => new Promise((done) => {
  list.addEventListener("scroll", () => done(), { once: true });
  list.scrollTop = top;
})"""
_FROM_THE_END = "(list) => list.scrollHeight - list.clientHeight - list.scrollTop"


def top_of(locator):
    return locator.bounding_box()["y"]


def without_scroll_anchoring(visitor):
    """As in Safari."""
    for it in visitor.page.locator("#chat, #log").all():
        it.evaluate("(it) => (it.style.overflowAnchor = 'none')")


@pytest.mark.parametrize("safari", [False, True], ids=["anchored", "unanchored"])
def test_the_chat_stays_on_the_line_being_read_and_otherwise_follows_its_end(friends, safari):
    sam, priya = friends()
    chat, path = sam.page.locator("#chat"), f"/t/{sam.code}/chat"
    for number in range(20):
        priya.post(path, text=f"Line {number}, which is long enough to run on to a second line")
    sam.expect("#chat p").to_have_count(20)
    sam.open("chat")
    if safari:
        without_scroll_anchoring(sam)
    chat.evaluate(_SCROLL, 200)
    line = chat.get_by_text("Line 8,")
    line.select_text()
    was = top_of(line)
    for text in ("Twenty", "Twenty-one"):
        priya.post(path, text=text)
        sam.expect("#chat").to_contain_text(text)
    assert top_of(line) == pytest.approx(was, abs=2)
    assert sam.page.evaluate("String(getSelection())").startswith("Line 8,")

    chat.evaluate(_SCROLL, 10_000)
    priya.post(path, text="The last, which is also long enough to run on to a second line")
    sam.expect("#chat").to_contain_text("The last")
    assert chat.evaluate(_FROM_THE_END) < 2


@pytest.mark.motion
def test_the_log_stays_on_the_line_being_read(visit, still):
    reds = " ".join(f"red-{number}" for number in range(1, 10))
    sam = sit(still, visit(PHONE, still.url), [reds, reds])
    others_move(still, sam, *(f"{who} red-{number}" for number in range(1, 7) for who in "AB"))
    sam.open("log")
    sam.page.wait_for_function("() => !document.getElementById('log-sheet').getAnimations().length")
    without_scroll_anchoring(sam)
    sam.page.locator("#log").evaluate(_SCROLL, 60)
    line = sam.page.locator("#log li", has_text="red 5").first
    was = top_of(line)
    others_move(still, sam, "A red-7", "B red-7")
    assert top_of(line) == pytest.approx(was, abs=2)


def test_a_hand_keeps_its_scroll_and_a_selection_keeps_the_focus_away(visit, still):
    hands = staging.dealt("normal", [45, 3, 3])
    sam = sit(still, visit(PHONE, still.url), [hands[0], "red-1 red-2", "red-3 red-4"], turn=1)
    sam.page.locator("#hand").evaluate(_SCROLL, 60)
    sam.page.locator("#heading b").select_text()
    sam.page.keyboard.press("Control+c")
    others_move(still, sam, "B red-1", "C red-3")
    reconnect(sam)
    assert sam.page.evaluate("[hand.scrollTop, String(getSelection())]") == [60, "Normal"]


@pytest.mark.parametrize(("sheet", "box"), [("rules", "#rules"), ("menu", "#menu-sheet > div")])
def test_a_sheet_stays_as_it_is_through_joins_settings_and_a_deal(friends, still, sheet, box):
    sam, priya = friends(PHONE | {"viewport": {"width": 360, "height": 400}})
    table = f"/t/{sam.code}"
    sam.context.request.post(f"{table}/host", form={"target": 2})
    sam.open(sheet)
    sam.page.wait_for_selector(f"{box} :is(h3, #leave)")
    scroller = sam.page.locator(box)
    scroller.evaluate(_SCROLL, 40)
    for change in (
        lambda: PlainPlayer(still.url).post("/join", code=sam.code, name="Otto"),
        lambda: priya.post(f"{table}/settings", private=0),
        lambda: priya.post(f"{table}/settings", private=1, mode="flip"),
        lambda: priya.post(f"{table}/chat", text="Ready?"),
        lambda: priya.post(f"{table}/start"),
    ):
        with next_frame(sam):
            change()
        assert scroller.is_visible()
        assert scroller.evaluate("(it) => it.scrollTop") >= 40


def test_a_table_that_is_made_private_gains_its_box_and_keeps_a_half_typed_name(visit, still):
    priya, sam = PlainPlayer(still.url), visit(DESKTOP, still.url)
    table = f"/t/{priya.post('/tables', name='Priya', mode='normal').code}"
    sam.join(table, "Sam").open("menu")
    sam.page.fill("#rename [name=name]", "Samu")
    priya.post(f"{table}/settings", private=1)
    sam.expect("#say [name=text]").to_be_visible()
    sam.expect("#rename [name=name]").to_be_focused()
    sam.expect("#rename [name=name]").to_have_value("Samu")
    sam.page.keyboard.press("Escape")
    sam.page.fill("#say [name=text]", "Hello")
    sam.page.keyboard.press("Enter")
    sam.expect("#chat bdi").to_have_text("Hello")


def test_open_folds_and_their_focus_outlast_a_join(friends, still):
    sam, _ = friends()
    request, table = sam.context.request, f"/t/{sam.code}"
    sam.page.click("#roster summary")
    with next_frame(sam):
        request.post(f"{table}/bots")
    sam.expect("#roster [open] > summary").to_be_focused()

    request.post(f"{table}/start")
    sam.open("menu")
    sam.page.click(".dismiss summary")
    PlainPlayer(still.url).post("/join", code=sam.code, name="Otto")
    sam.expect("#menu").to_contain_text("Otto")
    sam.expect(".dismiss[open] > summary").to_be_focused()


def test_the_scores_keep_their_scroll(visit, still):
    sam = sit(still, visit(PHONE, still.url), ["red-1", *staging.dealt("normal", [9] * 8)])
    sam.card("red-1").tap()
    sam.page.locator("#scores").evaluate(_SCROLL, 120)
    with next_frame(sam):
        PlainPlayer(still.url).post("/join", code=sam.code, name="Otto")
    reconnect(sam)
    assert sam.page.evaluate("scores.scrollTop") == 120
