"""Choose a face."""

from dataclasses import replace

from quart import Blueprint, Response, request

from uno.engine.refusal import InvalidError
from uno.storage.people import players
from uno.table import avatars
from uno.table.commands import WearAvatar
from uno.tournaments.commands import Become
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.responses import from_htmx, no_content, page, see_other
from uno.web.pages.meanwhile import step_aside_from
from uno.web.security import rate_limits
from uno.web.security.identity import as_person, current_player

blueprint = Blueprint("avatars", __name__)


@blueprint.get("/avatar")
async def offer() -> Response:
    onward = Form(request.args).local_path("next")
    return page(
        "accounts/avatar",
        player=await current_player(),
        avatars=avatars.AVATARS,
        next=onward,
        meanwhile=await step_aside_from(onward),
    )


@blueprint.post("/avatar")
async def choose() -> Response:
    form, service = await posted(), context.service()
    if (avatar := form.word("avatar")) not in avatars.AVATARS:
        raise InvalidError(avatars.NO_SUCH_AVATAR)
    person = replace(await as_person(""), avatar=avatar)
    player = person.player
    rate_limits.count(rate_limits.AVATARS, player)
    await players.set_avatar(service.database, player, avatar)
    await service.tables.tell_all(player, WearAvatar(player, avatar))
    await service.tournaments.tell_all(player, Become(player, person))
    return no_content() if from_htmx() else see_other(form.local_path("next"))
