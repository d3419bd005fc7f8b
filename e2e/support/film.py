"""Hold a page's animations and timers still. Its `wind(ms)` then moves them on."""

from e2e.support import staging
from e2e.support.layout import settle

_STILL = """() => {
  const [timers, began] = [new Map(), new Map()];
  let now = 0, id = 1e6;
  window.setTimeout = (task, ms = 0, ...given) =>
    (timers.set(++id, [now + ms, () => task(...given)]), id);
  window.clearTimeout = (it) => void timers.delete(it);
  window.wind = (ms) => {
    now += ms;
    for (const [it, [at, task]] of timers) if (at <= now) timers.delete(it), task();
    for (const it of document.getAnimations()) {
      if (!began.has(it)) began.set(it, now);
      it.currentTime = now - began.get(it);
    }
  };
  window.received = false;
  document.addEventListener("uno:receive", () => (received = true));
}"""


def hold_time(visitor):
    """Until the session that this returns is detached."""
    settle(visitor)
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    visitor.page.evaluate(_STILL)
    return session


def receive(server, visitor, move):
    """The frame has arrived, but may be waiting for its card to land."""
    staging.act(server, visitor.code, move)
    visitor.context.request.get(visitor.page.url)  # So that the server notices at once.
    visitor.page.wait_for_function("() => received")
    visitor.page.evaluate("wind(0)")
