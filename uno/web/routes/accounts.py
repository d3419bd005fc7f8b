"""Sign up, in and out, change the password, and delete the account."""

import re
from contextlib import suppress

from quart import Blueprint, Response, request
from quart_auth import AuthUser, login_user, logout_user

from uno.engine.refusal import N_, InvalidError, NotAllowedError, RefusedError
from uno.storage import tables as stored
from uno.storage.codec import UnreadableError
from uno.storage.people import accounts
from uno.storage.people.accounts import Account, NameTakenError, Switch
from uno.storage.people.players import Player
from uno.table.commands import Command, Leave, SignIn
from uno.web import context
from uno.web.http.forms import Form, posted
from uno.web.http.responses import page, see_other
from uno.web.security import attempt_limits, rate_limits
from uno.web.security.identity import current_player, new_token, person_for, session_id
from uno.web.security.passwords import LONGEST_PASSWORD, hasher

blueprint = Blueprint("accounts", __name__)

SHORTEST_PASSWORD = 8
_USERNAME = re.compile(r"[A-Za-z0-9_]{3,20}")
_TABLES_TOLD = 100
_WRONG_PAIR = N_("That username and password do not match.")


@blueprint.get("/<any(signup, login):way>")
async def offer(way: str) -> Response:
    return await _form_page(way, Form(request.args))


@blueprint.post("/signup")
async def sign_up() -> Response:
    form, database = await posted(), context.service().database
    try:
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
async def sign_in() -> Response:
    form = await posted()
    try:
        username, password = form.raw("username"), form.raw("password")
        if not (username.strip() and password):
            raise InvalidError(N_("Type your username and your password."))
        candidates = await accounts.named(context.service().database, username)
        account = await _verified(username, candidates, password, _WRONG_PAIR)
        outdated = hasher().is_outdated(account.password_hash)
        new_hash = await hasher().hash(password) if outdated else None
        guest, (token, switch) = await _guest(), _switch()
        if guest:
            # Move the seats first. If the process dies after this, signing in again finds them.
            await _tell_tables(guest, SignIn(guest.id, person_for(account.player)))
        if not await accounts.sign_in(context.service().database, account, guest, new_hash, switch):
            raise NotAllowedError(N_("That account has just changed. Please try again."))
    except RefusedError as refusal:
        return await _form_page("login", form, refusal)
    return await _signed_in(token, account.player, None, form)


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
    return page("account", player=account.player, changed="changed" in request.args)


@blueprint.post("/account/password")
async def change_password() -> Response:
    form, account = await posted(), await _required_account()
    try:
        password, now = _new_password(form), context.now()
        rate_limits.count(rate_limits.PASSWORDS_SET, account.player.id)
        await _confirm(account, form.raw("current"))
    except RefusedError as refusal:
        return page("account", refusal, player=account.player, changed=False)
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
        return page("account", refusal, player=account.player, changed=False)
    # If a table cannot be read, answer 503 before leaving any: the name would stay at that one.
    for table_id in await stored.tables_of(service.database, account.player.id, _TABLES_TOLD):
        with suppress(RefusedError):
            await service.tables.by_id(table_id)
    await _tell_tables(account.player, Leave(account.player.id))
    await accounts.delete_account(service.database, account.player.id, service.clock.now())
    return await _signed_out("/?deleted")


async def _form_page(way: str, form: Form, refusal: RefusedError | None = None) -> Response:
    values = {"way": way, "username": form.raw("username"), "next": form.local_path("next")}
    return page("credentials", refusal, **values, guest=await _guest())


def _new_password(form: Form) -> str:
    password = form.raw("password")
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        message = N_("A password has %(least)d to %(most)d characters.")
        raise InvalidError(message, least=SHORTEST_PASSWORD, most=LONGEST_PASSWORD)
    return password


async def _verified(username: str, candidates: list[Account], password: str, wrong: str) -> Account:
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


async def _tell_tables(player: Player, command: Command) -> None:
    service = context.service()
    for table_id in await stored.tables_of(service.database, player.id, _TABLES_TOLD):
        # It may have closed, or they may have left. An unreadable one catches up at their visit.
        with suppress(RefusedError, UnreadableError):
            await service.tables.submit(await service.tables.by_id(table_id), command)


async def _signed_in(token: str, player: Player, was: Player | None, form: Form) -> Response:
    login_user(AuthUser(token), remember=True)
    await context.service().sessions.drop_revoked()
    if was:
        await _tell_tables(was, SignIn(was.id, person_for(player)))
    return see_other(form.local_path("next"))


async def _signed_out(onward: str = "/") -> Response:
    logout_user()
    await context.service().sessions.drop_revoked()
    return see_other(onward)
