"""Lighthouse's scores, with its default phone profile. npm keeps it outside the checkout."""

import json
import shutil
import subprocess
import sys
import tempfile

from e2e.support.chromium import ensure
from e2e.support.server import free_port

PACKAGE = "lighthouse@12.2.3"


def reports(playwright, server):
    """For the home page and for a table of four, by name."""
    npx = shutil.which("npx") or sys.exit("Lighthouse needs Node.js and npm on the PATH.")
    port = free_port()
    with tempfile.TemporaryDirectory() as profile:
        # Lighthouse opens its tabs in this profile, which holds the cookie for the seat.
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=ensure(playwright),
            args=[f"--remote-debugging-port={port}"],
            no_viewport=True,
        )
        table = context.request.post(f"{server.url}/quick", form={"mode": "normal", "bots": 3}).url
        found = {}
        for name, url in (("home page", server.url), ("table", table)):
            command = [npx, "--yes", PACKAGE, url, f"--port={port}", "--output=json", "--quiet"]
            command.append("--no-enable-error-reporting")
            output = subprocess.run(command, cwd=profile, stdout=subprocess.PIPE, check=True).stdout
            found[name] = json.loads(output)
        context.close()
    # Without the cookie it would have scored the invitation instead.
    asked = found["table"]["audits"]["network-requests"]["details"]["items"]
    assert any("/events" in it["url"] for it in asked), "that was not a table"
    return found


def failed_audits(report, category):
    weighed = [it["id"] for it in category["auditRefs"] if it["weight"]]
    return [name for name in weighed if (report["audits"][name]["score"] or 0) < 0.9]
