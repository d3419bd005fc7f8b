"""A cache of who each session is, so that a move costs no query of its own."""

from uno.live.clock import Clock
from uno.live.expiring_cache import ExpiringCache
from uno.live.presence import Presence
from uno.live.uptime import SILENCE_SECONDS
from uno.storage.batching import looking_up
from uno.storage.database import Database
from uno.storage.people import players
from uno.storage.people.players import Player, Session

_CACHED = 20_000
_SKEW_SECONDS = 30
"""Covers other machines' clocks, and a revocation that took a while to commit."""


class Sessions:
    def __init__(self, database: Database, clock: Clock, presence: Presence) -> None:
        self._database = database
        self._clock = clock
        self._presence = presence
        self._players = ExpiringCache[str, Player](_CACHED)
        self._checked_at = clock.now()
        self._stored = looking_up(lambda ids: players.find_sessions(database, ids, clock.now()))

    def cached(self, session_id: str) -> Player | None:
        """None for a banned player, or if revocations have not been read lately, as at rest."""
        current = self._clock.now() - self._checked_at <= SILENCE_SECONDS
        return self._players.get(session_id) if current else None

    async def look_up(self, session_id: str) -> Session | None:
        session = await self._stored.ask(session_id)
        if session and session.player and not session.banned:
            self._players.put(session_id, session.player)
        else:
            self._players.forget(session_id)
        return session

    async def drop_revoked(self) -> None:
        """Forget revoked and banned sessions and end their streams, whichever process did it."""
        now = self._clock.now()
        revoked = await players.revoked_since(self._database, self._checked_at - _SKEW_SECONDS)
        self._checked_at = now
        if revoked:
            self._presence.end_sessions(revoked)
            for session_id in revoked:
                self._players.forget(session_id)
