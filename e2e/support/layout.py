"""The screens and tables that the layout must hold on, and what counts as a fault."""

from e2e.support import staging
from e2e.support.hands_on import sit

SCREENS = {
    "320": {"width": 320, "height": 560},
    "360": {"width": 360, "height": 560},
    "768": {"width": 768, "height": 1024},
    "1440": {"width": 1440, "height": 900},
    "landscape": {"width": 640, "height": 320},
}
LONG_NAMES = [f"Wolfgang Maximilian{number}" for number in range(10)]

_FAULTS = """() => {
  const faults = [], all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.id || element.className || element.tagName;
  const root = document.documentElement, hand = document.getElementById("hand");
  if (root.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (root.scrollHeight > innerHeight) faults.push("the page scrolls down");

  const parts = all(`.seat, #deck, #discard, #underside i, #status, #hand, #action-buttons button,
    #heading, .table-bar a, .docked`).filter((it) => it.offsetWidth);
  parts.forEach((part, index) => {
    const a = box(part);
    if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1)
      faults.push(`${name(part)} is off the screen`);
    for (const other of parts.slice(index + 1)) {
      const b = box(other);
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 2 && down > 2) faults.push(`${name(part)} overlaps ${name(other)}`);
    }
  });
  for (const text of all("#status, #action-buttons button, #piles small"))
    if (text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 4)
      faults.push(`the text of ${name(text)} is clipped`);

  if (box(hand).bottom > box(document.getElementById("action-buttons")).top + 1)
    faults.push("the buttons are not under the hand");
  for (const backs of all(".backs"))
    if (backs.firstElementChild.offsetHeight > backs.clientHeight + 1)
      faults.push(`the backs of ${name(backs.parentNode)} are clipped`);

  const scrolls = hand.scrollHeight > hand.clientHeight + 1;
  if (scrolls && innerWidth >= 360) faults.push("the hand scrolls");
  for (const card of all("#cards button")) {
    if (scrolls) card.scrollIntoView({ block: "center" });
    const a = box(card), hits = (x, y) => document.elementFromPoint(x, y) === card;
    let wide = 0, tall = 0;
    for (let x = Math.floor(a.left) - 1; x <= a.right; x++) wide += hits(x, a.top + 28);
    for (let y = Math.floor(a.top) - 1; y <= a.bottom; y++) tall += hits(a.left + 22, y);
    if (wide < 44 || tall < 44)
      faults.push(`${card.dataset.card} is ${wide} by ${tall} to a finger`);
  }
  hand.scrollTop = 0;
  return faults;
}"""
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_SETTLE = """() => document.getAnimations()
  .filter((it) => it.timeline === document.timeline && !it.animationName?.startsWith("drain"))
  .filter((it) => it.effect.getTiming().iterations < Infinity)
  .forEach((it) => it.finish())"""


def set_table(server, visitor, mode, seats, cards, names):
    others = [7, 20, 1, 12, 5, 9, 15, 3, 7][: seats - 1]
    sit(server, visitor, staging.dealt(mode, [cards, *others]), mode, names)


def resize(visitor, screen):
    """What can be scrolled to is worked out with a paint, both before the cards slide and after."""
    visitor.page.set_viewport_size(screen)
    for _ in range(2):
        settle(visitor)
        visitor.page.evaluate(_PAINTED)


def set_text_size(visitor, percent):
    """As the browser's own font size setting does."""
    fonts = {"fontSizes": {"standard": 16 * percent // 100}}
    visitor.context.new_cdp_session(visitor.page).send("Page.setFontSizes", fonts)


def settle(visitor):
    """Run whatever is easing into place to its end."""
    visitor.page.evaluate(_SETTLE)


def faults(visitor):
    return visitor.page.evaluate(_FAULTS)
