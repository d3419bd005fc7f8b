"""Help for someone who plays alone: lessons and hints."""

from quart import Blueprint, Response

from uno.bots.policy import Level
from uno.engine.refusal import RefusedError
from uno.engine.rules import Mode
from uno.lessons.deals import BOTS
from uno.lessons.topics import SYLLABUS, LessonProgress
from uno.table.model import Options, Pace, Parent, Table
from uno.web import context
from uno.web.http.forms import posted
from uno.web.http.responses import from_htmx, html, page, see_other
from uno.web.http.table_lookup import find_own_room
from uno.web.pages.table import table_page, visit
from uno.web.render.hint import hint_for
from uno.web.security import table_limits
from uno.web.security.identity import current_player, offer_cookie
from uno.web.text.lessons import LESSONS

blueprint = Blueprint("solo", __name__)


@blueprint.get("/learn")
async def lessons() -> Response:
    return await _lessons_page()


@blueprint.post("/learn")
async def learn() -> Response:
    form, network = await posted(), table_limits.network()
    try:
        options = Options(
            form.mode() or Mode.NORMAL, turn_seconds=0, private=True, pace=Pace.RELAXED
        )
        learner = await table_limits.host_against_bots(form.name())
    except RefusedError as refusal:
        return await _lessons_page(refusal)
    blank = Table(
        "", "", options, network=network, parent=Parent("/learn"), lesson=LessonProgress()
    )
    room = await context.service().tables.open_blank(blank, learner, [Level.EASY] * BOTS)
    return see_other(f"/t/{room.table.code}")


@blueprint.get("/t/<code>/hint")
async def hint(code: str) -> Response:
    room, player = await find_own_room(code)
    member = await visit(room, player)
    try:
        shown = hint_for(room.table, member, context.now())
    except RefusedError as refusal:
        if from_htmx():
            raise
        return await table_page(room, player, refusal=refusal)
    return html(shown) if from_htmx() else await table_page(room, player, hint=shown)


async def _lessons_page(refusal: RefusedError | None = None) -> Response:
    offer_cookie()
    titles = {mode: [LESSONS[it].title for it in topics] for mode, topics in SYLLABUS.items()}
    return page("alone/learn", refusal, path="/learn", player=await current_player(), titles=titles)
