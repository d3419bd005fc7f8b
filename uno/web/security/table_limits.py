"""How many tables and tournaments one person, or one network, can have at a time."""

from uno.engine.refusal import N_
from uno.storage import tables as stored
from uno.storage.tournaments import rows as tournaments
from uno.table.model import Person
from uno.web import context
from uno.web.security import rate_limits
from uno.web.security.guards import client_address
from uno.web.security.identity import as_person
from uno.web.security.rate_limits import TooFastError
from uno.web.security.signatures import keyed_hash

PLACES = 500
RUNNING = 30
RUNNING_BY_NETWORK = 550
"""A school of 500 can all play against bots."""
TOURNAMENTS = 10
TOURNAMENTS_BY_NETWORK = 100
_RETRY_SECONDS = 60


def network() -> str:
    """Stands for this address in the database, which never holds the address itself for a table."""
    return keyed_hash(client_address())[:12] if context.settings().rate_limits else ""


async def host_against_bots(name: str) -> Person:
    """The visitor, if they may open one more table that deals at once."""
    person = await as_person(name)
    await require_room_to_open(person.player)
    await require_room_to_deal(person.player, network())
    return person


async def require_room_to_open(player: str) -> None:
    """Counts the table against them and their network."""
    rate_limits.count(rate_limits.TABLES, player)
    rate_limits.count(rate_limits.TABLES_BY_ADDRESS, client_address())
    await require_room_to_sit(player)


async def require_room_to_sit(player: str) -> None:
    if context.settings().rate_limits:
        database = context.service().database
        if await stored.count_places(database, player) >= PLACES:
            raise TooFastError(N_("You have a place at too many tables."), _RETRY_SECONDS)


async def require_room_to_deal(player: str, opened_from: str) -> None:
    if context.settings().rate_limits:
        database = context.service().database
        own, nearby = await stored.count_running(database, player, opened_from)
        if own >= RUNNING:
            raise TooFastError(N_("You have too many games going at once."), _RETRY_SECONDS)
        if opened_from and nearby >= RUNNING_BY_NETWORK:
            raise TooFastError(N_("Your network has too many games going at once."), _RETRY_SECONDS)


async def require_room_to_organise(player: str) -> None:
    if context.settings().rate_limits:
        database = context.service().database
        own, nearby = await tournaments.count_unfinished(database, player, network())
        if own >= TOURNAMENTS:
            message = N_("You have too many tournaments open. End one first.")
            raise TooFastError(message, _RETRY_SECONDS)
        if nearby >= TOURNAMENTS_BY_NETWORK:
            raise TooFastError(N_("Your network has too many tournaments open."), _RETRY_SECONDS)
