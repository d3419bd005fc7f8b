"""A tournament's page: what is happening now, the tables, the standings and the podium."""

from math import ceil
from typing import Any

from quart import Response, request
from werkzeug.datastructures import MultiDict

from uno.clubs.model import Club
from uno.engine.refusal import RefusedError
from uno.engine.sharing import shared
from uno.storage.people.players import Player
from uno.tournaments.apply import goes_on_at
from uno.tournaments.entering import check_admission
from uno.tournaments.model import FEWEST_ENTRANTS, Progress, Tournament
from uno.tournaments.standings import champion, standings
from uno.tournaments.terms import longest_minutes
from uno.web import context
from uno.web.http import repeats
from uno.web.http.forms import Form
from uno.web.http.parent_lookup import club_of
from uno.web.http.responses import go_to, html, no_content, page, reason, see_other
from uno.web.pages.meanwhile import own_table, waiting_for
from uno.web.render.jinja import renderer
from uno.web.security.admission import is_locked_out, organises
from uno.web.security.identity import offer_cookie

_standings = shared(standings)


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
        return await entry_page(tournament, player, refusal, form, locked=True)
    values = await _values(tournament, club, player)
    return page(
        "tournaments/show", refusal, path=tournament.path, club=club, typed=_typed(form), **values
    )


async def entry_page(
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
        typed=_typed(form),
        meanwhile=None if locked else await waiting_for(tournament, player),
    )


async def latest(tournament: Tournament, player: Player | None) -> Response:
    """What an open page asks for every two seconds. The lists come only when they have changed."""
    club, asked = await club_of(tournament), Form(request.args)
    values = await _values(tournament, club, player)
    if values["is_called"]:
        return go_to(f"/t/{values['own_table'].code}")
    if asked.raw("scene") != values["scene"] or await is_locked_out(club, player):
        return no_content({"HX-Refresh": "true"})
    changed = asked.raw("version") != str(tournament.version)
    return html(
        repeats.stamp(renderer().render("parts/tournament/latest.html", changed=changed, **values))
    )


async def _values(
    tournament: Tournament, club: Club | None, player: Player | None
) -> dict[str, Any]:
    projected = bool(Form(request.args).switch("screen"))
    reader = None if projected else player
    entry = tournament.entry_of(reader.id) if reader else None
    ranks, why_not = _standings(tournament), _why_not_in(tournament, reader)
    organiser = await organises(tournament, club, player)
    own = await own_table(tournament, player)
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
        "own_table": own if reader else None,
        "is_called": bool(reader and own and own.calls(Form(request.args).word("was"))),
        "view": "screen=1" if projected else f"was={own.topic}" if own else "",
        "may_show_the_final": own is None,
        "ranks": ranks,
        "entries": {it.number: it for it in tournament.entries},
        "champion": champion(tournament, ranks),
        "seconds_left": _seconds_left(tournament),
        "longest": longest_minutes(tournament.terms),
        "fewest": FEWEST_ENTRANTS,
    }


def _typed(form: Form | None) -> MultiDict[str, str]:
    """The home page passes on a name that was typed beside the code."""
    return (form or Form(request.args).only("name")).fields


def _why_not_in(tournament: Tournament, player: Player | None) -> RefusedError | None:
    try:
        check_admission(tournament, player.id if player else "")
    except RefusedError as refusal:
        return refusal
    return None


def _seconds_left(tournament: Tournament) -> int | None:
    """Of the pause, the break or the heat."""
    if tournament.progress is not Progress.PLAYING:
        return None
    tournament = context.service().tournaments.with_downtime_given_back(tournament)
    until = goes_on_at(tournament) or tournament.since + 60 * tournament.terms.minutes
    return max(0, ceil(until - context.now()))
