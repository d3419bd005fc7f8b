"""What a player is told of their table while they are on another page, such as its settings."""

from contextlib import suppress
from typing import NamedTuple

from quart import Response

from uno.engine.refusal import RefusedError
from uno.storage.codec import UnreadableError
from uno.storage.people.players import Player
from uno.table.model import Status, Table, Topic
from uno.table.powers import leader
from uno.tournaments.model import Tournament
from uno.web import context
from uno.web.http.parent_lookup import entered_tournament
from uno.web.http.responses import from_htmx, html, page
from uno.web.http.table_lookup import own_room
from uno.web.render.jinja import renderer
from uno.web.security.guards import allow_our_frames
from uno.web.security.identity import current_player

_NEWS_SECONDS = 60


class Meanwhile(NamedTuple):
    code: str
    topic: str | None
    name: str = ""
    tournament: str = ""
    """The path of the tournament to keep in touch with, in place of the table."""


class OwnTable(NamedTuple):
    """Where an entrant has a round to play."""

    code: str
    topic: str | None
    """As `Meanwhile`'s."""
    absent: bool

    def calls(self, was: str) -> bool:
        """Whether the tournament's page should take them there. `was` is the topic that it shows.

        Someone who came from the table to look at the standings stays until they are needed.
        """
        needed = was == "paused" or (was == "playing" and self.topic == "my_turn")
        return self.topic != "paused" and (self.absent or needed)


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


async def step_aside_from(path: str) -> Meanwhile | None:
    """For a page that leads back to `path`, which may be a table's or a tournament's."""
    if path.startswith("/t/"):
        return await step_aside(path)
    with suppress(UnreadableError):
        player = await current_player()
        if player and path.startswith("/e/") and (found := await entered_tournament(path, player)):
            return await waiting_for(found, player)
    return None


async def waiting_for(tournament: Tournament, player: Player | None) -> Meanwhile | None:
    """An entrant is told when their table is ready. Nothing keeps them present at it."""
    if not player or tournament.over or not tournament.is_in(player.id):
        return None
    if (own := await own_table(tournament, player)) is None:
        return Meanwhile("", None, tournament=tournament.path)
    return Meanwhile(own.code, "begun" if own.calls("") else own.topic, "", tournament.path)


async def own_table(tournament: Tournament, player: Player | None) -> OwnTable | None:
    entry = tournament.entry_of(player.id) if player else None
    with suppress(RefusedError, UnreadableError):
        if player and entry and (bout := tournament.bout_of(entry)):
            table = (await context.service().tables.find(bout.code)).table
            if table.is_playing(player.id) and (member := table.person(player.id)):
                return OwnTable(table.code, meanwhile(table, player).topic, member.absent)
    return None


def meanwhile_line(now: Meanwhile | None) -> Response:
    """Pages ask for this every few seconds: by htmx, or else in a frame."""
    if from_htmx():
        return html(renderer().render("parts/meanwhile_line.html", meanwhile=now))
    return allow_our_frames(page("meanwhile", meanwhile=now))
