"""What a round did to the reader's rating, which the table's snapshot does not know."""

from enum import StrEnum

from quart import Blueprint, Response

from uno.matching.rating import WELL_KNOWN
from uno.storage.matching import ratings
from uno.storage.people.players import Player
from uno.table.model import Table
from uno.web import context
from uno.web.http.responses import from_htmx, html, page
from uno.web.http.table_lookup import find_own_room
from uno.web.render.jinja import renderer
from uno.web.security.guards import allow_our_frames

blueprint = Blueprint("ratings", __name__)


class Unrated(StrEnum):
    GUEST_AT_THE_DEAL = "guest_at_the_deal"
    NO_OTHER_ACCOUNT = "no_other_account"


@blueprint.get("/t/<code>/rating")
async def change(code: str) -> Response:
    room, player = await find_own_room(code)
    table, database = room.table, context.service().database
    changed = await ratings.change_in(database, player.id, table.round_id)
    values = {
        "change": changed,
        "discounted": changed is not None and changed.weight < WELL_KNOWN,
        "rating": await ratings.rating_of(database, player.id) if changed else None,
        "unrated": None if changed else _why_unrated(table, player),
    }
    if from_htmx():
        return html(renderer().render("parts/records/rating_change.html", **values))
    return allow_our_frames(page("records/rating_change", **values))


def _why_unrated(table: Table, player: Player) -> Unrated | None:
    """None unless they played a round that has just ended at a Play now table."""
    placings = table.result.placings if table.dealer and table.result else ()
    if mine := [it for it in placings if it.player == player.id]:
        was_an_account = any(it.account for it in mine)
        return Unrated.NO_OTHER_ACCOUNT if was_an_account else Unrated.GUEST_AT_THE_DEAL
    return None
