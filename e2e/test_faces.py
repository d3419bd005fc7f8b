"""Every card can be told from every other, and by more than its hue."""

import io
import re

import pytest
from PIL import Image

from e2e.support.faces import show_every_face
from uno.engine.cards import FACES

# With every colour made the same, only the shapes are left to tell the suits apart.
_ONE_COLOR = """(cards) => cards.map((it) => {
  Object.assign(it.style, { color: "#fff", background: "#000", borderColor: "#000" });
  return it.getBoundingClientRect().toJSON();
})"""


def outlines(visitor):
    boxes = visitor.page.locator("[data-card]").evaluate_all(_ONE_COLOR)
    page = Image.open(io.BytesIO(visitor.page.screenshot(full_page=True)))
    inked = page.convert("L").point(lambda it: 255 * (it > 110))
    return {
        inked.crop([round(box[it]) for it in ("left", "top", "right", "bottom")]).tobytes()
        for box in boxes
    }


def fonts_used(visitor):
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("DOM.enable")
    session.send("CSS.enable")
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    cards = session.send("DOM.querySelectorAll", {"nodeId": root, "selector": "[data-card]"})
    return {
        font["familyName"]
        for card in cards["nodeIds"]
        for font in session.send("CSS.getPlatformFontsForNode", {"nodeId": card})["fonts"]
    }


@pytest.mark.parametrize("within", ["", "backs"], ids=["in a hand", "in miniature"])
def test_each_face_has_its_own_outline(visit, still, within):
    sam = visit(url=still.url)
    show_every_face(sam, within=within)
    assert fonts_used(sam) == {"Cards"}
    assert len(outlines(sam)) == len(FACES)


def test_numbers_are_still_told_apart_where_fonts_are_blocked(visit, still):
    def without_the_font(route):
        css = re.sub(r"@font-face\{.*?\}", "", route.fetch().text())
        route.fulfill(body=css, content_type="text/css; charset=utf-8")

    sam = visit(url=still.url, service_workers="block")
    sam.page.route("**/app.css", without_the_font)
    show_every_face(sam)
    assert "Cards" not in fonts_used(sam)
    # Every system can draw the numbers of the eight colours. The signs depend on its fonts.
    assert len(outlines(sam)) >= 8 * 10
