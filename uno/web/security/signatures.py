"""Recognise, for a short while, the browser of someone who was removed or banned."""

import hmac
from collections.abc import Sequence

from quart import current_app, request

from uno.engine.refusal import N_, NotAllowedError
from uno.storage.moderation import shutouts
from uno.storage.people.players import Player
from uno.table.model import Table
from uno.web import context
from uno.web.security.guards import client_address

_AFTER_A_BAN = N_(
    "Someone on your network was banned. For up to a day, new players from there cannot play in "
    "public or sign up. Private tables, bots and older accounts work as usual."
)
_AFTER_REMOVAL_FROM_A_TABLE = N_(
    "Someone on your network was removed from this table. For half an hour it takes no new "
    "players from there. If you have an account, sign in."
)
_AFTER_REMOVAL_FROM_A_CLUB = N_(
    "Someone on your network was removed from this club. For a day it takes no new players from "
    "there. If you have an account, sign in."
)


def keyed_hash(text: str) -> str:
    """In hex. Without the site's secret, nobody can find an address by hashing them all."""
    return hmac.new(str(current_app.secret_key).encode(), text.encode(), "sha256").hexdigest()


def signature() -> str:
    """Stands for this address and browser. Empty where the address says nothing about anyone."""
    address = client_address()
    if not context.settings().rate_limits or address == "unknown":
        return ""
    return keyed_hash(f"signature {address} {request.headers.get('User-Agent', '')}")[:24]


async def note_sighting(player_id: str) -> None:
    if seen := signature():
        await shutouts.note_sighting(context.service().database, player_id, seen, context.now())


async def shut_out(scope: str, player_ids: Sequence[str], seconds: float) -> None:
    """For the request that removes them.

    The remover's own signature is spared. If the two share one, they are in one home or classroom,
    and so is everyone else who might want to join.
    """
    if own := signature():
        database, now = context.service().database, context.now()
        await database.write(
            lambda it: shutouts.add(database, it, scope, player_ids, now, now + seconds, own)
        )


async def let_back(scope: str, player_ids: Sequence[str]) -> None:
    await context.service().database.write(
        lambda connection: shutouts.lift(connection, scope, player_ids)
    )


async def require_welcome_in_public(player: Player | None) -> None:
    await _require_welcome(player, {shutouts.SITE: _AFTER_A_BAN})


async def require_welcome_at(table: Table, player: Player | None) -> None:
    reasons = {} if table.options.private else {shutouts.SITE: _AFTER_A_BAN}
    if table.banned:
        reasons[table.id] = _AFTER_REMOVAL_FROM_A_TABLE
    await _require_welcome(player, reasons)


async def require_welcome_in_club(club_id: str, player: Player | None) -> None:
    await _require_welcome(player, {club_id: _AFTER_REMOVAL_FROM_A_CLUB})


async def _require_welcome(player: Player | None, reasons: dict[str, str]) -> None:
    """`reasons` has the refusal for each scope that matters here."""
    if reasons and (seen := signature()):
        database, player_id = context.service().database, player.id if player else None
        if shut := await shutouts.scopes_against(
            database, list(reasons), seen, player_id, context.now()
        ):
            raise NotAllowedError(next(reasons[it] for it in reasons if it in shut))
