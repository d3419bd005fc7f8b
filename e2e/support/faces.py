"""Every card's face on one page."""

from uno.engine.cards import FACES

_SHOW = """([names, within]) => {
  const cards = names.map((it) => `<i data-card="${it}"></i>`).join("");
  document.body.className = "";
  document.body.innerHTML = `<div class="${within}"><div class="shown">${cards}</div></div>`;
  document.querySelector(".shown").style.setProperty("--w", "80px");
  return document.fonts.ready.then(() => {});
}"""


def show_every_face(visitor, within=""):
    """`within` is the class of what holds them."""
    visitor.page.goto("/rules")
    visitor.page.evaluate(_SHOW, [list(FACES), within])
