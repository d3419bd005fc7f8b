"""Report someone to the operator: from a table's menu, or from a public table's invitation."""

from quart import Blueprint, Response, request

from uno.engine.refusal import N_, InvalidError, RefusedError
from uno.live.tables import UnknownTableError
from uno.storage.moderation import reports
from uno.storage.moderation.reports import Report
from uno.storage.people.attempts import Allowance
from uno.storage.people.players import Player
from uno.table.model import Table
from uno.table.naming import text
from uno.table.telling.muting import muted_by
from uno.table.telling.reporting import Complaint, Reported, reported
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.responses import from_htmx, no_content, page, see_other
from uno.web.http.table_lookup import find_own_room, find_room
from uno.web.pages.meanwhile import meanwhile
from uno.web.pages.table import visit
from uno.web.security import attempt_limits, rate_limits, table_limits
from uno.web.security.identity import current_player, session_id

blueprint = Blueprint("reports", __name__)

BY_REPORTER = 10
BY_NETWORK = 60
_HOUR = 60 * 60


@blueprint.get("/t/<code>/report")
async def offer(code: str) -> Response:
    room, player = await find_own_room(code)
    await visit(room, player)
    table, target = room.table, Form(request.args).required_target()
    if "sent" in request.args:
        return _thanks(table, player, target)
    return _form_page(table, player, reported(table, target, player.id))


@blueprint.post("/t/<code>/report")
async def send(code: str) -> Response:
    (room, player), form = await find_own_room(code), await posted()
    table = room.table
    target = reported(table, form.required_target(), player.id)
    try:
        await _file(table, player.id, target, form)
    except RefusedError as refusal:
        if from_htmx():
            raise
        return _form_page(table, player, target, refusal, form)
    return _sent(f"/t/{table.code}/report?target={target.member}&sent")


@blueprint.get("/report/<code>")
async def offer_from_outside(code: str) -> Response:
    table = await _public_table(code)
    if "sent" in request.args:
        return _thanks(table, None, table.host)
    return _form_page(table, None, reported(table, table.host, await _outsider()))


@blueprint.post("/report/<code>")
async def send_from_outside(code: str) -> Response:
    table, form, reporter = await _public_table(code), await posted(), await _outsider()
    host = reported(table, table.host, reporter)
    try:
        await _file(table, reporter, host, form)
    except RefusedError as refusal:
        if from_htmx():
            raise
        return _form_page(table, None, host, refusal, form)
    return _sent(f"/report/{table.code}?sent")


async def _public_table(code: str) -> Table:
    table = (await find_room(code, None)).table
    if table.options.private or not table.host:
        raise UnknownTableError
    return table


async def _outsider() -> str:
    """Reporting a title makes nobody a player."""
    player = await current_player()
    return player.id if player else f"visitor-{(session_id() or table_limits.network())[:16]}"


async def _file(table: Table, reporter: str, target: Reported, form: Form) -> None:
    report = Report(reporter, table.id, table.code, table.options.title, target, *_reason(form))
    rate_limits.count(rate_limits.REPORTS, reporter)
    allowances = [
        Allowance(f"report:{reporter}", BY_REPORTER, _HOUR),
        Allowance(f"reports:{table_limits.network()}", BY_NETWORK, _HOUR),
    ]
    too_many = rate_limits.REPORTS.message
    # Checked again once counted, so that reports sent all at once cannot pass the limit together.
    await attempt_limits.require_room(allowances, too_many, besides=report.id)
    await attempt_limits.count(allowances, report.id)
    await attempt_limits.require_room(allowances, too_many, besides=report.id)
    await reports.file(context.service().database, report, context.now())


def _reason(form: Form) -> tuple[Complaint, str]:
    """With the remark. A program may give its own words in place of one of our reasons."""
    if form.word("reason") in list(Complaint):
        return Complaint(form.word("reason")), text.clean_chat(form.raw("remark"))
    if own_words := text.clean_chat(form.raw("reason")):
        return Complaint.OTHER, own_words
    raise InvalidError(N_("Choose what is wrong."))


def _sent(path: str) -> Response:
    return no_content() if from_htmx() else see_other(path)


def _form_page(
    table: Table,
    member: Player | None,
    target: Reported,
    refusal: RefusedError | None = None,
    form: Form | None = None,
) -> Response:
    """`member` is None for a reader who has not joined."""
    action = f"/t/{table.code}/report" if member else f"/report/{table.code}"
    applies = {Complaint.TITLE: table.options.title, Complaint.CHAT: member and target.lines}
    return page(
        "report",
        refusal,
        path=f"{action}?target={target.member}",
        action=action,
        sent=False,
        code=table.code,
        title=table.options.title,
        target=target,
        reasons=[it for it in Complaint if applies.get(it, True)],
        meanwhile=member and meanwhile(table, member),
        typed=(form or Form.empty()).fields,
    )


def _thanks(table: Table, member: Player | None, target: int) -> Response:
    """It offers to mute them, if they are still here and not yet muted."""
    reader, other = member and table.person(member.id), table.member(target)
    can_mute = (
        reader and other and other.player and target not in {reader.id, *muted_by(table, reader)}
    )
    return page(
        "report",
        sent=True,
        code=table.code,
        to_mute=other if can_mute else None,
        meanwhile=member and meanwhile(table, member),
    )
