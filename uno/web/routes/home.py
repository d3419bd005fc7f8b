"""The pages that anyone may read: the way in, the open tables and the rules."""

from quart import Blueprint, Response, request

from uno.engine.refusal import N_
from uno.engine.rules import Mode, rules_for
from uno.web import context
from uno.web.http import repeats
from uno.web.http.forms import Form, posted, required
from uno.web.http.responses import from_htmx, html, page, see_other, set_cookie
from uno.web.pages.home import home_page
from uno.web.pages.screen import tv_page
from uno.web.render.jinja import renderer
from uno.web.security.identity import current_player, require_cookie
from uno.web.text import language

blueprint = Blueprint("home", __name__)

_YEAR = 365 * 24 * 60 * 60


@blueprint.get("/")
async def home() -> Response:
    return await home_page()


@blueprint.get("/lobby")
async def open_tables() -> Response:
    service = context.service()
    listings, headcount = await service.open_tables.listings(), await service.play_now.headcount()
    part = "home_news" if from_htmx() else "open_tables"
    values = {"listings": listings, "faces": len(listings), "headcount": headcount}
    return html(renderer().render(f"parts/{part}.html", **values))


@blueprint.get("/tv")
async def tv() -> Response:
    """An address short enough to type with a remote control."""
    return await tv_page()


@blueprint.get("/rules")
async def rules() -> Response:
    mode = Form(request.args).mode() or Mode.NORMAL
    return page(
        "rules",
        mode=mode,
        rules=rules_for(mode),
        target=0,
        house_rules=(),
        player=await current_player(),
    )


@blueprint.post("/language")
@repeats.sets_a_cookie
async def choose_language() -> Response:
    form = await posted()
    await require_cookie()
    chosen = required(
        language.best_for(form.word("language")), N_("We do not speak that language.")
    )
    response = see_other(form.local_path("next"))
    set_cookie(response, language.COOKIE, chosen, _YEAR)
    return response
