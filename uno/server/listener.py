"""Open the port, and say where to find it."""

import socket
import sys
from contextlib import suppress

import ifaddr

BACKLOG = 4096
_SEND_BUFFER_BYTES = 64 * 1024
_UNACKNOWLEDGED_MS = 45_000


def listen(host: str, port: int) -> socket.socket:
    _raise_file_limit()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    address = (host.strip("[]"), port)
    listener = socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=both)
    # Connections inherit these. A client that stops reading, or a phone that vanishes, can
    # then hold only a small buffer, and on Linux only for a short while.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    if sys.platform == "linux":
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNACKNOWLEDGED_MS)
    listener.setblocking(False)
    return listener


def addresses(listener: socket.socket, public_url: str | None) -> list[str]:
    host, port = listener.getsockname()[:2]
    if host not in ("0.0.0.0", "::"):
        hosts = [f"[{host}]" if ":" in host else host]
    else:
        hosts = ["127.0.0.1", *([] if public_url else _network_addresses())]
    return [f"http://{it}:{port}" for it in hosts] + ([public_url] if public_url else [])


def _network_addresses() -> list[str]:
    """What the phones on the same Wi-Fi should open."""
    found = [it.ip for adapter in ifaddr.get_adapters() for it in adapter.ips]
    return [it for it in found if isinstance(it, str) and not it.startswith(("127.", "169.254."))]


def _raise_file_limit() -> None:
    """Each player holds a socket or two, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
