"""Play rounds with real pointer input, in a browser that Playwright does not drive."""

import base64
import json
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from pathlib import Path

from e2e.support.server import Server, wait_for
from e2e.support.visitor import MY_MOVE, OVER, PLAYABLE

# Where an element can be hit, or null while it cannot: it may be covered, or still arriving.
_SPOT = """(selector) => {
  const it = document.querySelector(selector);
  it?.scrollIntoView({ block: "nearest" });
  const box = it?.getBoundingClientRect();
  const spot = box && [box.left + 24, box.top + 25].map(Math.round);
  const moving = document.querySelector("#stage[data-ui-fx]") || it?.getAnimations().some(
    (animation) => animation.effect.getTiming().iterations < Infinity);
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

    def point(self, *selectors):
        """Click on one element, or drag from the first of two to the second."""
        spots = [wait_for(lambda it=it: self.ask(_SPOT, it), it) for it in selectors]
        moves = [{"type": "pointerMove", "x": x, "y": y} for x, y in spots]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [moves[0], down, *moves[1:], up]}
        self.perform([mouse])

    def photograph(self, name):
        Path("screenshots").mkdir(exist_ok=True)
        path = Path(f"screenshots/{self.name.lower()}-{name}.png")
        path.write_bytes(base64.b64decode(self.screenshot()))


def move(browser, *, dragging):
    prompt = browser.ask("(it) => document.querySelector(it).value", MY_MOVE)
    if browser.has("#call button:enabled"):
        browser.point("#call button")
        wait_for(lambda: browser.has("#call .called"), "UNO to be called")
    if browser.has("#roulette"):
        browser.point("#roulette button")
    elif browser.has(PLAYABLE):
        picker = browser.ask("(it) => document.querySelector(it).type === 'button'", PLAYABLE)
        browser.point(PLAYABLE, *["#piles"] * dragging)
        if picker:
            browser.point(".picker[data-ui-open] button")
    else:
        browser.point("#move button")
    wait_for(lambda: not browser.has(f'[name="prompt"][value="{prompt}"]'), "the move to land")


def play_round(browser, url, mode):
    browser.go(url)
    browser.point(f'.quick [value="{mode}"]')
    browser.point(".quick .main")
    moves = 0
    while True:
        wait_for(lambda: browser.has(f"{MY_MOVE}, {OVER}"), "a turn", 120)
        if browser.has(OVER):
            return moves
        if moves == 1:
            time.sleep(1)  # For the last move to land.
            browser.photograph(mode)
        move(browser, dragging=moves % 2)
        moves += 1


def play(browser, modes):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for mode in modes or ("normal", "no_mercy", "flip"):
            moves = play_round(browser, server.url, mode)
            print(f"{browser.name} {browser.version} finished a round of {mode} in {moves} moves.")
        if errors := browser.errors + server.errors():
            sys.exit("\n".join(errors))
