"""The numbered shapes that a table's snapshot has had, and the steps from each to the next.

The shape is every stored class's fields and every enum's values. The first change to it after a
release adds a step here, and later changes before the next release extend that step. Even a new
field with a default needs one, because an older build would drop it at its next write.
"""

from collections.abc import Callable
from typing import Any

from uno.table import avatars

Upgrade = Callable[[dict[str, Any]], None]
"""Edits a parsed snapshot in place."""


def _to_format_2(snapshot: dict[str, Any]) -> None:
    """A round that is already over gets its result, and any round its story, as it is decoded."""
    snapshot.update(knocked_out=[], result=None, news=[], network="")
    seats = len(snapshot["lineup"])
    snapshot.update(acted_at=[0] * seats, peaks=[0] * seats)
    faces = {}
    for member in snapshot["members"]:
        player, name = member["player"], member["name"]
        faces[member["id"]] = avatars.unchosen(player) if player else avatars.of_bot(name)
        member["avatar"] = faces[member["id"]]
        member["has_played"] = any(it["member"] == member["id"] for it in snapshot["lineup"])
    for entrant in snapshot["lineup"]:
        gone = avatars.of_bot if entrant["bot"] else avatars.unchosen
        entrant["avatar"] = faces.get(entrant["member"]) or gone(entrant["name"])
    for line in snapshot["chat"]:
        line["avatar"] = faces.get(line["member"], "")


UPGRADES: list[Upgrade] = [_to_format_2]
"""The first takes format 1 to format 2, and so on."""

FORMAT = len(UPGRADES) + 1
"""The format that this build writes."""


def upgrade(snapshot: dict[str, Any], format_number: int) -> None:
    for step in UPGRADES[format_number - 1 :]:
        step(snapshot)
