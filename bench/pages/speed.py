"""Timings on a cheap phone: the CPU slowed six times, on slow 3G."""

from statistics import median
from typing import NamedTuple

from e2e.support import staging
from e2e.support.hands_on import sit
from e2e.support.visitor import MY_MOVE, OVER, PHONE, PLAYABLE, Visitor

_SLOW_3G = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": 400_000 / 8,
    "uploadThroughput": 400_000 / 8,
}
_REACTION_MS = 400
_AIM_MS = 100
_USABLE = """() => {
  const painted = performance.getEntriesByName("first-contentful-paint")[0]?.startTime;
  const parsed = performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd;
  return painted && parsed && Math.max(painted, parsed);
}"""
# A tap is timed by the browser, from the touch to the next paint. It reports none under 16 ms.
# A frame is timed from before the page's own listeners to after them, and then on through the style
# and layout that the browser would have done before its next paint. One that waits for its card to
# land is charged for its work before the wait and after it.
_STOPWATCH = """() => {
  const seen = (window.seen = { touches: 0, taps: {}, swaps: [], layouts: [], plain: [] });
  addEventListener("pointerup", () => seen.touches++, true);
  new PerformanceObserver((list) => {
    for (const { interactionId: id, duration } of list.getEntries())
      if (id) seen.taps[id] = Math.max(seen.taps[id] ?? 0, duration);
  }).observe({ type: "event", durationThreshold: 16 });
  let began, receiving;
  const start = () => (began = performance.now());
  const stop = () => {
    seen.swaps.push(seen.swaps.pop() + performance.now() - began);
    document.body.offsetHeight;
    seen.layouts.push(seen.layouts.pop() + performance.now() - began);
  };
  addEventListener("uno:receive", () => {
    seen.swaps.push(0);
    seen.layouts.push(0);
    seen.plain.push(document.documentElement.dataset.uiLagging === "true");
    receiving = true;
    start();
  }, true);
  document.addEventListener("uno:receive", () => (stop(), (receiving = false)));
  addEventListener("uno:before", () => receiving || start(), true);
  document.addEventListener("uno:frame", () => receiving || stop());
}"""
# The browser reports a tap only after its paint, so the last one is waited for.
_READ = """async () => {
  await new Promise((done) => setTimeout(done, 1000));
  const { touches, taps, ...frames } = seen;
  const reported = Object.values(taps);
  const quick = Array(Math.max(touches - reported.length, 0)).fill(16);
  return { ...frames, taps: [...reported, ...quick] };
}"""


class Timings(NamedTuple):
    taps: list[float]
    swaps: list[float]
    layouts: list[float]
    """Each swap again, with its style and layout."""
    plain: list[bool]
    """For each swap, whether the page had dropped its effects."""


def pooled(runs):
    return Timings(*([it for run in figures for it in run] for figures in zip(*runs, strict=True)))


def _slow_down(visitor):
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", _SLOW_3G)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 6})


def first_page(browser, server, visits=5):
    """Milliseconds until the home page is whole and painted, in the median visit.

    Its forms are plain, and work from then on without its script.
    """
    times = []
    for _ in range(visits):
        visitor = Visitor(browser, server.url, PHONE)
        _slow_down(visitor)
        visitor.page.goto("/")
        times.append(visitor.page.wait_for_function(_USABLE).json_value())
        visitor.context.close()
    return median(times)


def in_play(browser, server, mode, turns=20):
    """Play at tables of four, by tapping. Each page starts with its effects on.

    A player who is knocked out goes to a new table, since a frame with no hand in it is cheap.
    """
    rounds = []
    while turns:
        visitor = Visitor(browser, server.url, PHONE).quick(mode, bots=3)
        visitor.page.wait_for_load_state()
        _start(visitor)
        while turns and _turn_comes(visitor):
            _move(visitor)
            turns -= 1
        rounds.append(_finish(visitor))
    return pooled(rounds)


def _turn_comes(visitor):
    visitor.page.wait_for_selector(f"{MY_MOVE}, {OVER}, #notice.knocked_out", state="attached")
    return visitor.has(MY_MOVE)


def turning_over(browser, server):
    """Play a Flip, which changes every card on the page."""
    hands = staging.dealt("flip", [6, 7, 7, 7])
    hands[0] += " red-flip/teal-3"
    visitor = sit(server, Visitor(browser, server.url, PHONE), hands, "flip")
    _start(visitor)
    _move(visitor, '#cards [data-card="red-flip"]')
    return _finish(visitor)


def between_rounds(browser, server):
    """Play a last card and deal again, each of which replaces the whole stage."""
    hands = ["red-1", *staging.dealt("normal", [5, 5, 5])]
    visitor = sit(server, Visitor(browser, server.url, PHONE), hands)
    _start(visitor)
    _move(visitor)
    visitor.expect("#next .main").to_have_css("pointer-events", "auto")  # It is held back at first.
    _tap(visitor.page, "#next .main")
    visitor.page.wait_for_selector("#cards")
    return _finish(visitor)


def _start(visitor):
    _slow_down(visitor)
    visitor.page.evaluate(_STOPWATCH)


def _finish(visitor):
    timings = Timings(**visitor.page.evaluate(_READ))
    visitor.context.close()
    return timings


def _move(visitor, button=None):
    page = visitor.page
    prompt = page.locator(MY_MOVE).first.get_attribute("value")
    _tap(page, button or next(filter(visitor.has, ("#roulette button", PLAYABLE, "#move button"))))
    if visitor.has(".picker[data-ui-open]"):
        _tap(page, ".picker[data-ui-open] button")
    page.wait_for_selector(f'[name="prompt"][value="{prompt}"]', state="detached")


def _tap(page, selector):
    """A bare touch, after a player's reaction time. `Locator.tap` runs its checks in the page.

    So does finding the button, which is therefore done a little before the touch.
    """
    page.wait_for_timeout(_REACTION_MS - _AIM_MS)
    button = page.locator(selector).first
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    page.wait_for_timeout(_AIM_MS)
    page.touchscreen.tap(box["x"] + 22, box["y"] + 25)
    page.wait_for_timeout(_REACTION_MS)
