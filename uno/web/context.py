"""What every request can reach: the settings, this process's live service, and the time."""

from quart import current_app, request

from uno.live.service import Service
from uno.settings import Settings


def settings() -> Settings:
    found: Settings = current_app.extensions["settings"]
    return found


def service() -> Service:
    found: Service = current_app.extensions["service"]
    return found


def now() -> float:
    return service().clock.now()


def origin() -> str:
    """The address that other people reach this site by, with `root` at its end."""
    return settings().public_url or f"{request.scheme}://{request.host}"


def root() -> str:
    """The path that the site is served under, which goes before every path that it gives out."""
    return settings().public_path
