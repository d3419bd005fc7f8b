"""The hosts that can be recognised by the variables that they set, and how each one behaves."""

import os
from pathlib import Path
from typing import NamedTuple


class Host(NamedTuple):
    name: str
    signs: tuple[str, ...]
    """Any one of these variables gives it away."""
    proxies: int
    """Which entry of `X-Forwarded-For` is the player's, counting from the end."""
    address_header: str | None = None
    """A header that holds just the player's address, and that the host always overwrites."""
    has_volumes: bool = True

    def wipes(self, file: Path) -> bool:
        """Whether a deploy deletes this file."""
        return not (self.has_volumes and _is_on_a_volume(file.resolve()))


_HOSTS = (
    # The last entry is the app's own public address.
    Host("Fly", ("FLY_APP_NAME", "FLY_MACHINE_ID", "FLY_ALLOC_ID"), 2),
    # Cloudflare and Render's own balancer come after the player.
    Host("Render", ("RENDER", "RENDER_SERVICE_ID"), 3, "CF-Connecting-IP"),
    Host(
        "Railway",
        ("RAILWAY_ENVIRONMENT_NAME", "RAILWAY_ENVIRONMENT", "RAILWAY_PROJECT_ID"),
        1,
        "X-Real-IP",
    ),
    # Before Heroku, because Dokku may set DYNO too.
    Host("Dokku", ("DOKKU_APP_TYPE", "DOKKU_PROXY_PORT", "DOKKU_APP_RESTORE"), 1),
    Host("Heroku", ("DYNO",), 1, has_volumes=False),
)
_MOUNTS = Path("/proc/self/mounts")
_NOT_VOLUMES = ("tmpfs", "ramfs", "devtmpfs", "overlay")


def current_host() -> Host | None:
    return next((it for it in _HOSTS if any(os.environ.get(sign) for sign in it.signs)), None)


def usual_proxies() -> int:
    """What `TRUSTED_PROXIES` is when it is not set. Whatever reads a Procfile has a router."""
    if host := current_host():
        return host.proxies
    return 1 if os.environ.get("FROM_PROCFILE") else 0


def _is_on_a_volume(file: Path) -> bool:
    if (folder := os.environ.get("RAILWAY_VOLUME_MOUNT_PATH")) and file.is_relative_to(folder):
        return True
    try:
        mounts = [line.split() for line in _MOUNTS.read_text(errors="replace").splitlines()]
    except OSError:
        return False
    kinds = {Path(place.replace(r"\040", " ")): kind for _, place, kind, *_ in mounts}
    below_the_root = [file, *file.parents][:-1]
    nearest = next((kinds[it] for it in below_the_root if it in kinds), None)
    return nearest is not None and nearest not in _NOT_VOLUMES
