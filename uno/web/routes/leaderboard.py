"""The leaderboards and players' profiles."""

from enum import StrEnum

from quart import Blueprint, Response, abort, request

from uno.engine.refusal import N_, InvalidError
from uno.storage.matching import ratings
from uno.storage.people import accounts, records
from uno.web import context
from uno.web.http.forms import Form
from uno.web.http.responses import page, see_other
from uno.web.pages.profile import profile_page
from uno.web.security.identity import current_player

blueprint = Blueprint("leaderboard", __name__)

_LAST_PAGE = 100_000


class Order(StrEnum):
    WINS = "wins"
    RATING = "rating"


@blueprint.get("/leaderboard")
async def leaderboard() -> Response:
    query = Form(request.args)
    by = query.choice("by", Order, N_("The leaderboard can be by wins or by rating."))
    mode = None if query.word("mode") == records.ALL_MODES else query.mode()
    problem = N_("That is not a page of the leaderboard.")
    number = query.number("page", problem) or 1
    if number > _LAST_PAGE:
        raise InvalidError(problem)
    if by is Order.RATING:
        return await _by_rating(number)
    return await _by_wins(mode.value if mode else records.ALL_MODES, number)


async def _by_rating(number: int) -> Response:
    """One rating covers every mode."""
    database, now = context.service().database, context.now()
    places, player = await ratings.leaderboard(database, number, now), await current_player()
    return page(
        "records/rating_board",
        player=player,
        places=places[: records.PAGE],
        page=number,
        more=len(places) > records.PAGE,
        mine=await ratings.place_of(database, player, now) if player else None,
        own_rating=await ratings.rating_of(database, player.id) if player else None,
    )


async def _by_wins(board: str, number: int) -> Response:
    database = context.service().database
    places, player = await records.leaderboard(database, board, number), await current_player()
    mine = await records.place_of(database, player, board) if player else None
    return page(
        "records/leaderboard",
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
