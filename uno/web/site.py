"""What every handler shares, and how it gets at it."""

from dataclasses import dataclass

from quart import Request, current_app, request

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


def this_request() -> Request:
    """Without the proxy, which is worth avoiding on the path of a move."""
    found: Request = request._get_current_object()  # type: ignore[attr-defined]
    return found


def origin() -> str:
    """The address that other people reach this site by."""
    return site().settings.public_url or f"{request.scheme}://{request.host}"
