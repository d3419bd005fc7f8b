"""Recovery codes: showing one, renewing it, and using it in place of a forgotten password."""

import hmac
from urllib.parse import urlencode

from quart import Blueprint, Response, request

from uno.engine.refusal import N_, InvalidError, NotAllowedError, RefusedError
from uno.storage.people import recovery_codes as stored
from uno.storage.people.players import Player
from uno.storage.people.recovery_codes import Holder
from uno.web import context
from uno.web.http import repeats
from uno.web.http.forms import Form, posted
from uno.web.http.responses import page, see_other
from uno.web.pages.meanwhile import step_aside_from
from uno.web.pages.recovery_code import PATH, code_page, path_to_code
from uno.web.security import attempt_limits, signing_in
from uno.web.security.identity import require_cookie, session_id
from uno.web.security.passwords import fit_to_set, hasher
from uno.web.security.recovery_codes import code_hash, new_code, readings

blueprint = Blueprint("recovery", __name__)

_WRONG_PAIR = N_("That username and recovery code do not match. A code works only once.")
_PREFETCH_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")


@blueprint.get(PATH)
async def show_code() -> Response:
    account = await signing_in.own_account()
    if account is None:
        return see_other(f"/login?next={PATH}")
    code = await _make_waiting_code(account.player) if _will_be_read() else None
    return await code_page(account.player, Form(request.args).local_path("next"), code)


@blueprint.post(PATH)
@repeats.runs_again
async def renew_code() -> Response:
    form, account = await posted(), await signing_in.required_account()
    onward = form.local_path("next")
    try:
        await signing_in.confirm(account, form.raw("password"))
    except RefusedError as refusal:
        return await code_page(account.player, onward, refusal=refusal)
    await signing_in.order_recovery_code(account.player)
    return see_other(path_to_code(onward))


@blueprint.get("/recover")
async def offer() -> Response:
    return await _form_page(Form(request.args))


@blueprint.post("/recover")
@repeats.sets_a_cookie
async def recover() -> Response:
    form = await posted()
    username, password = form.raw("username"), form.raw("password")
    try:
        await require_cookie()
        if repeats.is_repeat():
            player = await signing_in.with_password(username, password)
        else:
            player = await _use_code(username, form.raw("code"), password)
    except RefusedError as refusal:
        return await _form_page(form, refusal)
    await signing_in.order_recovery_code(player)
    return see_other(path_to_code(form.local_path("next")))


async def _form_page(form: Form, refusal: RefusedError | None = None) -> Response:
    onward = form.local_path("next")
    return page(
        "accounts/recover",
        refusal,
        path=f"/recover?{urlencode({'next': onward})}",
        username=form.raw("username"),
        # Never from the address, so that no link with a code in it is of any use.
        code=form.raw("code") if refusal else "",
        next=onward,
        guest=await signing_in.current_guest(),
        meanwhile=await step_aside_from(onward),
    )


def _will_be_read() -> bool:
    """A HEAD, or a page that a browser fetches just in case, must not use up the one showing."""
    return request.method == "GET" and not any(it in request.headers for it in _PREFETCH_HEADERS)


async def _make_waiting_code(player: Player) -> str | None:
    code, database = new_code(), context.service().database
    hashed = code_hash(player.id, code)
    made = await stored.fill(database, player.id, session_id() or "", hashed, context.now())
    return code if made else None


async def _use_code(username: str, typed: str, password: str) -> Player:
    if not (username.strip() and typed.strip()):
        raise InvalidError(N_("Type your username and your recovery code."))
    fit_to_set(password)
    holder = await _holder_of(username, typed)
    service, hashed = context.service(), await hasher().hash(password)
    if not await stored.spend(service.database, holder, hashed, context.now()):
        raise NotAllowedError(_WRONG_PAIR)
    await service.sessions.drop_revoked()
    if not await signing_in.enter(holder.account._replace(password_hash=hashed)):
        raise NotAllowedError(signing_in.JUST_CHANGED)
    return holder.account.player


async def _holder_of(username: str, typed: str) -> Holder:
    if len(username) > signing_in.LONGEST_USERNAME:
        raise NotAllowedError(_WRONG_PAIR)
    signing_in.count_try(username)
    allowances, codes = attempt_limits.wrong_recovery_codes(username), readings(typed)
    async with attempt_limits.attempt(allowances, N_("Too many wrong codes.")) as attempt:
        for holder in await stored.holders(context.service().database, username):
            hashes = (code_hash(holder.account.player.id, it) for it in codes)
            if any(hmac.compare_digest(it, holder.code_hash) for it in hashes):
                attempt.counts = False
                return holder
    raise NotAllowedError(_WRONG_PAIR)
