"""What every handler shares, and how it gets at it."""

from dataclasses import dataclass

from quart import current_app, request

from uno.live.service import Service
from uno.settings import Settings
from uno.web.passwords import Hasher
from uno.web.rates import Limiter


@dataclass(frozen=True, slots=True)
class Site:
    settings: Settings
    service: Service
    limiter: Limiter
    hasher: Hasher


def site() -> Site:
    found: Site = current_app.extensions["uno"]
    return found


def origin() -> str:
    """The address that other people reach this site by."""
    return site().settings.public_url or f"{request.scheme}://{request.host}"
