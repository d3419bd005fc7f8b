"""A released build, taken from git and installed with its own locked dependencies."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def install(commit, folder):
    """Returns the command that runs it."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    uv = os.environ.get("UV") or shutil.which("uv")
    environment = {k: v for k, v in os.environ.items() if k != "VIRTUAL_ENV"}
    sync = [uv, "sync", "--quiet", "--frozen", "--no-dev", "--python", sys.executable]
    subprocess.run(sync, cwd=folder, env=environment, check=True)
    return (folder / ".venv" / "bin" / "python", "-I", "-m", "uno")
