"""What a player is told of their table while they are on another page, such as its settings."""

from contextlib import suppress
from typing import NamedTuple

from uno.engine.refusal import RefusedError
from uno.storage.codec import UnreadableError
from uno.storage.people.players import Player
from uno.table.model import Status, Table, Topic
from uno.table.powers import leader
from uno.web import context
from uno.web.http.table_lookup import own_room

_NEWS_SECONDS = 60


class Meanwhile(NamedTuple):
    code: str
    topic: str | None
    name: str = ""


def meanwhile(table: Table, player: Player) -> Meanwhile:
    member, state = table.person(player.id), table.running
    seat = table.seat_of(member.id) if member else None
    if member is None or state is None or seat not in state.position.playing:
        return _new_host(table, player) or Meanwhile(table.code, None)
    if table.status is Status.PAUSED:
        return Meanwhile(table.code, "paused")
    if member.idle:
        return Meanwhile(table.code, "stand_in")
    return Meanwhile(table.code, "my_turn" if state.position.turn == seat else "playing")


def _new_host(table: Table, player: Player) -> Meanwhile | None:
    """So that someone who stood in for the host does not go on filling in the settings."""
    host, since = leader(table), context.now() - _NEWS_SECONDS
    changed = any(it.topic is Topic.HOST and it.at > since for it in table.news)
    if changed and host and host.player != player.id:
        return Meanwhile(table.code, "new_host", host.name)
    return None


async def step_aside(code: str) -> Meanwhile | None:
    """For a page that anyone may open. A member of this table stays present while they read it."""
    with suppress(RefusedError, UnreadableError):
        if found := await own_room(code):
            room, player = found
            await context.service().tables.visit(room, player.id)
            context.service().presence.reading(room, player.id)
            return meanwhile(room.table, player)
    return None
