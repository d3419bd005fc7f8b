"""Play a round of each mode in WebKitGTK, which has Safari's engine but not its text or graphics.

Needs Debian's `webkit2gtk-driver`, and a display or `xvfb-run`. Leaves pictures in `screenshots/`.
"""

import itertools
import shutil
import subprocess
import sys
from contextlib import contextmanager

import httpx

from e2e.support.server import free_port, is_open, wait_for
from scripts.driven import Browser, play

# This driver has no log, so each page keeps its own errors.
_TAKE_ERRORS = """(window.errors ??= (
  addEventListener("error", (it) => errors.push(it.message)), [])).splice(0)"""


class WebKit(Browser):
    name = "WebKit"

    def __init__(self, http):
        self.http, self.session, self.errors = http, "/session", []
        self.nudges = itertools.cycle((0, 8))
        started = self.send("POST", "", capabilities={})
        self.session += f"/{started['sessionId']}"
        self.version = started["capabilities"]["browserVersion"]
        self.send("POST", "/window/rect", width=450, height=720)

    def send(self, method, path, **body):
        reply = self.http.request(method, self.session + path, json=body or None)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def go(self, url):
        self.send("POST", "/url", url=url)

    def evaluate(self, expression):
        script = f"return [{expression}, {_TAKE_ERRORS}]"
        value, errors = self.send("POST", "/execute/sync", script=script, args=[])
        self.errors += errors
        return value

    def perform(self, actions):
        # This driver takes any second click on one spot for a double click, however late.
        actions[0]["actions"][0]["x"] += next(self.nudges)
        self.send("POST", "/actions", actions=actions)
        self.send("DELETE", "/actions")

    def screenshot(self):
        return self.send("GET", "/screenshot")


@contextmanager
def webkit():
    program, port = shutil.which("WebKitWebDriver") or sys.exit("No WebKitWebDriver."), free_port()
    with (
        subprocess.Popen([program, f"--port={port}"], stderr=subprocess.DEVNULL) as driver,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http,
    ):
        try:
            wait_for(lambda: is_open(port), "the driver to start")
            started = WebKit(http)
            try:
                yield started
            finally:
                started.send("DELETE", "")
        finally:
            driver.terminate()


if __name__ == "__main__":
    with webkit() as browser:
        play(browser, sys.argv[1:])
