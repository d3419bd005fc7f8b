"""Opening a tournament, and everything that its organiser can do."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode

from quart import Blueprint, Response, request

from uno.clubs.model import Club
from uno.engine.refusal import N_, NotAllowedError, RefusedError
from uno.engine.teams import PARTNER_RULES
from uno.storage.people.players import Player
from uno.storage.tournaments import rows
from uno.tournaments import commands as cmd
from uno.tournaments.apply import ORGANISER_ONLY
from uno.tournaments.model import Part, Terms, Tournament
from uno.tournaments.terms import longest_minutes
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.parent_lookup import club_of, find_club, find_tournament
from uno.web.http.responses import from_htmx, html, no_content, page, see_other
from uno.web.http.setups import tournament_terms
from uno.web.pages.meanwhile import waiting_for
from uno.web.pages.tournament import tournament_page
from uno.web.render.jinja import renderer
from uno.web.security import rate_limits, table_limits
from uno.web.security.admission import clubmate, is_in, organises
from uno.web.security.identity import as_person, current_player, offer_cookie

blueprint = Blueprint("organising", __name__)

_OWN_SHOWN = 10


@blueprint.get("/tournaments")
async def offer() -> Response:
    return await _new_page(Form.empty(), await _holder(Form(request.args)))


@blueprint.get("/tournaments/length")
async def length() -> Response:
    """The form asks for this as its heats and minutes change."""
    terms = tournament_terms(Form(request.args).only("heats", "minutes"), Terms())
    return html(renderer().render("parts/tournament/length.html", longest=longest_minutes(terms)))


@blueprint.post("/tournaments")
async def create() -> Response:
    form = await posted()
    club = await _holder(form)
    try:
        terms = tournament_terms(form, _usual_terms(club))
        organiser = (await as_person(form.name())).player
        rate_limits.count(rate_limits.TABLES, organiser)
        await table_limits.require_room_to_organise(organiser)
    except RefusedError as refusal:
        return await _new_page(form, club, refusal)
    blank = Tournament("", "", terms, organiser, club.id if club else "", table_limits.network())
    return see_other((await context.service().tournaments.open(blank)).path)


@blueprint.post("/e/<typed>/start")
async def start(typed: str) -> Response:
    tournament, player = await _own(typed)
    await table_limits.require_room_to_deal(player.id, tournament.network)
    return await _submit(tournament, player, lambda _: cmd.Begin(tournament.organiser))


@blueprint.post("/e/<typed>/next")
async def end_break(typed: str) -> Response:
    tournament, player = await _own(typed)
    return await _submit(tournament, player, lambda _: cmd.EndBreak(tournament.organiser))


@blueprint.post("/e/<typed>/<any(pause, resume):deed>")
async def hold(typed: str, deed: str) -> Response:
    tournament, player = await _own(typed)
    return await _submit(
        tournament, player, lambda _: cmd.Hold(tournament.organiser, on=deed == "pause")
    )


@blueprint.get("/e/<typed>/<any(remove, end):deed>")
async def confirm(typed: str, deed: str) -> Response:
    tournament, player = await _own(typed)
    number = Form(request.args).target()
    target = next((it for it in tournament.entries if it.number == number), None)
    if tournament.over if deed == "end" else target is None or target.part is Part.REMOVED:
        return see_other(f"{tournament.path}/settings")
    return page(
        "tournaments/confirm",
        tournament=tournament,
        player=player,
        deed=deed,
        target=target,
        meanwhile=await waiting_for(tournament, player),
    )


@blueprint.post("/e/<typed>/remove")
async def remove(typed: str) -> Response:
    tournament, player = await _own(typed)
    return await _submit(
        tournament, player, lambda it: cmd.Disqualify(tournament.organiser, it.required_target())
    )


@blueprint.post("/e/<typed>/end")
async def end(typed: str) -> Response:
    tournament, player = await _own(typed)
    return await _submit(tournament, player, lambda _: cmd.End(tournament.organiser))


@blueprint.get("/e/<typed>/settings")
async def settings(typed: str) -> Response:
    return await _settings_page(*await _own(typed), Form.empty())


@blueprint.post("/e/<typed>/settings")
async def save_settings(typed: str) -> Response:
    (tournament, player), form = await _own(typed), await posted()
    try:
        change = cmd.SetTerms(tournament.organiser, tournament_terms(form, tournament.terms))
        rate_limits.count(rate_limits.ORGANISING, player.id)
        await context.service().tournaments.submit(tournament.id, change)
    except RefusedError as refusal:
        return await _settings_page(tournament, player, form, refusal)
    return see_other(tournament.path)


async def _own(typed: str) -> tuple[Tournament, Player]:
    player = await current_player()
    tournament = await find_tournament(typed, player)
    if not (player and await organises(tournament, await club_of(tournament), player)):
        raise NotAllowedError(ORGANISER_ONLY)
    return tournament, player


async def _submit(
    tournament: Tournament, player: Player, parse: Callable[[Form], cmd.ByOrganiser]
) -> Response:
    try:
        rate_limits.count(rate_limits.ORGANISING, player.id)
        await context.service().tournaments.submit(tournament.id, parse(await posted()))
    except RefusedError as refusal:
        if from_htmx():
            raise
        return await tournament_page(tournament, player, refusal)
    # The form's own query says which view of the page it was on.
    view = urlencode(Form(request.args).only("screen", "was").fields)
    return no_content() if from_htmx() else see_other(f"{tournament.path}?{view}".rstrip("?"))


async def _holder(form: Form) -> Club | None:
    """The club that is to hold the tournament, of which the visitor must be a member."""
    if not form.word("club"):
        return None
    club = await find_club(form.raw("club"))
    if not is_in(await clubmate(club, await current_player())):
        raise NotAllowedError(N_("Only a member can hold a tournament for this club."))
    return club


def _usual_terms(club: Club | None) -> Terms:
    if club is None:
        return Terms()
    usual = club.options
    rules = tuple(it for it in usual.house_rules if it not in PARTNER_RULES)
    return Terms(
        usual.title, usual.mode, rules, turn_seconds=usual.turn_seconds or Terms().turn_seconds
    )


async def _new_page(form: Form, club: Club | None, refusal: RefusedError | None = None) -> Response:
    service, player, terms = context.service(), await current_player(), _usual_terms(club)
    own = await rows.of_player(service.database, player.id, unfinished=False) if player else []
    offer_cookie()
    return page(
        "tournaments/new",
        refusal,
        path="/tournaments",
        player=player,
        club=club,
        own=[] if club else await service.tournaments.read_all(own[:_OWN_SHOWN]),
        terms=terms,
        now=context.now(),
        longest=_length_as_typed(form, terms),
        typed=form.fields,
    )


async def _settings_page(
    tournament: Tournament, player: Player, form: Form, refusal: RefusedError | None = None
) -> Response:
    return page(
        "tournaments/settings",
        refusal,
        path=f"{tournament.path}/settings",
        player=player,
        tournament=tournament,
        meanwhile=await waiting_for(tournament, player),
        longest=_length_as_typed(form, tournament.terms),
        typed=form.fields,
    )


def _length_as_typed(form: Form, usual: Terms) -> int:
    with suppress(RefusedError):
        usual = tournament_terms(form.only("heats", "minutes"), usual)
    return longest_minutes(usual)
