"""The released home of `run` and `StartupError`, which operators' entry files import."""

from uno.server.run import run
from uno.server.startup import StartupError

__all__ = ["StartupError", "run"]
