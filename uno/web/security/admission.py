"""Who gets past a table's or a club's password, and who runs a club or a tournament."""

from collections.abc import Iterable
from dataclasses import replace

from uno.clubs.model import Belonging, Club, Clubmate
from uno.engine.refusal import N_, NotAllowedError
from uno.storage.clubs import members
from uno.storage.people.players import Player
from uno.table.model import Person
from uno.tournaments.model import Tournament
from uno.web import context
from uno.web.security import attempt_limits, rate_limits, signatures
from uno.web.security.identity import as_person, current_player
from uno.web.security.passwords import hasher

CLUB_PASSWORD = N_("This club has a password. Ask a member for it.")


async def check_password(guarded: str, stored: str, typed: str, if_empty: str) -> None:
    """`guarded` is the id of the table or the club."""
    if not typed:
        raise NotAllowedError(if_empty)
    async with attempt_limits.attempt(attempt_limits.wrong_table_passwords(guarded)) as attempt:
        if not await hasher().matches(stored, typed):
            raise NotAllowedError(N_("That is not the password. Capital letters count."))
        attempt.counts = False


async def clubmate(club: Club, player: Player | None) -> Clubmate | None:
    """Who this player is or was in the club."""
    return await members.who_is(context.service().database, club.id, player.id) if player else None


def is_in(member: Clubmate | None) -> bool:
    return member is not None and member.belonging is Belonging.IN


def runs(club: Club | None, player: Player | None) -> bool:
    return bool(club and player and player.account and player.id == club.founder)


async def organises(tournament: Tournament, club: Club | None, player: Player | None) -> bool:
    """A club's founder can stand in for the organiser, who must still be a member."""
    if player is None or player.id != tournament.organiser:
        return runs(club, player)
    return club is None or is_in(await clubmate(club, player))


async def is_locked_out(club: Club | None, player: Player | None) -> bool:
    """The club has a password, and this visitor is not past it."""
    return bool(club and club.password_hash and not is_in(await clubmate(club, player)))


async def require_way_in(club: Club, password: str) -> None:
    player = await current_player()
    member = await clubmate(club, player)
    if member and member.belonging is Belonging.REMOVED:
        raise NotAllowedError(members.REMOVED)
    if member is None:
        await signatures.require_welcome_in_club(club.id, player)
    if club.password_hash and not is_in(member):
        await check_password(club.id, club.password_hash, password, CLUB_PASSWORD)


async def as_clubmate(
    club: Club, name: str, password: str, faces_taken: Iterable[str] = ()
) -> Person:
    """The visitor under their name in this club, of which they become a member if they are new."""
    await require_way_in(club, password)
    person = await as_person(name, faces_taken)
    rate_limits.count(rate_limits.JOINS, person.player)
    database, now = context.service().database, context.now()
    member = await members.enrol(database, club.id, person, now, rename=bool(name))
    return person if person.account else replace(person, name=member.name)
