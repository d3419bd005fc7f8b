"""Who is in a tournament: entering, leaving, being removed, and turning out to be someone else."""

from dataclasses import replace

from uno.engine.refusal import N_, NotAllowedError, NotNowError
from uno.table.model import Person, Step
from uno.table.naming import names
from uno.tournaments.model import MOST_ENTRANTS, Entry, Part, Tournament

IS_OVER = N_("This tournament is over.")
_MOST_REMEMBERED = 2 * MOST_ENTRANTS
"""With those who have left or been removed."""
_NOBODY = "?"


def check_admission(tournament: Tournament, player: str) -> None:
    entry = tournament.entry_of(player)
    if entry and entry.part is Part.REMOVED:
        raise NotAllowedError(N_("The organiser removed you from this tournament."))
    if entry and entry.part is Part.IN:
        return
    if tournament.over:
        raise NotNowError(IS_OVER)
    if not tournament.has_a_heat_to_come:
        raise NotNowError(N_("The last heat has begun, so it is too late to enter. You can watch."))
    no_room_to_remember = entry is None and len(tournament.entries) >= _MOST_REMEMBERED
    if len(tournament.field) >= MOST_ENTRANTS or no_room_to_remember:
        raise NotNowError(N_("This tournament is full, with %(most)d players."), most=MOST_ENTRANTS)


def enter(tournament: Tournament, person: Person, step: Step) -> Tournament:
    check_admission(tournament, person.player)
    if entry := tournament.entry_of(person.player):
        entry = replace(entry, part=Part.IN)
        return tournament.with_entry(entry if tournament.over else _as(tournament, entry, person))
    number = tournament.entries_ever + 1
    entry = _as(tournament, Entry(number, "", "", "", False, step.rng.getrandbits(30)), person)
    return replace(tournament, entries=(*tournament.entries, entry), entries_ever=number)


def withdraw(tournament: Tournament, player: str, *, forget: bool) -> Tournament:
    if (entry := tournament.entry_of(player)) is None:
        return tournament
    if forget:
        entry = replace(entry, player="", name=_NOBODY, account=False)
    if entry.part is Part.IN and not tournament.over:
        return drop(tournament, entry, Part.LEFT)
    return tournament.with_entry(entry)


def drop(tournament: Tournament, entry: Entry, why: Part) -> Tournament:
    if why is Part.LEFT and not tournament.heats:
        others = tuple(it for it in tournament.entries if it.number != entry.number)
        return replace(tournament, entries=others)
    orders = tournament.orders + bool(tournament.bout_of(entry))
    return replace(tournament.with_entry(replace(entry, part=why)), orders=orders)


def become(tournament: Tournament, player: str, person: Person) -> Tournament:
    if (entry := tournament.entry_of(player)) is None:
        return tournament
    if player != person.player and tournament.entry_of(person.player):
        # Nobody plays twice, so the account keeps the entry that it has.
        return withdraw(tournament, player, forget=False)
    if not person.account:
        person = replace(person, name=entry.name)
    return tournament.with_entry(_as(tournament, entry, person))


def _as(tournament: Tournament, entry: Entry, person: Person) -> Entry:
    taken = (it.name for it in tournament.entries if it.number != entry.number)
    name = names.distinct(person.name, taken)
    return replace(
        entry, player=person.player, name=name, avatar=person.avatar, account=person.account
    )
