"""Look back on a finished round: how the chances moved, and what the hard bot would have done."""

from quart import Blueprint, Response, request

from uno.engine.refusal import N_, InvalidError
from uno.review.reviewing import people_in
from uno.storage.people import reviews
from uno.web import context
from uno.web.http.forms import Form
from uno.web.http.responses import page
from uno.web.http.round_lookup import find_round
from uno.web.pages.finished_round import way_back_from
from uno.web.pages.review import ReviewPage
from uno.web.render.jinja import renderer
from uno.web.security.identity import current_player

blueprint = Blueprint("reviews", __name__)


@blueprint.get("/r/<round_id>/review")
async def review(round_id: str) -> Response:
    ended = await find_round(round_id)
    service, player = context.service(), await current_player(cached=True)
    people = people_in(ended.summary)
    problem = N_("No person sat in that seat.")
    seat = Form(request.args).number("seat", problem)
    if seat is not None and seat not in people:
        raise InvalidError(problem)
    own = await reviews.seat_of(service.database, ended.id, player.id) if player else None
    if seat is None:
        seat = next(iter(people), None) if own is None else own
    found = await service.reviews.of(ended)
    back, meanwhile = await way_back_from(ended)
    return page(
        "rounds/review",
        here=f"{context.root()}/r/{ended.id}",
        back=back,
        meanwhile=meanwhile,
        **ReviewPage(renderer().labels, ended.summary, found, seat, own).values(),
    )
