"""A tournament as its entrants and its audience see it."""

from quart import Blueprint, Response

from uno.engine.refusal import NotAllowedError, RefusedError
from uno.engine.rules import rules_for
from uno.table.model import Person
from uno.tournaments.commands import Enter, Withdraw
from uno.tournaments.entering import check_admission
from uno.tournaments.model import Part, Tournament
from uno.tournaments.standings import standings
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.parent_lookup import club_of, find_tournament
from uno.web.http.responses import go_to, page, reload_page, see_other
from uno.web.pages.meanwhile import meanwhile_line, step_aside_from, waiting_for
from uno.web.pages.tournament import entry_page, latest, tournament_page
from uno.web.render import qr
from uno.web.render.jinja import renderer
from uno.web.render.spreadsheet import as_csv
from uno.web.security import rate_limits
from uno.web.security.admission import CLUB_PASSWORD, as_clubmate, is_locked_out
from uno.web.security.identity import as_person, current_player

blueprint = Blueprint("tournaments", __name__, url_prefix="/e/<typed>")

_FACES_AVOIDED = 23
"""Of the latest entrants, so that every face is used once before any is used twice."""


@blueprint.get("", strict_slashes=False)
async def show(typed: str) -> Response:
    player = await current_player()
    return await tournament_page(await find_tournament(typed, player), player)


@blueprint.get("/now")
async def now(typed: str) -> Response:
    player = await current_player(cached=True)
    try:
        return await latest(await find_tournament(typed, player), player)
    except RefusedError:
        return reload_page()  # The page itself will say why.


@blueprint.get("/meanwhile")
async def meanwhile(typed: str) -> Response:
    return meanwhile_line(await step_aside_from(f"/e/{typed}"))


@blueprint.get("/rules")
async def rules(typed: str) -> Response:
    player = await current_player()
    tournament = await find_tournament(typed, player)
    terms = tournament.terms
    return page(
        "tournaments/rules",
        tournament=tournament,
        meanwhile=await waiting_for(tournament, player),
        mode=terms.mode,
        rules=rules_for(terms.mode, terms.house_rules),
        house_rules=terms.house_rules,
        target=0,
    )


@blueprint.get("/join")
async def offer_entry(typed: str) -> Response:
    player = await current_player()
    tournament = await find_tournament(typed, player)
    locked = await is_locked_out(await club_of(tournament), player)
    return await entry_page(tournament, player, locked=locked)


@blueprint.post("/join")
async def enter(typed: str) -> Response:
    form, player = await posted(), await current_player()
    tournament = await find_tournament(typed, player)
    try:
        check_admission(tournament, player.id if player else "")
        person = await _arriving(tournament, form)
        await context.service().tournaments.submit(tournament.id, Enter(person))
    except RefusedError as refusal:
        if player and tournament.is_in(player.id):
            return await entry_page(tournament, player, refusal, form, locked=False)
        return await tournament_page(tournament, player, refusal, form)
    return go_to(tournament.path)


@blueprint.get("/leave")
async def offer_to_leave(typed: str) -> Response:
    player = await current_player()
    tournament = await find_tournament(typed, player)
    if not player or tournament.over or not tournament.is_in(player.id):
        return see_other(tournament.path)
    return page(
        "tournaments/confirm",
        tournament=tournament,
        player=player,
        deed="leave",
        meanwhile=await waiting_for(tournament, player),
    )


@blueprint.post("/leave")
async def leave(typed: str) -> Response:
    player = await current_player()
    tournament = await find_tournament(typed, player)
    if player and tournament.entry_of(player.id):
        rate_limits.count(rate_limits.JOINS, player.id)
        await context.service().tournaments.submit(tournament.id, Withdraw(player.id))
    return go_to(tournament.path)


@blueprint.get("/qr.svg")
async def invite_qr(typed: str) -> Response:
    tournament = await find_tournament(typed, await current_player())
    return qr.as_response(context.origin() + tournament.path)


@blueprint.get("/results.csv")
async def results(typed: str) -> Response:
    player = await current_player()
    tournament = await find_tournament(typed, player)
    if await is_locked_out(await club_of(tournament), player):
        raise NotAllowedError(CLUB_PASSWORD)
    name = f"uno-{tournament.code}.csv"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(
        as_csv(_rows(tournament)), headers=headers, content_type="text/csv; charset=utf-8"
    )


async def _arriving(tournament: Tournament, form: Form) -> Person:
    faces = [it.avatar for it in tournament.entries[-_FACES_AVOIDED:]]
    if club := await club_of(tournament):
        return await as_clubmate(club, form.name(), form.table_password(), faces)
    person = await as_person(form.name(), faces)
    rate_limits.count(rate_limits.JOINS, person.player)
    return person


def _rows(tournament: Tournament) -> list[list[str | int | None]]:
    _ = renderer().labels.gettext
    heats = [
        _("Heat %(number)d") % {"number": number}
        for number, it in enumerate(tournament.heats, 1)
        if not it.final
    ]
    rows: list[list[str | int | None]] = [
        [
            _("Place"),
            _("Player"),
            _("Points"),
            _("Wins"),
            _("Points of opponents"),
            _("Points left in hand"),
            *heats,
            _("Final"),
            _("Dropped out"),
        ]
    ]
    for place, it in enumerate(standings(tournament), start=1):
        figures = it.points, it.wins, it.opposition, it.in_hand, *it.by_heat, it.final_place
        rows.append([place, it.entry.name, *figures, int(it.entry.part is Part.LEFT)])
    return rows
