"""From the code in an address or a form to its table, for a member or for a stranger."""

import asyncio
import secrets
from contextlib import nullcontext, suppress
from weakref import WeakValueDictionary

from quart import request

from uno.engine.refusal import N_, NotAllowedError
from uno.live.room import Room
from uno.live.tables import UnknownTableError
from uno.storage.people.players import Player
from uno.table.apply import StrangerError
from uno.table.naming.codes import readings
from uno.table.seating import REMOVED
from uno.web import context
from uno.web.http.stream_queue import stream_queue
from uno.web.security import attempt_limits
from uno.web.security.guards import client_address
from uno.web.security.identity import current_player, offer_cookie, screen_id, session_id

_GUESSERS: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


async def find_room(typed: str, player: Player | None) -> Room:
    """A stranger who has guessed too often is refused alike whether or not the code is right."""
    codes = readings(typed)
    room = await _first_found(codes)
    if room and (not room.table.options.private or _viewer_at(room, player)):
        return room
    await note_guess(codes, right=room is not None)
    if room is None:
        raise UnknownTableError
    return room


async def note_guess(codes: list[str], *, right: bool) -> None:
    """Raises `TooFastError` for someone who has had too many wrong ones."""
    # One at a time for each address, or a burst would all be checked before any was counted.
    async with _GUESSERS.setdefault(client_address(), asyncio.Lock()):
        await attempt_limits.require_room(attempt_limits.wrong_codes(), N_("Too many wrong codes."))
        if not right:
            # Many people who follow the same mistyped link count as one guess.
            guess = next(iter(codes), "?") if request.method == "GET" else secrets.token_hex(8)
            await attempt_limits.count(attempt_limits.wrong_codes(), guess)
            offer_cookie()


async def _first_found(codes: list[str]) -> Room | None:
    for code in codes:
        with suppress(UnknownTableError):
            return await context.service().tables.find(code)
    return None


async def own_room(typed: str) -> tuple[Room, Player] | None:
    """None for anyone who has not joined, whether or not there is such a table."""
    player = await current_player()
    room = await _first_found(readings(typed)) if player else None
    return (room, player) if room and player and room.table.person(player.id) else None


async def viewed_room(typed: str) -> tuple[Room, str] | None:
    """As `own_room`, but for a shared screen too. It gives what the table knows the browser by."""
    player = await current_player()
    room = await _first_found(readings(typed)) if session_id() else None
    viewer = _viewer_at(room, player) if room else None
    return (room, viewer) if room and viewer else None


async def followed_room(code: str) -> tuple[Room, str] | None:
    """As `viewed_room`, but from the caches, and only if this process is keeping them fresh."""
    service = context.service()
    room = service.tables.cached(code)
    if room is None or room not in service.following:
        return None
    viewer = _viewer_at(room, await current_player(cached=True))
    return (room, viewer) if viewer else None


async def find_viewed_room(typed: str) -> tuple[Room, str]:
    if found := await viewed_room(typed):
        return found
    room, player = await find_own_room(typed)
    return room, player.id


async def arrive(code: str, *, queueing: bool) -> tuple[Room, str]:
    """For a stream or a poll, which counts as a visit to the table."""
    async with stream_queue().turn() if queueing else nullcontext():
        if found := await viewed_room(code):
            await context.service().tables.visit(*found)
            return found
    # Outside the queue, since a stranger's guesses are counted one at a time and would fill it.
    return await find_viewed_room(code)


def _viewer_at(room: Room, player: Player | None) -> str | None:
    if room.table.screens and room.table.screen(screen_id()):
        return screen_id()
    return player.id if player and room.table.person(player.id) else None


async def find_own_room(typed: str, *, cached: bool = False) -> tuple[Room, Player]:
    """Refuse anyone who has not joined. A command may pass `cached`: saving checks the version."""
    player = await current_player(cached=cached)
    room = context.service().tables.cached(typed) if cached else None
    # A chosen code may have passed to a new table since, on another process.
    if not (room and player and room.table.person(player.id)) or room.table.chosen_code:
        room = await find_room(typed, player)
    if player and player.id in room.table.banned:
        raise NotAllowedError(REMOVED)
    if player is None or room.table.person(player.id) is None:
        if room.table.screen(screen_id()):
            raise NotAllowedError(N_("A shared screen only shows the table. Use a phone for that."))
        raise StrangerError
    return room, player
