"""Timings on a cheap phone: the CPU slowed six times, on slow 3G."""

from statistics import median
from typing import NamedTuple

from e2e.visitor import MY_MOVE, PHONE, PLAYABLE, Visitor

_SLOW_3G = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": 400_000 / 8,
    "uploadThroughput": 400_000 / 8,
}
_USABLE = """() => {
  const painted = performance.getEntriesByName("first-contentful-paint")[0]?.startTime;
  const scripted = performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd;
  return painted && scripted && Math.max(painted, scripted);
}"""
# A tap is timed by the browser, from the touch to the next paint. It reports none under 16 ms.
# A swap is timed from before the page's own listener to after it, with style and layout.
_STOPWATCH = """() => {
  window.taps = {};
  window.swaps = [];
  new PerformanceObserver((list) => {
    for (const { interactionId: id, duration } of list.getEntries())
      if (id) taps[id] = Math.max(taps[id] ?? 0, duration);
  }).observe({ type: "event", durationThreshold: 16 });
  let began;
  addEventListener("uno:receive", () => (began = performance.now()), true);
  document.addEventListener("uno:receive", () => {
    document.body.offsetHeight;
    swaps.push(performance.now() - began);
  });
}"""


class Timings(NamedTuple):
    taps: list[float]
    swaps: list[float]


def _slow_down(visitor):
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", _SLOW_3G)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 6})


def first_page(browser, server, visits=3):
    """Milliseconds until the home page is painted and its script has run: the median visit."""
    times = []
    for _ in range(visits):
        visitor = Visitor(browser, server.url, PHONE)
        _slow_down(visitor)
        visitor.page.goto("/")
        times.append(visitor.page.wait_for_function(_USABLE).json_value())
        visitor.context.close()
    return median(times)


def in_play(browser, server, turns=12):
    """Play at a table of four, by tapping."""
    visitor = Visitor(browser, server.url, PHONE).quick("normal", bots=3)
    page = visitor.page
    page.wait_for_load_state()
    _slow_down(visitor)
    page.evaluate(_STOPWATCH)
    for _ in range(turns):
        if not visitor.wait_for_my_move():
            break
        prompt = page.locator(MY_MOVE).first.get_attribute("value")
        _tap(page, PLAYABLE if visitor.has(PLAYABLE) else "#move button")
        if visitor.has(".picker[data-ui-open]"):
            _tap(page, ".picker[data-ui-open] button")
        page.wait_for_selector(f'[name="prompt"][value="{prompt}"]', state="detached")
    timings = Timings(page.evaluate("Object.values(taps)") or [16], page.evaluate("swaps"))
    visitor.context.close()
    return timings


def _tap(page, selector):
    page.locator(selector).first.tap(position={"x": 22, "y": 25})
