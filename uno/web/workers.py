"""Run several copies of the server on one listening socket, and replace any that dies."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

logger = logging.getLogger(__name__)

_CHECK_SECONDS = 0.1
_RESTART_SECONDS = 1


def run(count: int, serve: Callable[[], None]) -> None:
    if count == 1 or not hasattr(os, "fork"):
        serve()
        return
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    children = [_start(serve) for _ in range(count)]
    while not stopping.is_set():
        wait([child.sentinel for child in children], _CHECK_SECONDS)
        for place, child in enumerate(children):
            if not child.is_alive() and not stopping.wait(_RESTART_SECONDS):
                logger.error("a worker died and was replaced", extra={"status": child.exitcode})
                children[place] = _start(serve)
    for child in children:
        child.terminate()
    for child in children:
        child.join()


def _start(serve: Callable[[], None]) -> BaseProcess:
    parent = os.getpid()

    def follow_parent() -> None:
        """If the parent is killed outright, do not stay behind holding the port."""
        while os.getppid() == parent:
            time.sleep(_RESTART_SECONDS)
        os.kill(os.getpid(), signal.SIGTERM)

    def work() -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        threading.Thread(target=follow_parent, daemon=True).start()
        serve()

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    return child
