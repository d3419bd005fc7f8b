"""Who is asking. The quart-auth cookie holds a random token; the database knows its hash."""

import hashlib
import secrets
from collections.abc import Iterable

from quart import request
from quart_auth import AuthUser, current_user, login_user

from uno.engine.refusal import N_, InvalidError
from uno.storage.people import players
from uno.storage.people.players import Player, person_for
from uno.table import avatars
from uno.table.model import Person, Role
from uno.table.naming.names import friendly_name
from uno.web import context
from uno.web.render.jinja import renderer
from uno.web.security import rate_limits, signatures
from uno.web.security.guards import client_address

FORM_TOKEN = "once"
"""The hidden field that every form of ours has, and that a program's post need not."""


def session_id() -> str | None:
    token = current_user.auth_id
    return _digest(token) if isinstance(token, str) else None


def new_token() -> tuple[str, str]:
    """A cookie's token, and the id of its session."""
    token = secrets.token_urlsafe(24)
    return token, _digest(token)


def new_session() -> str:
    token, session = new_token()
    login_user(AuthUser(token), remember=True)
    return session


async def require_cookie() -> None:
    """Each page with a form sets the cookie, so a form that comes back without it has lost it."""
    if session_id() is None and FORM_TOKEN in await request.form:
        new_session()
        raise InvalidError(
            N_(
                "Your browser did not keep our cookie, which is how we know your seat. "
                "Allow cookies for this site, and try again."
            )
        )


async def replace_revoked_cookie() -> str | None:
    """The session to use from now on. Both posts of a double tap arrive at the same one."""
    session = session_id()
    found = await context.service().sessions.look_up(session) if session else None
    if found is None or found.player:
        return session
    form_token = (await request.form).get(FORM_TOKEN) or secrets.token_urlsafe(24)
    token = _digest(f"{current_user.auth_id} {form_token}")
    login_user(AuthUser(token), remember=True)
    return _digest(token)


def offer_cookie() -> None:
    """Set or renew the cookie. Nothing is stored until its holder sits down somewhere."""
    if current_user.auth_id is None:
        new_session()
    else:
        login_user(AuthUser(current_user.auth_id), remember=True)


async def current_player(*, cached: bool = False) -> Player | None:
    """With `cached`, a sign-out made by another process can take a moment to be noticed."""
    session = session_id()
    if session is None:
        return None
    sessions = context.service().sessions
    if cached and (player := sessions.cached(session)):
        return player
    found = await sessions.look_up(session)
    return found.player if found else None


async def as_person(name: str, faces_taken: Iterable[str] = ()) -> Person:
    """The visitor under the name that they gave, becoming a guest if they are new."""
    await require_cookie()
    service = context.service()
    if player := await current_player():
        if name and name != player.name and not player.account:
            await players.rename_guest(service.database, player.id, name)
            player = player._replace(name=name)
    else:
        rate_limits.count(rate_limits.GUESTS_BY_ADDRESS, client_address())
        session = await replace_revoked_cookie() or new_session()
        avatar = avatars.pick(
            service.rng, faces_taken, avatars.AVATARS if name else avatars.ANIMALS
        )
        name = name or friendly_name(service.rng, avatar, renderer().labels.gettext)
        player = await players.add_guest(service.database, session, name, avatar, context.now())
    await signatures.note_sighting(player.id)
    return person_for(player)


def screen_id() -> str:
    """What a table knows this browser by if it is a shared screen.

    It is not the player, whose account may be signed in on a phone that plays at the same table.
    """
    return f"screen-{session_id()}"


async def as_screen() -> Person:
    await require_cookie()
    if session_id() is None:
        new_session()
    return Person(screen_id(), "", role=Role.SCREEN)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]
