"""We keep nothing in Quart's own session, which it would otherwise set up for every request."""

from quart import Quart
from quart.sessions import SecureCookieSessionInterface
from quart.wrappers import BaseRequestWebsocket


class NoSession(SecureCookieSessionInterface):
    async def open_session(self, app: Quart, request: BaseRequestWebsocket) -> None:
        return None
