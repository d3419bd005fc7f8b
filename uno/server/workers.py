"""Run several copies of the server on one listening socket, and replace any that dies."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_CHECK_SECONDS = 0.1
_RESTART_SECONDS = 1
_STOP_SECONDS = 2.7


def exit_on_signal() -> None:
    """For when nothing is being served, and so nothing needs finishing."""
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: os._exit(0))


def run(count: int, serve: Callable[[], None]) -> None:
    if count == 1 or not hasattr(os, "fork"):
        serve()
        return
    # Not an Event: a handler that took its lock could interrupt the code that holds it.
    signals: list[int] = []
    for number in STOP_SIGNALS:
        signal.signal(number, lambda received, _: signals.append(received))
    children = [_start(serve) for _ in range(count)]
    restart_at = 0.0
    while not signals:
        time.sleep(_CHECK_SECONDS)
        for place, child in enumerate(children):
            if not child.is_alive() and not signals and time.monotonic() >= restart_at:
                logger.error("a worker died and was replaced", extra={"status": child.exitcode})
                children[place] = _start(serve)
                restart_at = time.monotonic() + _RESTART_SECONDS
    for child in children:
        child.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for child in children:
        child.join(max(0, deadline - time.monotonic()))
        child.kill()


def _start(serve: Callable[[], None]) -> BaseProcess:
    parent = os.getpid()

    def follow_parent() -> None:
        """If the parent is killed outright, do not stay behind holding the port."""
        while os.getppid() == parent:
            time.sleep(_RESTART_SECONDS)
        os.kill(os.getpid(), signal.SIGTERM)

    def work() -> None:
        exit_on_signal()
        threading.Thread(target=follow_parent, daemon=True).start()
        serve()

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    return child
