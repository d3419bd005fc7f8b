"""Play rounds with real pointer input, in a browser that Playwright does not drive."""

import base64
import json
import sys
import tempfile
from abc import ABC, abstractmethod
from pathlib import Path

from e2e.support import staging
from e2e.support.server import Server, wait_for
from e2e.support.visitor import MY_MOVE, OVER, PLAYABLE

# A round can run to hundreds of moves. After these, the table is set for a certain end.
MOVES_BEFORE_THE_END = 8

# Where an element can be hit, or null while it cannot: it may be covered, or still arriving.
_SPOT = """(selector) => {
  const it = document.querySelector(selector);
  it?.scrollIntoView({ block: "nearest" });
  const box = it?.getBoundingClientRect();
  const spot = box && [box.left + 24, box.top + 25].map(Math.round);
  const moving = document.querySelector("#stage[data-ui-fx], [data-ui-held]") ||
    it?.getAnimations().some((animation) => animation.effect.getTiming().iterations < Infinity);
  return it && !moving && it.contains(document.elementFromPoint(...spot)) ? spot : null;
}"""


class Browser(ABC):
    name: str
    version: str
    errors: list[str]

    @abstractmethod
    def go(self, url): ...

    @abstractmethod
    def evaluate(self, expression): ...

    @abstractmethod
    def perform(self, actions):
        """Then release them, or the next click on that spot would count as a double click."""

    @abstractmethod
    def screenshot(self):
        """A PNG, in base 64."""

    def ask(self, function, argument):
        call = f"({function})({json.dumps(argument)})"
        return json.loads(self.evaluate(f"JSON.stringify({call} ?? null)"))

    def has(self, selector):
        return self.ask("(it) => !!document.querySelector(it)", selector)

    def until(self, selector, *, shown=True):
        wait_for(lambda: self.has(selector) == shown, f"{selector} to {'come' if shown else 'go'}")

    def point(self, *selectors, times=1):
        """Click on one element, or drag from the first of two to the second."""
        spots = [wait_for(lambda it=it: self.ask(_SPOT, it), it) for it in selectors]
        moves = [{"type": "pointerMove", "x": x, "y": y} for x, y in spots]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        presses = [down, *moves[1:], up] * times
        self.perform([{"type": "pointer", "id": "mouse", "actions": [moves[0], *presses]}])

    def back(self):
        self.ask("() => history.back()", None)

    def photograph(self, name):
        Path("screenshots").mkdir(exist_ok=True)
        path = Path(f"screenshots/{self.name.lower()}-{name}.png")
        path.write_bytes(base64.b64decode(self.screenshot()))


def move(browser, *, dragging):
    prompt = browser.ask("(it) => document.querySelector(it).value", MY_MOVE)
    if browser.has("#call button:enabled"):
        browser.point("#call button")
        browser.until("#call .called")
    if browser.has("#roulette"):
        browser.point("#roulette button")
    elif browser.has(PLAYABLE):
        picker = browser.ask("(it) => document.querySelector(it).type === 'button'", PLAYABLE)
        browser.point(PLAYABLE, *["#piles"] * dragging)
        if picker:
            browser.point(".picker[data-ui-open] button")
    else:
        browser.point("#move button")
    browser.until(f'[name="prompt"][value="{prompt}"]', shown=False)


def my_move_comes(browser):
    """False if the round ends first."""
    browser.until(f"{MY_MOVE}, {OVER}")
    return not browser.has(OVER)


def play_round(browser, server, mode):
    """Returns the table's code."""
    browser.go(server.url)
    browser.point(f'.quick [value="{mode}"]')
    browser.point(".quick .main")
    browser.until("#status")
    code = browser.ask("() => location.pathname", None).rpartition("/")[2]
    for number in range(MOVES_BEFORE_THE_END):
        if not my_move_comes(browser):
            return code
        if number == 1:
            browser.photograph(mode)
        move(browser, dragging=number % 2)
    if my_move_comes(browser):
        # Call UNO, drag the wild and choose red, which the others lack. Then win.
        others = ["blue-2 blue-3 blue-4"] * 3
        staging.arrange(server, code, ["wild red-1", *others], top="green-5", deck="blue-8 " * 20)
        browser.until('#cards[data-size="02"] [data-card="red-1"][aria-disabled]')
        move(browser, dragging=True)
        while my_move_comes(browser):
            move(browser, dragging=False)
    return code


def go_back(browser, code):
    """A double click opens the menu and Back closes it. Back again finds the home page fresh."""
    browser.point(".icon.menu", times=2)
    browser.until("#shield[data-ui-held]", shown=False)
    assert browser.has("#menu-sheet[data-ui-open]"), "a double click closed the menu again"
    browser.back()
    browser.until("[data-ui-open]", shown=False)
    assert browser.has(OVER), "Back left the table"
    browser.back()
    browser.until(f'.resume[href$="{code}"]')


def play(browser, modes):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for mode in modes or ("normal", "no_mercy", "flip"):
            try:
                go_back(browser, play_round(browser, server, mode))
            except AssertionError:
                browser.photograph("failure")
                raise
            print(f"{browser.name} {browser.version} finished a round of {mode}.")
        if errors := browser.errors + server.errors():
            sys.exit("\n".join(errors))
