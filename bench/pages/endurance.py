"""A long sitting: whether frames move anything, and whether the page grows."""

from typing import NamedTuple

from e2e.support import staging
from e2e.support.hands_on import next_frame, others_move, sit
from e2e.support.visitor import PHONE, Visitor

# It clicks from script. That is not input, so the browser excuses no shift as the player's doing.
_PLAY = """(moves) => new Promise((done) => {
  const seen = { shift: 0, shifted: new Set(), elements: [] };
  const shifts = new PerformanceObserver((list) => {
    for (const { value, sources } of list.getEntries()) {
      seen.shift += value;
      for (const { node, previousRect: was } of sources) {
        const element = node?.closest ? node : node?.parentElement;
        const id = (element?.closest("#story") ?? element?.closest("[id]"))?.id;
        seen.shifted.add(id ?? `(${Math.round(was.x)},${Math.round(was.y)})`);
      }
    }
  });
  shifts.observe({ type: "layout-shift" });
  const click = (selector) => {
    const button = document.querySelector(selector);
    button?.click();
    return button;
  };
  let stopped;
  const move = () => {
    if (stopped || click("#next .main") || !document.querySelector("#status.me")) return;
    if (click("#roulette button")) return;
    if (!click("#cards button:not([aria-disabled])")) click("#move button");
    click(".picker[data-ui-open] button");
  };
  const count = ({ detail: { news } }) => {
    moves -= news.filter(({ kind }) => ["played", "drew", "passed"].includes(kind)).length;
    seen.elements.push(document.querySelectorAll("*").length);
    if (moves > 0 || !document.querySelector(".playing #status.me")) return setTimeout(move, 60);
    document.removeEventListener("uno:frame", count);
    stopped = true;
    shifts.disconnect();
    done({ ...seen, shifted: [...seen.shifted] });
  };
  document.addEventListener("uno:frame", count);
  move();
})"""


class Sitting(NamedTuple):
    shift: float
    shifted: list[str]
    """The ids of whatever moved, or where it was if it has gone since."""
    elements: list[int]
    """After each frame."""
    more_elements: int
    more_listeners: int


def sitting(browser, server, mode, moves=500):
    hands = staging.dealt(mode, [7, 7, 7, 7])
    visitor = sit(server, Visitor(browser, server.url, PHONE), hands, mode)
    session = visitor.context.new_cdp_session(visitor.page)
    before = _census(server, visitor, session, hands)
    seen = visitor.page.evaluate(_PLAY, moves)
    after = _census(server, visitor, session, hands)
    visitor.context.close()
    return Sitting(**seen, more_elements=after[0] - before[0], more_listeners=after[1] - before[1])


def _census(server, visitor, session, hands):
    """Elements and listeners, with the table put back in the same position each time.

    A round ends first, since a form gains a listener when it is used and keeps it for the round.
    A card is clicked before that, since Chromium's autofill holds on to the last form submitted.
    """
    with next_frame(visitor):
        staging.arrange(server, visitor.code, ["red-skip red-1", *hands[1:]])
    with next_frame(visitor):
        visitor.card("red-skip").click()
    with next_frame(visitor):
        staging.arrange(server, visitor.code, ["red-1", *hands[1:]])
    others_move(server, visitor, "A red-1")
    with next_frame(visitor):
        staging.arrange(server, visitor.code, hands)
    visitor.page.wait_for_selector("#toasts:empty", state="attached")
    elements = visitor.page.locator("*").count()
    visitor.page.wait_for_timeout(3000)  # An effect's timer holds its element until it ends.
    session.send("HeapProfiler.collectGarbage")
    listeners = session.send("Memory.getDOMCounters")["jsEventListeners"]
    return elements, listeners
