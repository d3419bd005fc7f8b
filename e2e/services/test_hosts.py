"""Each way of deploying starts as its host would start it, and serves a playable game."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from e2e.support.plain import PlainPlayer
from e2e.support.server import Server

ROOT = Path(__file__).resolve().parents[2]
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def test_the_procfile_needs_only_a_port_and_a_database(postgres, tmp_path):
    shutil.copy(ROOT / "Procfile", tmp_path)
    url = postgres.new_database()
    command = (sys.executable, "-m", "honcho", "start")
    with Server(tmp_path, command, DATABASE_URL=url, BOT_DELAY_SECONDS=None, PATH=PATH) as server:
        sam = PlainPlayer(server.url)
        sam.check_playable()
        behind_a_router = sam.http.get("/robots.txt", headers={"X-Forwarded-Proto": "https"})
        assert "https://" in behind_a_router.text
    assert server.errors() == []
    assert postgres.sql("SELECT count(*) FROM tables", url) == "1"


def test_the_procfile_also_runs_where_no_shell_reads_it(tmp_path):
    # Dokku expands the variables, and then takes the first word for the program.
    line = (ROOT / "Procfile").read_text().removeprefix("web:")
    with Server(tmp_path, ("bash", "-c", 'exec $(eval echo "$0")', line), PATH=PATH) as server:
        assert server.stop() == 0


def test_the_panel_entry_needs_only_its_requirements(tmp_path):
    for folder in ("deploy", "uno", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "clean"], check=True)
    python = tmp_path / "clean" / "bin" / "python"
    install = [python, "-m", "pip", "install", "-q", "--no-compile", "-r"]
    subprocess.run([*install, tmp_path / "deploy" / "requirements.txt"], check=True)
    server = Server(tmp_path, (python, "deploy/app.py"), PORT=1)
    server.settings["SERVER_PORT"] = server.port
    with server:
        PlainPlayer(server.url).check_playable()
        assert "change this part" in server.log.read_text()  # What the panel's egg waits for.
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert server.errors() == []


def test_the_images_health_check_tells_up_from_down(tmp_path):
    dockerfile = (ROOT / "deploy" / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"HEALTHCHECK.*\n\s+CMD (.*)", dockerfile)[1])

    def status():
        port = {"PORT": str(server.port)}
        return subprocess.run(
            [sys.executable, *arguments], env=port, capture_output=True
        ).returncode

    with Server(tmp_path) as server:
        assert status() == 0
    assert status() == 1
