"""The regions that only a shared screen has."""

from typing import NamedTuple

from uno.table.model import Reacted
from uno.table.view import Profile, Setup
from uno.web.render.regions.registry import drawn_by


@drawn_by("screen/stage.html")
class ScreenStage(NamedTuple):
    """The seats go clockwise from the left, so that partners face each other."""

    page: str
    scene: str
    two_sided: bool
    scored: bool
    left: tuple[str, ...]
    top: tuple[str, ...]
    right: tuple[str, ...]
    bottom: tuple[str, ...]
    seal: str


@drawn_by("screen/invite.html")
class ScreenInvite(NamedTuple):
    setup: Setup
    origin: str
    number: int | None
    """Which of the table's screens this is, if it has several."""


@drawn_by("screen/roster.html")
class ScreenRoster(NamedTuple):
    members: tuple[Profile, ...]
    reactions: tuple[Reacted, ...]
