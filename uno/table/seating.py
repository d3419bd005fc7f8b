"""Who is at the table: arriving, taking a seat or watching, and going."""

from dataclasses import replace

from uno.bots.policy import Level
from uno.engine.refusal import N_, InvalidError, NotAllowedError, NotNowError
from uno.engine.rules import MAX_SEATS
from uno.table import names, rounds
from uno.table.model import Member, Person, Step, Table

MAX_WATCHERS = 30
REMEMBERED_BANS = 200
REMOVED = N_("The host removed you from this table.")


def check_admission(table: Table, player: str) -> None:
    if player in table.banned:
        raise NotAllowedError(REMOVED)
    if table.options.locked:
        raise NotAllowedError(N_("The host has locked this table against newcomers."))


def join(table: Table, person: Person, step: Step) -> Table:
    if table.person(person.player):
        return table
    check_admission(table, person.player)
    name = names.distinct(person.name, _names(table))
    table = _add(table, Member(0, name, person.player, seated=False, key=_new_key(step)))
    table = fill_seats(table)
    if len(table.members) - len(table.seated) > MAX_WATCHERS:
        message = N_("This table is full, and already has %(most)d people watching.")
        raise NotNowError(message, most=MAX_WATCHERS)
    return table


def add_bot(table: Table, level: Level, step: Step) -> Table:
    if len(table.seated) == MAX_SEATS:
        raise NotNowError(N_("All %(most)d seats are taken."), most=MAX_SEATS)
    return _add(table, Member(0, names.bot_name(_names(table), step.rng), level=level))


def leave(table: Table, member: Member, step: Step) -> Table:
    table = rounds.withdraw(table, member, step)
    table = replace(table, members=tuple(it for it in table.members if it.id != member.id))
    if not table.people:
        return close(table)
    if table.host == member.id:
        heir = min(table.people, key=lambda person: not person.seated)
        table = replace(table, host=heir.id)
    return table


def remove(table: Table, member: Member, step: Step) -> Table:
    if member.player is not None:
        table = replace(table, banned=(*table.banned, member.player)[-REMEMBERED_BANS:])
    return leave(table, member, step)


def close(table: Table) -> Table:
    return replace(table, closed=True, members=(), chat=(), clock=None, paused_at=None)


def rename(table: Table, member: Member, name: str) -> Table:
    if not name:
        raise InvalidError(N_("Type a name."))
    if names.is_taken(name, (it.name for it in table.members if it.id != member.id)):
        raise NotNowError(N_("Someone at this table already has that name."))
    return table.with_member(replace(member, name=name))


def holder_of(table: Table, key: str) -> Member:
    for person in table.people:
        if person.key == key:
            return person
    raise NotAllowedError(N_("This link has been used, or its seat has been given up."))


def move_seat(table: Table, player: str, key: str, step: Step) -> Table:
    member = holder_of(table, key)
    if member.player == player:
        return table
    if player in table.banned:
        raise NotAllowedError(REMOVED)
    if here := table.person(player):
        if here.seated:
            raise NotNowError(N_("This browser already has a seat at this table. Leave it first."))
        table = leave(table, here, step)
    moved = replace(member, player=player, key=_new_key(step), absent_since=None, timeouts=0)
    return table.with_member(moved)


def fill_seats(table: Table, *, dealing: bool = False) -> Table:
    """Between rounds, seat the watchers who are here, in the order that they came.

    At a full table each takes the seat of the person absent longest. At the deal, a bot's
    seat goes first.
    """
    if table.running:
        return table
    for watcher in [it for it in table.people if not it.seated and not it.absent]:
        if len(table.seated) == MAX_SEATS:
            bots = [it for it in table.seated if it.is_bot]
            absent = [it for it in table.seated if it.absent and it.id != table.host]
            if bots and dealing:
                table = replace(table, members=tuple(m for m in table.members if m != bots[-1]))
            elif absent and not bots:
                longest = min(absent, key=lambda it: it.absent_since or 0)
                table = _to_the_back(table, replace(longest, seated=False))
            else:
                break
        table = _to_the_back(table, replace(watcher, seated=True))
    return table


def _to_the_back(table: Table, member: Member) -> Table:
    return replace(table, members=(*(it for it in table.members if it.id != member.id), member))


def _add(table: Table, member: Member) -> Table:
    number = table.members_ever + 1
    members = (*table.members, replace(member, id=number))
    return replace(table, members=members, members_ever=number, host=table.host or number)


def _names(table: Table) -> list[str]:
    return [member.name for member in table.members]


def _new_key(step: Step) -> str:
    return f"{step.rng.getrandbits(128):032x}"
