"""The pages that anyone may read: the way in, the open tables and the rules."""

from quart import Blueprint, Response, request

from uno.engine.refusal import N_, RefusedError
from uno.engine.rules import Mode, rules_for
from uno.storage import tables as stored
from uno.storage.codec import NewerFormatError
from uno.storage.players import Player
from uno.table.view import Setup, setup
from uno.web import language
from uno.web.forms import Form, posted, required
from uno.web.identity import current_player, offer_cookie
from uno.web.pages import html, page, renderer, see_other
from uno.web.site import site

blueprint = Blueprint("home", __name__)

_OWN_TABLES_SHOWN = 3
_YEAR = 365 * 24 * 60 * 60


@blueprint.get("/")
async def home() -> Response:
    return await home_page()


@blueprint.get("/lobby")
async def lobby() -> Response:
    listings = await site().service.lobby.listings()
    return html(renderer().render("parts/open_tables.html", listings=listings))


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
async def choose_language() -> Response:
    form = await posted()
    chosen = form.word("language")
    required(chosen if chosen in language.LANGUAGES else None, N_("We do not speak that language."))
    response = see_other(form.local_path("next"))
    secure = bool(site().settings.secure_cookies)
    response.set_cookie(
        language.COOKIE, chosen, _YEAR, httponly=True, secure=secure, samesite="Lax"
    )
    return response


async def home_page(
    refusal: RefusedError | None = None, form: Form | None = None, section: str = "quick"
) -> Response:
    """After a refusal, `section` names the form that is shown again with what was typed."""
    player = await current_player()
    offer_cookie()
    return page(
        "home",
        refusal,
        player=player,
        typed=form.fields if form else Form.empty().fields,
        section=section,
        deleted=player is None and "deleted" in request.args,
        own_tables=await _own_tables(player) if player else [],
        listings=await site().service.lobby.listings(),
    )


async def _own_tables(player: Player) -> list[tuple[Setup, list[str]]]:
    """Each with the names of the others there, which tell tables apart better than a code."""
    service, found = site().service, []
    for table_id in await stored.tables_of(service.database, player.id, _OWN_TABLES_SHOWN):
        try:
            table = (await service.tables.by_id(table_id)).table
        except (RefusedError, NewerFormatError):
            continue
        found.append((setup(table), [it.name for it in table.seated if it.player != player.id]))
    return found
