"""Open the port, say where to find it, and accept connections on it."""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import ifaddr

logger = logging.getLogger(__name__)

BACKLOG = 4096
_ACCEPTED_AT_ONCE = 128
_EXHAUSTED = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_RETRY_SECONDS = 0.05
_LOG_AGAIN_SECONDS = 60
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


async def accept(listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
    """Until cancelled.

    uvloop's own server takes one connection at each turn of the loop, so a busy one leaves a crowd
    queueing. It also says nothing when the file descriptors run out.
    """
    loop, log_at = asyncio.get_running_loop(), 0.0
    opening: set[asyncio.Task[None]] = set()

    async def attach(client: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(protocol, client)
        except OSError:  # The client has gone already.
            client.close()

    def take(client: socket.socket) -> None:
        task = loop.create_task(attach(client))
        opening.add(task)
        task.add_done_callback(opening.discard)

    while True:
        try:
            take((await loop.sock_accept(listener))[0])
            for _ in range(_ACCEPTED_AT_ONCE - 1):
                take(listener.accept()[0])
        except (BlockingIOError, ConnectionError):
            pass
        except OSError as error:
            if error.errno in _EXHAUSTED and loop.time() >= log_at:
                log_at = loop.time() + _LOG_AGAIN_SECONDS
                message = "out of file descriptors or memory, so new connections must wait"
                logger.error(message, extra={"error": error.strerror})
            await asyncio.sleep(_RETRY_SECONDS)
        await asyncio.sleep(0)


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
