"""Play a round of each mode in Firefox, over WebDriver BiDi, with real pointer input.

Needs `firefox-esr` or `firefox` on the PATH. Leaves pictures in `screenshots/`.
"""

import base64
import itertools
import json
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from websockets.sync.client import connect

from e2e.server import Server, free_port, wait_for
from e2e.visitor import MY_MOVE, OVER, PLAYABLE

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


class Firefox:
    def __init__(self, connection):
        self.connection, self.ids, self.errors = connection, itertools.count(), []
        started = self.send("session.new", capabilities={})
        self.version = started["capabilities"]["browserVersion"]
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        number = next(self.ids)
        self.connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.connection.recv(60))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def ask(self, function, argument):
        expression = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        target = {"context": self.tab}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        return json.loads(reply["result"]["value"])

    def has(self, selector):
        return self.ask("(it) => !!document.querySelector(it)", selector)

    def point(self, *selectors):
        """Click on one element, or drag from the first of two to the second."""
        spots = [wait_for(lambda it=it: self.ask(_SPOT, it), it) for it in selectors]
        moves = [{"type": "pointerMove", "x": x, "y": y} for x, y in spots]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [moves[0], down, *moves[1:], up]}
        self.send("input.performActions", context=self.tab, actions=[mouse])
        # Or the next click on the same spot would count as the second half of a double click.
        self.send("input.releaseActions", context=self.tab)

    def photograph(self, name):
        picture = self.send("browsingContext.captureScreenshot", context=self.tab)["data"]
        Path("screenshots").mkdir(exist_ok=True)
        Path(f"screenshots/firefox-{name}.png").write_bytes(base64.b64decode(picture))


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or sys.exit("No Firefox.")
    port = free_port()
    command = [program, "--headless", "--profile", profile, f"--remote-debugging-port={port}"]

    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(listening, "Firefox to start", 90)
            with connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()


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
    browser.send("browsingContext.navigate", context=browser.tab, url=url, wait="complete")
    browser.point(f'.quick [value="{mode}"]')
    browser.point(".quick .main")
    moves = 0
    while True:
        wait_for(lambda: browser.has(f"{MY_MOVE}, {OVER}"), "a turn", 120)
        if browser.has(OVER):
            return moves
        if moves == 1:
            browser.photograph(mode)
        move(browser, dragging=moves % 2)
        moves += 1


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        tempfile.TemporaryDirectory() as profile,
        Server(folder) as server,
        firefox(profile) as browser,
    ):
        viewport = {"width": 360, "height": 640}
        browser.send("browsingContext.setViewport", context=browser.tab, viewport=viewport)
        for mode in sys.argv[1:] or ("normal", "no_mercy", "flip"):
            moves = play_round(browser, server.url, mode)
            print(f"Firefox {browser.version} finished a round of {mode} in {moves} moves.")
        if errors := browser.errors + server.errors():
            sys.exit("\n".join(errors))


if __name__ == "__main__":
    main()
