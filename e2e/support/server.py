"""The real server, as its own process on a loopback port."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

SETTINGS = ("PUBLIC_URL", "SERVER_PORT", "SECRET_KEY", "SECURE_COOKIES", "WEB_CONCURRENCY", "HOST")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, what, seconds=30):
    """Return the condition's value once it is true."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return value


class Server:
    def __init__(self, folder, command=(sys.executable, "-m", "uno"), **settings):
        self.folder = Path(folder)
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database = self.folder / "instance" / "uno.db"
        self.log = self.folder / f"server-{self.port}.log"
        self.settings = {"PORT": self.port, "BOT_DELAY_SECONDS": 0, **settings}
        self.process = None

    def start(self, wait=True):
        inherited = {k: v for k, v in os.environ.items() if k not in (*SETTINGS, "DATABASE_URL")}
        environment = inherited | {k: str(v) for k, v in self.settings.items() if v is not None}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, env=environment, stdout=log, stderr=log
            )
        return self.ready() if wait else self

    def ready(self):
        wait_for(self.is_healthy, "the server to start")
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def errors(self):
        lines = self.log.read_text().splitlines()
        return [line for line in lines if "level=error" in line or "Traceback" in line]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
