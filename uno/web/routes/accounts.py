"""Sign up, in and out, change the password, and delete the account."""

import re
from contextlib import suppress
from urllib.parse import urlencode

from quart import Blueprint, Response, request
from quart_auth import AuthUser, login_user, logout_user

from uno.engine.refusal import N_, InvalidError, NotAllowedError, RefusedError
from uno.storage import tables as stored
from uno.storage.people import accounts
from uno.storage.people.accounts import Account, NameTakenError, Switch
from uno.storage.people.players import Player, person_for
from uno.table.commands import Forget, SignIn
from uno.tournaments.commands import Become, Withdraw
from uno.web import context
from uno.web.http import repeats
from uno.web.http.forms import Form, posted
from uno.web.http.responses import page, see_other
from uno.web.pages.meanwhile import step_aside_from
from uno.web.security import attempt_limits, rate_limits
from uno.web.security.guards import client_address
from uno.web.security.identity import (
    current_player,
    new_token,
    require_cookie,
    session_id,
)
from uno.web.security.passwords import LONGEST_PASSWORD, hasher

blueprint = Blueprint("accounts", __name__)

SHORTEST_PASSWORD = 8
_USERNAME = re.compile(r"[A-Za-z0-9_]{3,20}")
_LONGEST_USERNAME = 256
"""An imported one need not fit our pattern."""
_WRONG_PAIR = N_("That username and password do not match.")


@blueprint.get("/<any(signup, login):way>")
async def offer(way: str) -> Response:
    return await _form_page(way, Form(request.args))


@blueprint.post("/signup")
@repeats.sets_a_cookie
async def sign_up() -> Response:
    if repeats.is_repeat():
        return await sign_in()
    form, database = await posted(), context.service().database
    try:
        await require_cookie()
        username = form.raw("username").strip()
        if not _USERNAME.fullmatch(username):
            raise InvalidError(
                N_("A username has 3 to 20 letters (A to Z), digits or underscores.")
            )
        password = _new_password(form)
        if await accounts.named(database, username):
            raise NameTakenError
        too_many = N_("Too many accounts have been made from your network.")
        async with attempt_limits.attempt(attempt_limits.sign_ups(), too_many) as attempt:
            attempt.counts = False
            guest, (token, switch) = await _guest(), _switch()
            hashed = await hasher().hash(password)
            player = await accounts.sign_up(database, guest, username, hashed, switch)
            attempt.counts = True
    except RefusedError as refusal:
        return await _form_page("signup", form, refusal)
    return await _signed_in(token, player, guest, form)


@blueprint.post("/login")
@repeats.sets_a_cookie
async def sign_in() -> Response:
    form = await posted()
    try:
        await require_cookie()
        username, password = form.raw("username"), form.raw("password")
        if not (username.strip() and password):
            raise InvalidError(N_("Type your username and your password."))
        if len(username) > _LONGEST_USERNAME:
            raise NotAllowedError(_WRONG_PAIR)
        token, switch = _switch()
        # Twice, since another device may be replacing an imported password's hash just now.
        player = await _try_sign_in(username, password, switch) or await _try_sign_in(
            username, password, switch
        )
        if player is None:
            raise NotAllowedError(N_("That account has just changed. Please try again."))
    except RefusedError as refusal:
        return await _form_page("login", form, refusal)
    return await _signed_in(token, player, None, form)


@blueprint.post("/logout")
async def sign_out() -> Response:
    service = context.service()
    if session := session_id():
        await accounts.sign_out(service.database, session, service.clock.now())
    return await _signed_out()


@blueprint.get("/account")
async def manage() -> Response:
    account = await _own_account()
    if account is None:
        return see_other("/login?next=/account")
    return _account_page(account)


@blueprint.post("/account/password")
async def change_password() -> Response:
    form, account = await posted(), await _required_account()
    try:
        password, now = _new_password(form), context.now()
        rate_limits.count(rate_limits.PASSWORDS_SET, account.player.id)
        await _confirm(account, form.raw("current"))
    except RefusedError as refusal:
        return _account_page(account, refusal, "password")
    hashed = await hasher().hash(password)
    await accounts.set_password(
        context.service().database, account, hashed, now, session_id() or ""
    )
    await context.service().sessions.drop_revoked()
    return see_other("/account?changed")


@blueprint.post("/account/delete")
async def delete() -> Response:
    form, account, service = await posted(), await _required_account(), context.service()
    try:
        await _confirm(account, form.raw("password"))
    except RefusedError as refusal:
        return _account_page(account, refusal, "delete")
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
        "credentials",
        refusal,
        path=f"/{way}?{urlencode({'next': onward})}",
        way=way,
        username=form.raw("username"),
        next=onward,
        guest=await _guest(),
        visitor=await current_player(),
        meanwhile=await step_aside_from(onward),
    )


def _account_page(
    account: Account, refusal: RefusedError | None = None, section: str | None = None
) -> Response:
    """`section` names the form that was refused."""
    values = {"section": section, "changed": "changed" in request.args}
    return page("account", refusal, path="/account", player=account.player, **values)


async def _try_sign_in(username: str, password: str, switch: Switch) -> Player | None:
    """None if the account changed while its password was being checked."""
    database = context.service().database
    candidates = await accounts.named(database, username)
    account = await _verified(username, candidates, password, _WRONG_PAIR)
    outdated = hasher().is_outdated(account.password_hash)
    new_hash = await hasher().hash(password) if outdated else None
    if guest := await _guest():
        # Move the seats first. If the process dies after this, signing in again finds them.
        await _move_places(guest, account.player)
    unchanged = await accounts.sign_in(database, account, guest, new_hash, switch)
    return account.player if unchanged else None


def _new_password(form: Form) -> str:
    password = form.raw("password")
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        message = N_("A password has %(least)d to %(most)d characters.")
        raise InvalidError(message, least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
    return password


async def _verified(username: str, candidates: list[Account], password: str, wrong: str) -> Account:
    rate_limits.count(rate_limits.SIGN_INS, accounts.sign_in_scope(username) + client_address())
    async with attempt_limits.attempt(attempt_limits.wrong_sign_ins(username)) as attempt:
        for account in candidates:
            if await hasher().matches(account.password_hash, password):
                attempt.counts = False
                return account
    raise NotAllowedError(wrong)


async def _confirm(account: Account, password: str) -> None:
    await _verified(account.username, [account], password, N_("That is not your current password."))


async def _guest() -> Player | None:
    player = await current_player()
    return None if player is None or player.account else player


async def _own_account() -> Account | None:
    player = await current_player()
    return await accounts.by_id(context.service().database, player.id) if player else None


async def _required_account() -> Account:
    if account := await _own_account():
        return account
    raise NotAllowedError(N_("Sign in first."))


def _switch() -> tuple[str, Switch]:
    token, session = new_token()
    return token, Switch(session_id(), session, context.now())


async def _signed_in(token: str, player: Player, was: Player | None, form: Form) -> Response:
    login_user(AuthUser(token), remember=True)
    await context.service().sessions.drop_revoked()
    if was:
        await _move_places(was, player)
    return see_other(form.local_path("next"))


async def _move_places(guest: Player, account: Player) -> None:
    service, person = context.service(), person_for(account)
    await service.tournaments.tell_all(guest.id, Become(guest.id, person))
    await service.tables.tell_all(guest.id, SignIn(guest.id, person))


async def _signed_out(onward: str = "/") -> Response:
    logout_user()
    await context.service().sessions.drop_revoked()
    return see_other(onward)
