"""Sign up, in and out, change the password, and delete the account."""

from contextlib import suppress
from urllib.parse import urlencode

from quart import Blueprint, Response, request
from quart_auth import logout_user

from uno.engine.refusal import N_, InvalidError, RefusedError
from uno.storage import tables as stored
from uno.storage.operating import operators
from uno.storage.people import accounts
from uno.storage.people.accounts import Account, NameTakenError
from uno.storage.people.players import Player
from uno.table.commands import Forget
from uno.table.naming.names import require_username
from uno.tournaments.commands import Withdraw
from uno.web import context
from uno.web.http import repeats
from uno.web.http.forms import Form, posted
from uno.web.http.responses import page, see_other
from uno.web.pages.meanwhile import step_aside_from
from uno.web.pages.recovery_code import code_state, path_to_code
from uno.web.security import in_public, rate_limits, signing_in
from uno.web.security.identity import current_player, require_cookie, session_id
from uno.web.security.passwords import fit_to_set, hasher

blueprint = Blueprint("accounts", __name__)


@blueprint.get("/<any(signup, login):way>")
async def offer(way: str) -> Response:
    return await _form_page(way, Form(request.args))


@blueprint.post("/signup")
@repeats.sets_a_cookie
async def sign_up() -> Response:
    form = await posted()
    try:
        await require_cookie()
        player = await (_sign_in(form) if repeats.is_repeat() else _sign_up(form))
    except RefusedError as refusal:
        return await _form_page("login" if repeats.is_repeat() else "signup", form, refusal)
    if (onward := form.local_path("next")) != "/":
        return see_other(onward)
    # For a repeat too: a second tap cancels the page that would have shown the first one's code.
    await signing_in.order_recovery_code(player)
    return see_other(path_to_code())


@blueprint.post("/login")
@repeats.sets_a_cookie
async def sign_in() -> Response:
    form = await posted()
    try:
        await require_cookie()
        await _sign_in(form)
    except RefusedError as refusal:
        return await _form_page("login", form, refusal)
    return see_other(form.local_path("next"))


@blueprint.post("/logout")
async def sign_out() -> Response:
    service = context.service()
    if session := session_id():
        await accounts.sign_out(service.database, session, service.clock.now())
    return await _signed_out()


@blueprint.get("/account")
async def manage() -> Response:
    account = await signing_in.own_account()
    if account is None:
        return see_other("/login?next=/account")
    return await _account_page(account)


@blueprint.post("/account/password")
async def change_password() -> Response:
    form, account = await posted(), await signing_in.required_account()
    try:
        password, now = fit_to_set(form.raw("password")), context.now()
        rate_limits.count(rate_limits.PASSWORDS_SET, account.player.id)
        await signing_in.confirm(account, form.raw("current"))
    except RefusedError as refusal:
        return await _account_page(account, refusal, "password")
    hashed = await hasher().hash(password)
    await accounts.set_password(
        context.service().database, account, hashed, now, session_id() or ""
    )
    await context.service().sessions.drop_revoked()
    await signing_in.order_recovery_code(account.player)
    return see_other("/account?changed")


@blueprint.post("/account/delete")
async def delete() -> Response:
    form, account, service = await posted(), await signing_in.required_account(), context.service()
    try:
        await signing_in.confirm(account, form.raw("password"))
    except RefusedError as refusal:
        return await _account_page(account, refusal, "delete")
    # If a table cannot be read, answer 503 before leaving any: the name would stay at that one.
    for table_id in await stored.tables_of(service.database, account.player.id):
        with suppress(RefusedError):
            await service.tables.by_id(table_id)
    await context.service().tables.tell_all(account.player.id, Forget(account.player.id))
    await service.tournaments.tell_all(account.player.id, Withdraw(account.player.id, forget=True))
    await accounts.delete_account(service.database, account.player.id, service.clock.now())
    return await _signed_out("/?deleted")


async def _form_page(way: str, form: Form, refusal: RefusedError | None = None) -> Response:
    onward = form.local_path("next")
    return page(
        "accounts/credentials",
        refusal,
        path=f"/{way}?{urlencode({'next': onward})}",
        way=way,
        username=form.raw("username"),
        next=onward,
        guest=await signing_in.current_guest(),
        visitor=await current_player(),
        meanwhile=await step_aside_from(onward),
    )


async def _account_page(
    account: Account, refusal: RefusedError | None = None, section: str | None = None
) -> Response:
    """`section` names the form that was refused."""
    values = {"section": section, "changed": "changed" in request.args}
    values |= await code_state(account.player)
    database = context.service().database
    values["operator"] = await operators.is_operator(database, account.player.id, context.now())
    return page("accounts/account", refusal, path="/account", player=account.player, **values)


async def _sign_up(form: Form) -> Player:
    username = form.raw("username").strip()
    require_username(username)
    password = fit_to_set(form.raw("password"))
    if await accounts.named(context.service().database, username):
        raise NameTakenError
    await in_public.require_fit_to_sign_up(username)
    return await signing_in.as_new_account(username, password)


async def _sign_in(form: Form) -> Player:
    username, password = form.raw("username"), form.raw("password")
    if not (username.strip() and password):
        raise InvalidError(N_("Type your username and your password."))
    return await signing_in.with_password(username, password)


async def _signed_out(onward: str = "/") -> Response:
    logout_user()
    await context.service().sessions.drop_revoked()
    return see_other(onward)
