"""A club as its members and its visitors see it."""

from dataclasses import replace

from quart import Blueprint, Response, request

from uno.clubs.model import Belonging, Club
from uno.engine.refusal import N_, NotNowError, RefusedError
from uno.storage.clubs import members
from uno.table.commands import Leave
from uno.table.model import Person, Role
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.parent_lookup import find_club
from uno.web.http.responses import html, page, reload_page, see_other
from uno.web.pages.club import club_page, tonight
from uno.web.render import qr
from uno.web.render.jinja import renderer
from uno.web.security import table_limits
from uno.web.security.admission import as_clubmate, clubmate, is_in, is_locked_out, require_way_in
from uno.web.security.identity import as_screen, current_player

blueprint = Blueprint("clubs", __name__, url_prefix="/c/<address>")


@blueprint.get("", strict_slashes=False)
async def show(address: str) -> Response:
    return await club_page(await find_club(address), await current_player())


@blueprint.get("/now")
async def now(address: str) -> Response:
    """An open page asks for this. It reloads if the standings have moved, or it is out of date."""
    player = await current_player(cached=True)
    try:
        club = await find_club(address)
    except RefusedError:
        return reload_page()
    moved = Form(request.args).raw("rounds") not in ("", str(club.rounds))
    if moved or await is_locked_out(club, player):
        return reload_page()
    return html(renderer().render("parts/club/now.html", tonight=await tonight(club, player)))


@blueprint.post("/play")
async def play(address: str) -> Response:
    club, form, service = await find_club(address), await posted(), context.service()
    try:
        if (role := form.role()) is Role.SCREEN:
            await require_way_in(club, form.table_password())
            person = await as_screen()
        else:
            person = replace(await _arriving(club, form), role=role)
        await table_limits.require_room_to_sit(person.player)
        room = await service.club_tables.seat(club, person, table_limits.network(), context.now())
    except RefusedError as refusal:
        return await club_page(club, await current_player(), refusal, form)
    return see_other(f"/t/{room.table.code}")


@blueprint.post("/join")
async def join(address: str) -> Response:
    """Without sitting down. For a guest who is a member already, it changes their name."""
    club, form = await find_club(address), await posted()
    try:
        await _arriving(club, form)
    except RefusedError as refusal:
        return await club_page(club, await current_player(), refusal, form)
    return see_other(club.path)


@blueprint.get("/leave")
async def offer_to_leave(address: str) -> Response:
    club, player = await find_club(address), await current_player()
    if not is_in(await clubmate(club, player)):
        return see_other(club.path)
    return page("clubs/confirm", club=club, player=player, deed="leave")


@blueprint.post("/leave")
async def leave(address: str) -> Response:
    club, player = await find_club(address), await current_player()
    if player and player.id == club.founder:
        raise NotNowError(N_("Hand the club on before you leave it, or delete it."))
    if player and (member := await clubmate(club, player)) and is_in(member):
        service = context.service()
        await service.club_tables.tell(club, Leave(player.id))
        await service.tournaments.withdraw_from_club(club.id, player.id)
        await members.set_belonging(service.database, club.id, member, Belonging.LEFT)
    return see_other("/clubs")


@blueprint.get("/qr.svg")
async def invite_qr(address: str) -> Response:
    return qr.as_response(context.origin() + (await find_club(address)).path)


async def _arriving(club: Club, form: Form) -> Person:
    faces = [it.avatar for it in await members.everyone(context.service().database, club.id)]
    return await as_clubmate(club, form.name(), form.table_password(), faces)
