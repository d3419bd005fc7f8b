"""From an address or a code to its club or its tournament."""

from uno.clubs.model import Club
from uno.storage.clubs import rows as clubs
from uno.storage.people.players import Player
from uno.storage.tournaments.changing import UnknownTournamentError
from uno.table.model import Table
from uno.table.naming.codes import read_code, readings
from uno.tournaments.model import Tournament
from uno.web import context
from uno.web.http.table_lookup import note_guess


async def find_club(typed: str) -> Club:
    """An address is meant to be easy to guess, so guesses are not counted."""
    club = await clubs.at_address(context.service().database, typed)
    if club is None:
        raise clubs.UnknownClubError
    return club


async def club_of(it: Table | Tournament) -> Club | None:
    """None too if it has been deleted."""
    club_id = it.club if isinstance(it, Tournament) else it.parent and it.parent.club
    return await clubs.by_id(context.service().database, club_id) if club_id else None


async def find_tournament(typed: str, player: Player | None) -> Tournament:
    """A stranger's guesses are counted together with those at tables."""
    found = await _first_found(typed)
    if not (found and player and (found.organiser == player.id or found.entry_of(player.id))):
        await note_guess(readings(typed), right=found is not None)
    if found is None:
        raise UnknownTournamentError
    return found


async def entered_tournament(typed: str, player: Player) -> Tournament | None:
    """None for anyone who has not entered, whether or not there is such a tournament."""
    found = await _first_found(typed)
    return found if found and found.entry_of(player.id) else None


async def other_path_for(typed: str) -> str | None:
    """For a code that no open table has: a tournament's, a club's, or a closed table's parent."""
    service = context.service()
    found = (
        await _first_found(typed)
        or await clubs.at_address(service.database, typed)
        or await service.tables.parent_of_closed(read_code(typed) or "")
    )
    return found.path if found else None


async def _first_found(typed: str) -> Tournament | None:
    for code in readings(typed):
        if found := await context.service().tournaments.find(code):
            return found
    return None
