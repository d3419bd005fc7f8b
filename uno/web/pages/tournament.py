"""A tournament's page: what is happening now, the tables, the standings and the podium."""

from math import ceil
from typing import Any, NamedTuple

from quart import Response, request

from uno.clubs.model import Club
from uno.engine.refusal import RefusedError
from uno.engine.sharing import shared
from uno.storage.people.players import Player
from uno.table.model import Role
from uno.tournaments.apply import goes_on_at
from uno.tournaments.entering import check_admission
from uno.tournaments.model import FEWEST_ENTRANTS, Entry, Part, Progress, Tournament
from uno.tournaments.standings import Rank, champion, standings
from uno.tournaments.terms import longest_minutes
from uno.web import context
from uno.web.http import repeats
from uno.web.http.forms import Form, typed_so_far
from uno.web.http.parent_lookup import club_of
from uno.web.http.responses import go_to, html, page, reason, reload_page, see_other
from uno.web.pages.meanwhile import OwnTable, own_table, waiting_for
from uno.web.render.jinja import renderer
from uno.web.render.tournament_lists import bout_cards, entrant_faces, standing_rows
from uno.web.security.admission import is_locked_out, organises
from uno.web.security.identity import offer_cookie

_standings = shared(standings)


class Outlook(NamedTuple):
    """A tournament as one reader's page shows it."""

    tournament: Tournament
    player: Player | None
    projected: bool
    """For a room to see, so it has nothing of the reader's own but an organiser's buttons."""
    organiser: bool
    entry: Entry | None
    is_in: bool
    offers_entry: bool
    why_not: str | None
    """That they cannot enter."""
    scene: str
    """Stands for the parts that only a reload can change."""
    view: str
    """The query that the page sends with each request of its own."""
    own_table: OwnTable | None
    is_called: bool
    """The page is to take them to their table."""
    watch_as: Role | None
    ranks: list[Rank]
    own_place: tuple[int, Rank] | None
    champion: Entry | None
    seconds_left: int | None
    longest: int
    """In minutes."""
    players_short: int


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
    outlook = await _outlook(tournament, club, player)
    values = outlook._asdict() | _lists(outlook)
    return page(
        "tournaments/show",
        refusal,
        path=tournament.path,
        club=club,
        typed=typed_so_far(form),
        **values,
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
        typed=typed_so_far(form),
        meanwhile=None if locked else await waiting_for(tournament, player),
    )


async def latest(tournament: Tournament, player: Player | None) -> Response:
    """What an open page asks for every few seconds. The lists come only when they have changed."""
    club, asked = await club_of(tournament), Form(request.args)
    outlook = await _outlook(tournament, club, player)
    if outlook.own_table and outlook.is_called:
        return go_to(f"/t/{outlook.own_table.code}")
    if asked.raw("scene") != outlook.scene or await is_locked_out(club, player):
        return reload_page()
    changed = asked.raw("version") != str(tournament.version)
    values = outlook._asdict() | (_lists(outlook) if changed else {})
    text = renderer().render("parts/tournament/latest.html", changed=changed, **values)
    return html(repeats.stamp(text))


async def _outlook(tournament: Tournament, club: Club | None, player: Player | None) -> Outlook:
    asked = Form(request.args)
    projected = bool(asked.switch("screen"))
    reader = None if projected else player
    entry = tournament.entry_of(reader.id) if reader else None
    is_in = entry is not None and entry.part is Part.IN
    ranks, why_not = _standings(tournament), _why_not_in(tournament, reader)
    organiser, own = await organises(tournament, club, player), await own_table(tournament, player)
    offers_entry = not (projected or is_in or why_not)
    says_why = not (projected or organiser or tournament.over)
    # A browser that is playing cannot also be a shared screen, and has no time to watch.
    watch_as = Role.WATCH if not projected else Role.SCREEN if tournament.in_the_final else None
    return Outlook(
        tournament=tournament,
        player=player,
        projected=projected,
        organiser=organiser,
        entry=entry,
        is_in=is_in,
        offers_entry=offers_entry,
        why_not=reason(why_not) if why_not and says_why else None,
        scene=f"{offers_entry:d}{tournament.over:d}{tournament.has_a_heat_to_come:d}",
        view="screen=1" if projected else f"was={own.topic}" if own else "",
        own_table=None if projected else own,
        is_called=bool(own and not projected and own.calls(asked.word("was"))),
        watch_as=None if own else watch_as,
        ranks=ranks,
        own_place=next(((n, it) for n, it in enumerate(ranks, 1) if it.entry is entry), None),
        champion=champion(tournament, ranks),
        seconds_left=_seconds_left(tournament),
        longest=longest_minutes(tournament.terms),
        players_short=max(0, FEWEST_ENTRANTS - len(tournament.field)),
    )


def _lists(outlook: Outlook) -> dict[str, Any]:
    tournament, ranks, entry = outlook.tournament, outlook.ranks, outlook.entry
    replays = tournament.over and not outlook.projected
    return {
        "rows": standing_rows(tournament, ranks, entry)
        if tournament.heats
        else entrant_faces(ranks, entry),
        "cards": bout_cards(tournament, entry, outlook.watch_as, replays=replays),
    }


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
