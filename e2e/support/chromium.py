"""Find a Chromium for the browser tests, or get one. Run as a program, it does only that."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PACKAGES = ("chromium", "chromium-headless-shell")
ADVICE = """No Chromium was found, and none could be fetched. Install one, then try again:
  Debian:   sudo apt-get install chromium
  Fedora:   sudo dnf install chromium
  Anywhere: uv run playwright install --with-deps chromium"""


def find(playwright):
    on_path = next(filter(None, map(shutil.which, NAMES)), None)
    downloaded = playwright.chromium.executable_path
    return on_path or (downloaded if Path(downloaded).exists() else None)


def ensure(playwright):
    ways = [[[sys.executable, "-m", "playwright", "install", "chromium"]]]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and Path("/etc/debian_version").exists():
        # First, because apt also brings the libraries that a downloaded browser would lack.
        ways.insert(0, [["apt-get", "update"], ["apt-get", "install", "-y", *PACKAGES]])
    for commands in ways:
        if find(playwright):
            break
        for command in commands:
            subprocess.run(command, check=False)
    return find(playwright) or sys.exit(ADVICE)


def launch(playwright, *flags):
    """With the back-forward cache, which players have and Playwright would turn off.

    Debian's headless shell is preferred: it builds no toolbars, which halves the cost of a window.
    """
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium-headless-shell") or ensure(playwright),
        args=["--enable-bfcache", *flags],
        ignore_default_args=["--disable-back-forward-cache"],
    )


if __name__ == "__main__":
    with sync_playwright() as started:
        print(f"Browser tests will use {ensure(started)}")
