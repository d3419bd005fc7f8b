"""Play a round of each mode in Firefox, over WebDriver BiDi, with real pointer input.

Needs `firefox-esr` or `firefox` on the PATH. Leaves pictures in `screenshots/`.
"""

import itertools
import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager

from websockets.sync.client import connect

from e2e.support.server import free_port, is_open, wait_for
from scripts.driven import Browser, play


class Firefox(Browser):
    name = "Firefox"

    def __init__(self, connection):
        self.connection, self.ids, self.errors = connection, itertools.count(), []
        started = self.send("session.new", capabilities={})
        self.version = started["capabilities"]["browserVersion"]
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        viewport = {"width": 360, "height": 640}
        self.send("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def send(self, method, **params):
        number = next(self.ids)
        self.connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.connection.recv(60))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def go(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self.tab}
        reply = self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        return reply["result"]["value"]

    def perform(self, actions):
        self.send("input.performActions", context=self.tab, actions=actions)
        self.send("input.releaseActions", context=self.tab)

    def screenshot(self):
        return self.send("browsingContext.captureScreenshot", context=self.tab)["data"]


@contextmanager
def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or sys.exit("No Firefox.")
    port = free_port()
    command = [program, "--headless", "--profile", profile, f"--remote-debugging-port={port}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: is_open(port), "Firefox to start", 90)
            with connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, firefox(folder) as browser:
        play(browser, sys.argv[1:])
