"""The operator's pages. Each takes the query or a refused form, and can show why it was refused."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlencode

from quart import Response, g, request

from uno.engine.refusal import N_, NotFoundError, RefusedError
from uno.live.operating.operator import NO_SUCH_PLAYER, NO_SUCH_TABLE, NOTICE_LENGTH, REASON_LENGTH
from uno.storage.moderation.words import all_words
from uno.storage.operating import activity, log, open_reports, open_tables, people
from uno.storage.operating.paging import Page
from uno.web import context
from uno.web.http.forms import Form
from uno.web.http.responses import page
from uno.web.render import activity_graph

_REPORTS_ON_OVERVIEW = 4
_TABLES_ON_OVERVIEW = 6


async def overview(form: Form, refusal: RefusedError | None = None) -> Response:
    service, now = context.service(), context.now()
    database = service.database
    hours = await activity.since(database, activity_graph.first_hour(now))
    return await _page(
        "overview",
        form,
        refusal,
        crowd=await activity.present(database, now),
        headcount=await service.play_now.headcount(),
        graph=activity_graph.draw(hours, now),
        notice=service.bulletin.notice,
        notice_length=NOTICE_LENGTH,
        reports=(await open_reports.listed(database, now, 1)).items[:_REPORTS_ON_OVERVIEW],
        tables=(await open_tables.listed(database, now, 1)).items[:_TABLES_ON_OVERVIEW],
        open_tables=await open_tables.count(database),
    )


async def tables(form: Form) -> Response:
    """All of them, or the one with the code in `q`, or those of `player`."""
    database, now, whose = context.service().database, context.now(), None
    if form.word("q"):
        table = await open_tables.find(database, form.raw("q"))
        found = Page([table] if table else [], 1, more=False)
    elif form.word("player"):
        whose = (await _player(form)).player
        found = await open_tables.of_player(database, whose.id, _number(form))
    else:
        found = await open_tables.listed(database, now, _number(form))
    return await _page("tables", form, found=found, whose=whose)


async def players(form: Form) -> Response:
    database = context.service().database
    found = await people.search(database, form.raw("q"), context.now(), _number(form))
    return await _page("players", form, found=found)


async def reports(form: Form, refusal: RefusedError | None = None) -> Response:
    found = await open_reports.listed(context.service().database, context.now(), _number(form))
    return await _page("reports", form, refusal, found=found)


async def bans(form: Form, refusal: RefusedError | None = None) -> Response:
    found = await people.banned(context.service().database, context.now(), _number(form))
    return await _page("bans", form, refusal, found=found)


async def words(form: Form, refusal: RefusedError | None = None) -> Response:
    return await _page("words", form, refusal, words=await all_words(context.service().database))


async def acts(form: Form) -> Response:
    found = await log.latest(context.service().database, _number(form))
    return await _page("log", form, found=found)


LISTS: dict[str, Callable[[Form], Awaitable[Response]]] = {
    "tables": tables,
    "players": players,
    "reports": reports,
    "bans": bans,
    "words": words,
    "log": acts,
}


async def table_question(act: str, form: Form, refusal: RefusedError | None = None) -> Response:
    table = await open_tables.find(context.service().database, form.raw("code"))
    if table is None:
        raise NotFoundError(NO_SUCH_TABLE)
    return _question(act, form, refusal, {"code": table.code}, table=table)


async def player_question(act: str, form: Form, refusal: RefusedError | None = None) -> Response:
    target = (await _player(form)).player
    subject = {"player": target.id}
    return _question(act, form, refusal, subject, target=target, reason_length=REASON_LENGTH)


def way_back(form: Form) -> str:
    path = form.local_path("next")
    return path if path.startswith("/admin") else "/admin"


async def _page(
    name: str, form: Form, refusal: RefusedError | None = None, **values: Any
) -> Response:
    tab = "/admin" if name == "overview" else f"/admin/{name}"
    search = {it: form.raw(it) for it in ("q", "player") if request.args.get(it)}
    here = urlencode(search | ({"page": _number(form)} if _number(form) > 1 else {}))
    return page(
        f"admin/{name}",
        refusal,
        path=tab,
        tab=tab,
        here=f"{tab}?{here}" if here else tab,
        search=search,
        player=g.operator,
        now=context.now(),
        done=request.args.get("done"),
        typed=form.fields,
        open_reports=await open_reports.count(context.service().database),
        **values,
    )


def _question(
    act: str, form: Form, refusal: RefusedError | None, subject: dict[str, str], **values: Any
) -> Response:
    back = way_back(form)
    return page(
        f"admin/{act.replace('-', '_')}",
        refusal,
        path=f"/admin/{act}?{urlencode(subject)}",
        action=f"/admin/{act}",
        subject=subject,
        back=back,
        player=g.operator,
        typed=form.fields,
        **values,
    )


async def _player(form: Form) -> people.Found:
    if found := await people.by_id(context.service().database, form.raw("player"), context.now()):
        return found
    raise NotFoundError(NO_SUCH_PLAYER)


def _number(form: Form) -> int:
    return form.number("page", N_("There is no page at this address.")) or 1
