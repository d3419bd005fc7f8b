"""One tap to a table with whoever else is looking."""

from quart import Blueprint, Response, request

from uno.engine.refusal import RefusedError
from uno.engine.rules import Mode
from uno.web import context
from uno.web.http.forms import posted
from uno.web.http.responses import page, see_other
from uno.web.security import in_public, signatures, table_limits
from uno.web.security.identity import as_person, current_player, offer_cookie

blueprint = Blueprint("play_now", __name__)


@blueprint.get("/play")
async def offer() -> Response:
    return await _play_page()


@blueprint.post("/play")
async def play() -> Response:
    form, service = await posted(), context.service()
    try:
        mode, player = form.mode() or Mode.NORMAL, await current_player()
        await signatures.require_welcome_in_public(player)
        await in_public.require_fit_player(player, form.name())
        person = await as_person(form.name())
        await table_limits.require_room_to_open(person.player)
        seating = service.play_now.seat(person, mode, table_limits.network())
        room = await service.tasks.shielded(seating)
    except RefusedError as refusal:
        return await _play_page(refusal, form.fields.get("name"))
    # Only a browser is told why it is back where it was: a program reads the code off the address.
    led_back = (
        room.table.options.mode is not mode and "text/html" in request.accept_mimetypes.values()
    )
    return see_other(f"/t/{room.table.code}" + ("?unfinished" if led_back else ""))


async def _play_page(refusal: RefusedError | None = None, name: str | None = None) -> Response:
    offer_cookie()
    return page(
        "play_now",
        refusal,
        path="/play",
        player=await current_player(),
        typed={} if name is None else {"name": name},
        unseated="unseated" in request.args,
        closed="closed" in request.args,
        headcount=await context.service().play_now.headcount(),
    )
