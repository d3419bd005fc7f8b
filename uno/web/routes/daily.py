"""The daily deal: its page, and the way to one's own table for the day."""

from quart import Blueprint, Response

from uno.daily.deals import day_at
from uno.engine.refusal import RefusedError
from uno.storage.daily import entries
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.responses import see_other
from uno.web.pages.daily import daily_page
from uno.web.security import table_limits
from uno.web.security.identity import current_player

blueprint = Blueprint("daily", __name__)


@blueprint.get("/daily")
async def show() -> Response:
    return await daily_page()


@blueprint.post("/daily")
async def play() -> Response:
    form = await posted()
    try:
        code = await _own_table(form)
    except RefusedError as refusal:
        return await daily_page(refusal, form)
    return see_other(f"/t/{code}")


async def _own_table(form: Form) -> str:
    """Going back to it counts against no limit."""
    service, player, day = context.service(), await current_player(), day_at(context.now())
    if player and (code := await entries.code_of(service.database, player.id, day)):
        return code
    person = await table_limits.host_against_bots(form.name())
    return await service.daily.enter(day, person, table_limits.network())
