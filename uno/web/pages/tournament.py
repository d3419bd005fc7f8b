"""A tournament's page: what is happening now, the tables, the standings and the podium."""

from contextlib import suppress
from math import ceil
from typing import Any, NamedTuple

from quart import Response, request

from uno.engine.refusal import RefusedError
from uno.engine.sharing import shared
from uno.storage.codec import UnreadableError
from uno.storage.people.players import Player
from uno.tournaments.apply import goes_on_at
from uno.tournaments.entering import check_admission
from uno.tournaments.model import FEWEST_ENTRANTS, Entry, Progress, Tournament
from uno.tournaments.standings import champion, standings
from uno.tournaments.terms import longest_minutes
from uno.web import context
from uno.web.http import repeats
from uno.web.http.forms import Form
from uno.web.http.parent_lookup import club_of
from uno.web.http.responses import go_to, html, no_content, page, reason, see_other
from uno.web.render.jinja import renderer
from uno.web.security.admission import is_locked_out
from uno.web.security.identity import offer_cookie

_standings = shared(standings)


class OwnTable(NamedTuple):
    path: str
    awaited: bool
    """The table counts them as away, so this page takes them there. If not, they came to look."""


async def tournament_page(
    tournament: Tournament,
    player: Player | None,
    refusal: RefusedError | None = None,
    form: Form | None = None,
) -> Response:
    offer_cookie()
    club = await club_of(tournament)
    if club and await is_locked_out(club, player):
        if _why_not_in(tournament, player) and not refusal:
            return see_other(club.path)
        return entry_page(tournament, player, refusal, form, locked=True)
    values = await _values(tournament, player)
    typed = (form or Form.empty()).fields
    return page("tournaments/show", refusal, path=tournament.path, club=club, typed=typed, **values)


def entry_page(
    tournament: Tournament,
    player: Player | None,
    refusal: RefusedError | None = None,
    form: Form | None = None,
    *,
    locked: bool,
) -> Response:
    """Only the form: for changing one's name, and for those who are not past a club's password."""
    return page(
        "tournaments/entry",
        refusal,
        path=tournament.path,
        tournament=tournament,
        player=player,
        locked=locked,
        typed=(form or Form.empty()).fields,
    )


async def latest(tournament: Tournament, player: Player | None) -> Response:
    """What an open page asks for every two seconds. The lists come only when they have changed."""
    values, asked = await _values(tournament, player), Form(request.args)
    if (own := values["own_table"]) and own.awaited:
        return go_to(own.path)
    if asked.raw("scene") != values["scene"] or await is_locked_out(
        await club_of(tournament), player
    ):
        return no_content({"HX-Refresh": "true"})
    changed = asked.raw("version") != str(tournament.version)
    return html(
        repeats.stamp(renderer().render("parts/tournament/latest.html", changed=changed, **values))
    )


async def _values(tournament: Tournament, player: Player | None) -> dict[str, Any]:
    projected = bool(Form(request.args).switch("screen"))
    reader = None if projected else player
    entry = tournament.entry_of(reader.id) if reader else None
    ranks, why_not = _standings(tournament), _why_not_in(tournament, reader)
    organiser = player is not None and player.id == tournament.organiser
    is_in = entry in tournament.field
    offers_entry = not (projected or is_in or why_not)
    return {
        "tournament": tournament,
        "player": player,
        "projected": projected,
        "organiser": organiser,
        "entry": entry,
        "is_in": is_in,
        "offers_entry": offers_entry,
        "why_not": reason(why_not)
        if why_not and not (projected or organiser or tournament.over)
        else None,
        "scene": f"{offers_entry:d}{tournament.over:d}{tournament.has_a_heat_to_come:d}",
        "own_table": await _own_table(tournament, entry) if entry else None,
        "ranks": ranks,
        "entries": {it.number: it for it in tournament.entries},
        "champion": champion(tournament, ranks),
        "seconds_left": _seconds_left(tournament),
        "longest": longest_minutes(tournament.terms),
        "fewest": FEWEST_ENTRANTS,
    }


def _why_not_in(tournament: Tournament, player: Player | None) -> RefusedError | None:
    try:
        check_admission(tournament, player.id if player else "")
    except RefusedError as refusal:
        return refusal
    return None


async def _own_table(tournament: Tournament, entry: Entry) -> OwnTable | None:
    with suppress(RefusedError, UnreadableError):
        if bout := tournament.bout_of(entry):
            table = (await context.service().tables.find(bout.code)).table
            if table.is_playing(entry.player) and (member := table.person(entry.player)):
                return OwnTable(f"/t/{table.code}", member.absent and table.paused_at is None)
    return None


def _seconds_left(tournament: Tournament) -> int | None:
    """Of the pause, the break or the heat."""
    if tournament.progress is not Progress.PLAYING:
        return None
    until = goes_on_at(tournament) or tournament.since + 60 * tournament.terms.minutes
    return max(0, ceil(until - context.now()))
