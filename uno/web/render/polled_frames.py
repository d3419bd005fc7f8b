"""Frames for a page that polls, which hold only what it lacks although any process may answer.

Each answer gives the page a fingerprint of every region that it now has, and it sends those back
with its next poll. So a lost answer, a second tab or a restart needs no care here.
"""

from base64 import urlsafe_b64encode
from collections.abc import Container
from hashlib import blake2b
from typing import NamedTuple

from uno.web.render.jinja import Renderer
from uno.web.render.presenter import Layout
from uno.web.render.regions import Region

SEPARATOR = "."
_FINGERPRINT_LENGTH = 6
"""36 bits. With forty regions on a page, about one change in two billion would go unsent."""


class PolledFrame(NamedTuple):
    html: str
    fingerprints: str


class PollDiffer:
    """For one reader. It remembers fingerprints only so as not to draw their regions again."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._regions: dict[str, Region] = {}
        self._fingerprints: dict[str, str] = {}

    def frame(self, layout: Layout, has: Container[str]) -> PolledFrame:
        draw, current = self._renderer.region, layout.on_stage | layout.around
        drawn = {name: draw(it) for name, it in current.items() if it != self._regions.get(name)}
        known = self._fingerprints | {name: fingerprint(html) for name, html in drawn.items()}
        self._regions, self._fingerprints = current, {name: known[name] for name in current}

        # A stage's HTML has all that is on it, so its fingerprint is of what it is drawn from.
        stage = fingerprint(repr((self._renderer.language, layout.stage)))
        parts, replaceable = [], current
        if stage not in has:
            on_stage = {name: draw(it) for name, it in layout.on_stage.items()}
            parts, replaceable = [self._renderer.stage(layout.stage, on_stage)], layout.around
        for name, it in replaceable.items():
            if known[name] not in has:
                parts.append(drawn.get(name) or draw(it))
        return PolledFrame("".join(parts), SEPARATOR.join([stage, *self._fingerprints.values()]))


def fingerprint(html: str) -> str:
    digest = blake2b(html.encode(), digest_size=6).digest()
    return urlsafe_b64encode(digest)[:_FINGERPRINT_LENGTH].decode()
