"""Prove that an account is the visitor's, and move their browser and their seats into it."""

from quart_auth import AuthUser, login_user

from uno.engine.refusal import N_, NotAllowedError
from uno.storage.people import accounts, recovery_codes
from uno.storage.people.accounts import Account, Switch
from uno.storage.people.players import Player, person_for
from uno.table.commands import SignIn
from uno.tournaments.commands import Become
from uno.web import context
from uno.web.security import attempt_limits, in_public, rate_limits
from uno.web.security.guards import client_address
from uno.web.security.identity import current_player, new_token, session_id
from uno.web.security.passwords import hasher

LONGEST_USERNAME = 256
"""An imported one need not fit our pattern."""
JUST_CHANGED = N_("That account has just changed. Please try again.")
_WRONG_PAIR = N_("That username and password do not match.")


async def current_guest() -> Player | None:
    player = await current_player()
    return None if player is None or player.account else player


async def own_account() -> Account | None:
    player = await current_player()
    return await accounts.by_id(context.service().database, player.id) if player else None


async def required_account() -> Account:
    if account := await own_account():
        return account
    raise NotAllowedError(N_("Sign in first."))


async def confirm(account: Account, password: str) -> None:
    await _verified(account.username, [account], password, N_("That is not your current password."))


async def with_password(username: str, password: str) -> Player:
    if len(username) > LONGEST_USERNAME:
        raise NotAllowedError(_WRONG_PAIR)
    # Twice, since another device may be replacing an imported password's hash just now.
    for _ in range(2):
        candidates = await accounts.named(context.service().database, username)
        account = await _verified(username, candidates, password, _WRONG_PAIR)
        outdated = hasher().is_outdated(account.password_hash)
        if await enter(account, await hasher().hash(password) if outdated else None):
            return account.player
    raise NotAllowedError(JUST_CHANGED)


async def enter(account: Account, new_hash: str | None = None) -> bool:
    """Sign this browser in. False if the account's password has changed since it was read."""
    if guest := await current_guest():
        # Move the seats first. If the process dies after this, signing in again finds them.
        await _move_places(guest, account.player)
    token, switch = _switch()
    unchanged = await accounts.sign_in(context.service().database, account, guest, new_hash, switch)
    if unchanged:
        await _set_cookie(token)
    return unchanged


async def as_new_account(username: str, password: str) -> Player:
    guest, (token, switch) = await current_guest(), _switch()
    too_many = N_("Too many accounts have been made from your network.")
    async with attempt_limits.attempt(attempt_limits.sign_ups(), too_many) as attempt:
        attempt.counts = False
        hashed = await hasher().hash(password)
        player = await accounts.sign_up(context.service().database, guest, username, hashed, switch)
        attempt.counts = True
    await _set_cookie(token)
    if guest:
        await _move_places(guest, player)
    return player


async def order_recovery_code(player: Player) -> None:
    """For a browser that has just given the account's password. See `recovery_codes.order`."""
    database = context.service().database
    await recovery_codes.order(database, player.id, session_id() or "", context.now())


def count_try(username: str) -> None:
    """Of a password or a recovery code, right or wrong."""
    rate_limits.count(rate_limits.SIGN_INS, accounts.sign_in_scope(username) + client_address())


async def _verified(username: str, candidates: list[Account], password: str, wrong: str) -> Account:
    count_try(username)
    async with attempt_limits.attempt(attempt_limits.wrong_sign_ins(username)) as attempt:
        for account in candidates:
            if await hasher().matches(account.password_hash, password):
                attempt.counts = False
                return account
    raise NotAllowedError(wrong)


def _switch() -> tuple[str, Switch]:
    token, session = new_token()
    return token, Switch(session_id(), session, context.now())


async def _set_cookie(token: str) -> None:
    login_user(AuthUser(token), remember=True)
    await context.service().sessions.drop_revoked()


async def _move_places(guest: Player, account: Player) -> None:
    service, person = context.service(), person_for(account)
    await service.tournaments.tell_all(guest.id, Become(guest.id, person))
    await service.tables.tell_all(guest.id, SignIn(guest.id, person))
    await in_public.hide_unfit_name(account)
