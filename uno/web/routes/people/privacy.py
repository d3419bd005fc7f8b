"""What is kept about people, and a download of what is kept about the visitor."""

import asyncio

from quart import Blueprint, Response

from uno.engine.refusal import N_
from uno.storage.people import own_data
from uno.web import context
from uno.web.http.responses import see_other
from uno.web.pages.privacy import privacy_page
from uno.web.security import attempt_limits
from uno.web.security.identity import current_player

blueprint = Blueprint("privacy", __name__)

_AS_A_FILE = {"Content-Disposition": 'attachment; filename="uno-data.json"'}


@blueprint.get("/privacy")
async def show() -> Response:
    return await privacy_page()


@blueprint.get("/account/data.json")
async def download() -> Response:
    player = await current_player()
    if player is None:
        return see_other("/login?next=/account")
    too_many = N_("You have downloaded your data too often.")
    async with attempt_limits.attempt(attempt_limits.downloads(player.id), too_many):
        data = await own_data.collect(context.service().database, player.id, context.now())
    body = await asyncio.to_thread(own_data.as_json, data)
    return Response(body, 200, _AS_A_FILE, content_type="application/json; charset=utf-8")
