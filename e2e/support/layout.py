"""The screens and tables that the layout must hold on, and what counts as a fault."""

from dataclasses import replace
from itertools import cycle

from e2e.support import staging
from e2e.support.hands_on import others_move, sit
from tests.support.positions import LETTERS

SCREENS = {
    "320": {"width": 320, "height": 480},
    "short": {"width": 360, "height": 520},
    "360": {"width": 360, "height": 640},
    "768": {"width": 768, "height": 1024},
    "1440": {"width": 1440, "height": 900},
    "landscape": {"width": 640, "height": 320},
}
LONG_NAMES = [f"Wolfgang Maximilian{number}" for number in range(10)]

_HELPERS = """
  const faults = [], all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.id || element.className || element.tagName;
  const keepApart = (parts) => parts.forEach((part, index) => {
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
"""
_TABLE = """
  const root = document.documentElement, hand = document.getElementById("hand");
  if (root.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  if (root.scrollHeight > innerHeight) faults.push("the page scrolls down");

  const parts = all(`.seat, #deck, #discard, #underside i, #scores, #partner-hand, #story,
    #my-seat, #status, #hand, #action-buttons button, #react button, #heading,
    .table-bar a, .docked`)
    .filter((it) => it.offsetWidth > 1);
  keepApart(parts);
  for (const text of all("#status, #action-buttons button, #piles small"))
    if (text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 4)
      faults.push(`the text of ${name(text)} is clipped`);

  for (const button of all("#action-buttons button, #react button, .backs"))
    if (button.offsetWidth && Math.min(button.offsetWidth, button.offsetHeight) < 44)
      faults.push(`a button of ${name(button.parentNode)} is too small`);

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
"""
# Whatever the room has to read is large, on the screen, and clear of everything else.
SHARED_SCREEN = """
  for (const it of all("#stage *, #invite *")) {
    const hasWords = [...it.childNodes].some((node) => node.data?.trim());
    const size = parseFloat(getComputedStyle(it).fontSize);
    if (hasWords && it.offsetWidth && size < 30) faults.push(`${it.textContent} is ${size}px`);
  }
  keepApart(all(`.seat, .member, #deck, #discard, #status, #story, #invite, .playing #scores,
    .podium, #highlights, table, #since`).filter((it) => it.offsetHeight));
  for (const it of all("#scores, #invite, #roster"))
    if (it.scrollHeight > it.clientHeight + 2) faults.push(`${name(it)} is cut short`);
"""
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_SETTLE = """() => document.getAnimations()
  .filter((it) => it.timeline === document.timeline && !it.animationName?.startsWith("drain"))
  .filter((it) => it.effect.getTiming().iterations < Infinity)
  .forEach((it) => it.finish())"""


def set_table(server, visitor, mode, seats, cards, names):
    others = [7, 20, 1, 12, 5, 9, 15, 3, 7][: seats - 1]
    hands = staging.dealt(mode, [cards, *others])
    hands[-1] += " red-3"
    sit(server, visitor, hands, mode, names, top="red-5", turn=seats - 1)
    if cards == 7:
        staging.rewrite(server, visitor.code, near_the_target)
    others_move(server, visitor, f"{LETTERS[seats - 1]} red-3")


def near_the_target(table):
    scores = zip(table.members, cycle((420, 365, 88, 210)), strict=False)
    members = tuple(replace(member, score=score) for member, score in scores)
    return replace(table, members=members, options=replace(table.options, target_score=500))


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


def faults(visitor, checks=_TABLE):
    return visitor.page.evaluate(f"() => {{ {_HELPERS} {checks} return faults; }}")
