"""Seat a visitor in a chosen position, make frames arrive, and work the page with a pointer."""

from contextlib import contextmanager

from e2e.support import staging
from uno.engine.teams import PARTNER_RULES

_COUNT_FRAMES = """
  window.framesSeen ??= (document.addEventListener("uno:frame", () => framesSeen++), 0);
"""


def sit(server, visitor, hands, mode="normal", names=None, people=False, **details):
    """Open a new table in the given position. The others are `people` or bots, and stay still."""
    partners = next((it for it in details.get("rules", ()) if it in PARTNER_RULES), "")
    form = {"mode": mode, "bots": len(hands) - 1, "rule": partners}
    reply = visitor.context.request.post("/quick", form=form)
    code = reply.url.rpartition("/")[2]
    staging.arrange(server, code, hands, **details)
    if names:
        staging.rename_all(server, code, names)
    if people:
        staging.rewrite(server, code, staging.with_people)
    load(visitor, f"/t/{code}")
    return visitor


def load(visitor, table):
    """Open a table's page, and wait for the frame that every connection starts with."""
    visitor.page.add_init_script(_COUNT_FRAMES)
    visitor.page.goto(table)
    visitor.page.wait_for_function("() => framesSeen > 0")


@contextmanager
def next_frame(visitor):
    seen = visitor.page.evaluate("framesSeen")
    yield
    visitor.page.wait_for_function("(seen) => framesSeen > seen", arg=seen)


def others_move(server, visitor, *moves):
    with next_frame(visitor):
        staging.act(server, visitor.code, *moves)
        visitor.context.request.get(visitor.page.url)  # So that the server notices at once.


def reconnect(visitor):
    with next_frame(visitor):
        visitor.page.evaluate("dispatchEvent(new Event('online'))")


def stop_time(visitor):
    """The page's timers then run only when the test moves its clock."""
    visitor.page.clock.install()
    visitor.page.clock.pause_at(visitor.page.evaluate("Date.now()") / 1000 + 1)


def spot(visitor, selector):
    """A point on the element that no neighbouring card covers."""
    box = visitor.page.locator(selector).first.bounding_box()
    return box["x"] + 24, box["y"] + box["height"] / 2


class Mouse:
    def __init__(self, visitor):
        self.mouse = visitor.page.mouse

    def press(self, point):
        self.mouse.move(*point)
        self.mouse.down()

    def move(self, point):
        self.mouse.move(*point, steps=4)

    def release(self):
        self.mouse.up()


class Finger:
    """Touches enter at the browser's input layer, so scrolling and `touch-action` apply."""

    def __init__(self, visitor):
        self.session = visitor.context.new_cdp_session(visitor.page)
        self.point = None

    def press(self, point):
        self._send("touchStart", point)

    def move(self, point):
        start = self.point
        for step in range(1, 5):
            self._send(
                "touchMove", [a + (b - a) * step / 4 for a, b in zip(start, point, strict=True)]
            )

    def release(self):
        self._send("touchEnd", None)

    def _send(self, kind, point):
        self.point = point
        touches = [{"x": point[0], "y": point[1]}] if point else []
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
