"""Who is asking. The quart-auth cookie holds a random token; the database knows its hash."""

import hashlib
import secrets
import time

from quart_auth import AuthUser, QuartAuth, current_user, login_user

from uno.live.recent import Recent
from uno.storage import players
from uno.storage.players import Player
from uno.table.model import Person
from uno.table.names import friendly_name
from uno.table.text import NAME_LENGTH, characters
from uno.web import rates
from uno.web.guards import client_address
from uno.web.pages import renderer
from uno.web.site import site, this_request

_CHECKED_COOKIES = 16_384
_LONGEST_COOKIES = 400


class Auth(QuartAuth):
    """Checks a cookie's signature and age once a minute, rather than at every move."""

    _forget_at = 0.0

    def load_cookie(self) -> str | None:
        if (now := time.monotonic()) > self._forget_at:
            self._checked, self._forget_at = Recent[str, str](_CHECKED_COOKIES), now + 60
        header = this_request().headers.get("Cookie", "")
        if token := self._checked.get(header):
            return token
        if (token := super().load_cookie()) and len(header) <= _LONGEST_COOKIES:
            self._checked.put(header, token)
        return token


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
    sessions = site().service.sessions
    if cached and (player := sessions.cached(session)):
        return player
    found = await sessions.look_up(session)
    return found.player if found else None


async def as_person(name: str) -> Person:
    """The visitor under the name that they gave, becoming a guest if they are new."""
    service, session = site().service, session_id()
    now = service.clock.now()
    found = await service.sessions.look_up(session) if session else None
    if found and (player := found.player):
        if name and name != player.name and not player.account:
            await players.rename_guest(service.database, player.id, name)
            player = player._replace(name=name)
    else:
        site().limiter.count(rates.GUESTS_BY_ADDRESS, client_address(), now)
        if found or session is None:
            session = new_session()
        name = name or friendly_name(service.rng, renderer().words.gettext)
        player = await players.add_guest(service.database, session, name, now)
    return person_for(player)


def person_for(player: Player) -> Person:
    """An imported account's name can be longer than a seat allows."""
    name = "".join(characters(player.name)[:NAME_LENGTH]).rstrip()
    return Person(player.id, name, player.account)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]
