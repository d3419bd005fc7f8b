"""Browsers that lack colour fonts, the speaker or scripts."""

import base64
import io
import re

import pytest
from fontTools.ttLib import TTFont

from e2e.support import staging
from e2e.support.faces import outlines, show_every_face
from e2e.support.hands_on import others_move, sit
from e2e.support.visitor import DESKTOP, PHONE
from scripts.font import FONT
from uno.engine.cards import FACES

_COUNT_TONES = """
  window.tones = 0;
  window.AudioContext = class extends AudioContext {
    constructor() { window.audio = super(); }
  };
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
"""
# Sound waits on a shorter timer, and timers fire in order.
_TONES = "new Promise((done) => setTimeout(() => done(tones), 150))"


def without_colour_fonts(route):
    font, plain = TTFont(FONT), io.BytesIO()
    del font["COLR"], font["CPAL"]
    font.save(plain)
    encoded = base64.b64encode(plain.getvalue()).decode()
    css = re.sub(r"(?<=woff2;base64,)[\w+/=]+", encoded, route.fetch().text())
    route.fulfill(body=css, content_type="text/css; charset=utf-8")


def test_without_colour_fonts_each_colour_still_has_its_shape(visit, still):
    sam = visit(url=still.url, service_workers="block")
    sam.page.route("**/app.css", without_colour_fonts)
    show_every_face(sam)
    assert len(outlines(sam)) == len(FACES)


def test_no_tone_is_queued_while_audio_is_suspended(visit, still):
    sam = visit(PHONE, still.url)
    sam.page.add_init_script(_COUNT_TONES)
    sit(still, sam, ["red-1 red-2", "red-3 red-4 red-6"], turn=1).page.tap("#heading")
    sam.page.wait_for_function("() => window.audio?.state === 'running'")
    sam.page.evaluate(_TONES)
    sam.page.evaluate("audio.suspend()")
    others_move(still, sam, "B red-3")
    assert sam.page.evaluate(_TONES) == 0
    sam.page.evaluate("audio.resume()")
    others_move(still, sam, "A red-1")
    assert sam.page.evaluate(_TONES) > 0


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_with_scripts_off_a_refusal_covers_neither_the_status_nor_the_piles(visit, still, device):
    sam = visit(device, still.url, java_script_enabled=False).quick(bots=1)
    staging.arrange(still, sam.code, ["blue-1 red-2", "red-3 red-4"], top="red-7")
    sam.page.reload()
    sam.card("blue-1").click(force=True)
    sam.expect("#toasts .toast").to_be_visible()
    toast = sam.page.locator("#toasts").bounding_box()
    for other in ("#status", "#discard", ".seat"):
        box = sam.page.locator(other).bounding_box()
        assert toast["y"] + toast["height"] <= box["y"] or box["y"] + box["height"] <= toast["y"]
    sam.problems = [it for it in sam.problems if "Failed to load resource" not in it]
