"""The operator's page. An act that needs a second look has a page at the address it posts to."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from quart import Blueprint, Response, g, request

from uno.engine.refusal import N_, NotAllowedError, RefusedError
from uno.live.operating.operator import Operator
from uno.storage.operating import operators
from uno.storage.operating.log import Deed
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.responses import see_other
from uno.web.pages import admin as pages
from uno.web.security.identity import current_player

blueprint = Blueprint("admin", __name__, url_prefix="/admin")

_LENGTH_PROBLEM = N_("Choose how long it lasts.")


@blueprint.before_request
async def require_operator() -> None:
    player = await current_player()
    database = context.service().database
    if not (player and await operators.is_operator(database, player.id, context.now())):
        raise NotAllowedError(N_("This page is only for the people who run this site."))
    g.operator = player


@blueprint.get("", strict_slashes=False)
async def overview() -> Response:
    return await pages.overview(Form(request.args))


@blueprint.get("/<any(tables, players, reports, bans, words, log):name>")
async def listing(name: str) -> Response:
    return await pages.LISTS[name](Form(request.args))


@blueprint.get("/<any('close-table', 'rename-table'):act>")
async def ask_about_table(act: str) -> Response:
    return await pages.table_question(act, Form(request.args))


@blueprint.get("/<any('rename-player', ban):act>")
async def ask_about_player(act: str) -> Response:
    return await pages.player_question(act, Form(request.args))


@blueprint.post("/close-table")
async def close_table() -> Response:
    return await _do(Deed.CLOSE_TABLE, lambda it, form: it.close_table(form.raw("code")))


@blueprint.post("/rename-table")
async def rename_table() -> Response:
    return await _do(
        Deed.RENAME_TABLE,
        lambda it, form: it.rename_table(form.raw("code"), form.raw("title")),
        partial(pages.table_question, "rename-table"),
    )


@blueprint.post("/rename-player")
async def rename_player() -> Response:
    return await _do(
        Deed.RENAME_GUEST,
        lambda it, form: it.rename(form.raw("player"), form.raw("name")),
        partial(pages.player_question, "rename-player"),
    )


@blueprint.post("/ban")
async def ban() -> Response:
    return await _do(
        Deed.BAN,
        lambda it, form: it.ban(
            form.raw("player"), form.raw("reason"), form.number("hours", _LENGTH_PROBLEM)
        ),
        partial(pages.player_question, "ban"),
    )


@blueprint.post("/unban")
async def unban() -> Response:
    return await _do(Deed.UNBAN, lambda it, form: it.unban(form.raw("player")), pages.bans)


@blueprint.post("/close-report")
async def close_report() -> Response:
    return await _do(
        Deed.CLOSE_REPORT, lambda it, form: it.close_report(form.raw("report")), pages.reports
    )


@blueprint.post("/add-word")
async def add_word() -> Response:
    return await _do(Deed.ADD_WORD, lambda it, form: it.add_word(form.raw("word")), pages.words)


@blueprint.post("/remove-word")
async def remove_word() -> Response:
    return await _do(
        Deed.REMOVE_WORD, lambda it, form: it.remove_word(form.raw("word")), pages.words
    )


@blueprint.post("/post-notice")
async def post_notice() -> Response:
    return await _do(
        Deed.POST_NOTICE,
        lambda it, form: it.post_notice(form.raw("text"), form.number("minutes", _LENGTH_PROBLEM)),
    )


@blueprint.post("/clear-notice")
async def clear_notice() -> Response:
    return await _do(Deed.CLEAR_NOTICE, lambda it, _: it.clear_notice())


async def _do(
    deed: Deed,
    act: Callable[[Operator, Form], Coroutine[Any, Any, object]],
    if_refused: Callable[[Form, RefusedError], Awaitable[Response]] = pages.overview,
) -> Response:
    """Lead back to the page that the act came from, which then says that it was done."""
    form, service = await posted(), context.service()
    try:
        # To its end even if the browser goes, so that no act is left half done or unlogged.
        await service.tasks.shielded(act(Operator(service, g.operator), form))
    except RefusedError as refusal:
        return await if_refused(form, refusal)
    back = pages.way_back(form)
    return see_other(f"{back}{'&' if '?' in back else '?'}done={deed}")
