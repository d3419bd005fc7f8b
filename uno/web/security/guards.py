"""Checks and headers for every request: which site it came from, and whose address it is."""

import ipaddress

from quart import Response, request
from werkzeug.datastructures import Headers

from uno.engine.refusal import N_, NotAllowedError
from uno.web import context

_POLICY = (
    "default-src 'self'; img-src 'self' data:; font-src data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_NO_SNIFFING = ("X-Content-Type-Options", "nosniff")
# The policy headers have no effect on these types, so they are left off. All SVG is our own.
_INERT_TYPES = (
    "text/css",
    "text/event-stream",
    "text/javascript",
    "image/png",
    "image/svg+xml",
    "application/manifest+json",
)
_HEADERS = [
    ("Content-Security-Policy", _POLICY),
    _NO_SNIFFING,
    # Not `no-referrer`, which would turn the Origin of our own posts into `null`.
    ("Referrer-Policy", "same-origin"),
    ("Permissions-Policy", "camera=(), microphone=(), geolocation=(), payment=(), usb=()"),
    # Script tells our answers from a proxy's own pages by this.
    ("X-Uno", "1"),
]


async def check_request() -> None:
    if context.settings().trusted_proxies and _forwarded("X-Forwarded-Proto", 1) == "https":
        request.scheme = "https"
    if request.method == "POST" and not _from_our_pages(request.headers):
        raise NotAllowedError(N_("That came from another site, so it was ignored."))


async def add_headers(response: Response) -> Response:
    defaults = [("Cache-Control", "no-store")]
    if response.status_code not in (204, 304):
        defaults += [_NO_SNIFFING] if response.mimetype in _INERT_TYPES else _HEADERS
    already = set(response.headers.keys(lower=True))
    response.headers.extend([it for it in defaults if it[0].lower() not in already])
    return response


def allow_our_frames(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY.replace(
        "ancestors 'none'", "ancestors 'self'"
    )
    return response


def client_address() -> str:
    """Who to count against. A home or a phone has a whole IPv6 /64, so that is one address."""
    settings = context.settings()
    hops, header = settings.trusted_proxies, settings.address_header
    given = (
        (header and _forwarded(header, 1))
        or (hops and _forwarded("X-Forwarded-For", hops))
        or request.remote_addr
        or ""
    )
    if given.startswith("["):
        given = given[1:].partition("]")[0]
    elif given.count(":") == 1:
        given = given.partition(":")[0]
    try:
        address = ipaddress.ip_address(given)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))


def _forwarded(header: str, hops: int) -> str:
    """Each proxy appends its own entry, so only the last `hops` of them cannot be forged.

    There are fewer if a proxy replaces the header, as Dokku's does. The first is then the best.
    """
    entries = ",".join(request.headers.getlist(header)).split(",")
    return entries[-hops:][0].strip()


def _from_our_pages(headers: Headers) -> bool:
    fetch_site = headers.get("Sec-Fetch-Site")
    if fetch_site in ("same-origin", "none"):
        return True
    sender = headers.get("Origin")
    settings, sender = context.settings(), sender and sender.lower()
    own = (settings.public_url or "").removesuffix(settings.public_path)
    if sender and sender in (own, *settings.trusted_origins):
        return True
    if fetch_site is not None:
        return False
    # With neither header it is not a browser, and so has nobody else's cookies to misuse.
    return sender is None or sender.partition("://")[2] == headers.get("Host", "").lower()
