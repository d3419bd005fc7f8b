"""Install the game outside the checkout, from its wheel and from git, and play a move on each."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from e2e.support.plain import PlainPlayer
from e2e.support.server import Server

ROOT = Path(__file__).resolve().parent.parent
UV = os.environ.get("UV") or shutil.which("uv")


def check(source, folder):
    environment, empty = folder / "environment", folder / "empty"
    empty.mkdir(parents=True)
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, environment], check=True)
    subprocess.run([UV, "pip", "install", "-q", "--python", environment, source], check=True)
    with Server(empty, command=[environment / "bin" / "uno"]) as server:
        PlainPlayer(server.url).check_playable()
    assert server.errors() == [], server.errors()
    print(f"Played a move on the game installed from {source}")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([UV, "build", "-q", "--wheel", "--out-dir", folder, ROOT], check=True)
        check(next(folder.glob("*.whl")), folder / "wheel")
        check(f"git+{ROOT.as_uri()}", folder / "git")


if __name__ == "__main__":
    main()
