"""The leaderboard and players' profiles."""

from quart import Blueprint, Response, abort, request

from uno.engine.refusal import N_, InvalidError
from uno.storage.people import accounts, records
from uno.web import context
from uno.web.http.forms import Form
from uno.web.http.responses import page, see_other
from uno.web.pages.profile import profile_page
from uno.web.security.identity import current_player

blueprint = Blueprint("leaderboard", __name__)

_LAST_PAGE = 100_000


@blueprint.get("/leaderboard")
async def leaderboard() -> Response:
    query, database = Form(request.args), context.service().database
    mode = None if query.word("mode") == records.ALL_MODES else query.mode()
    board = mode.value if mode else records.ALL_MODES
    problem = N_("That is not a page of the leaderboard.")
    number = query.number("page", problem) or 1
    if number > _LAST_PAGE:
        raise InvalidError(problem)
    places, player = await records.leaderboard(database, board, number), await current_player()
    mine = await records.place_of(database, player, board) if player else None
    return page(
        "leaderboard",
        player=player,
        board=board,
        places=places[: records.PAGE],
        page=number,
        more=len(places) > records.PAGE,
        mine=mine,
    )


@blueprint.get("/profile")
async def own_profile() -> Response:
    player = await current_player()
    return await profile_page(player, player) if player else see_other("/login?next=/profile")


@blueprint.get("/players/<player_id>")
async def profile(player_id: str) -> Response:
    account = (
        await accounts.by_id(context.service().database, player_id) if player_id.isalnum() else None
    )
    return await profile_page((account or abort(404)).player, await current_player())
