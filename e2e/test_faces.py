"""Every card can be told from every other, and by more than its hue."""

import re

from e2e.support.faces import outlines, show_every_face
from uno.engine.cards import FACES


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


def test_each_face_has_its_own_outline(visit, still):
    sam = visit(url=still.url)
    show_every_face(sam)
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
