"""Every card's face on one page."""

import io

from PIL import Image

from uno.engine.cards import FACES

_SHOW = """(names) => {
  const cards = names.map((it) => `<i data-card="${it}"></i>`).join("");
  document.body.className = "";
  document.body.innerHTML = `<div class="shown">${cards}</div>`;
  document.querySelector(".shown").style.setProperty("--w", "80px");
  return document.fonts.ready.then(() => {});
}"""
# With every colour made the same, only the shapes are left to tell the suits apart.
_ONE_COLOR = """(cards) => cards.map((it) => {
  Object.assign(it.style, { color: "#fff", background: "#000", borderColor: "#000" });
  return it.getBoundingClientRect().toJSON();
})"""


def show_every_face(visitor):
    visitor.page.goto("/rules")
    visitor.page.evaluate(_SHOW, list(FACES))


def outlines(visitor):
    boxes = visitor.page.locator("[data-card]").evaluate_all(_ONE_COLOR)
    page = Image.open(io.BytesIO(visitor.page.screenshot(full_page=True)))
    inked = page.convert("L").point(lambda it: 255 * (it > 110))
    return {
        inked.crop([round(box[it]) for it in ("left", "top", "right", "bottom")]).tobytes()
        for box in boxes
    }
