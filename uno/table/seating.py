"""Who is at the table: arriving, taking a seat or watching, and going."""

from dataclasses import replace

from uno.bots.policy import Level
from uno.engine.refusal import N_, InvalidError, NotAllowedError, NotNowError
from uno.engine.rules import MAX_SEATS
from uno.table import avatars, match, rounds, screens
from uno.table.model import Member, Person, Role, Screen, Status, Step, Table
from uno.table.naming import names
from uno.table.powers import BETWEEN_ROUNDS, RUN_BY_A_TOURNAMENT, RUNS_ITSELF, Power, require
from uno.table.seat_order import fill_seats
from uno.table.solo import FOR_ONE, luck

MAX_WATCHERS = 30
REMEMBERED_BANS = 200
REMOVED = N_("The host removed you from this table.")
_NOBODY = "?"


def check_admission(table: Table, player: str) -> None:
    if player in table.banned:
        raise NotAllowedError(REMOVED)
    if table.solo and table.members:
        raise NotAllowedError(FOR_ONE)
    if table.dealer and table.members:
        raise NotAllowedError(RUNS_ITSELF)
    if table.options.locked:
        raise NotAllowedError(N_("The host has locked this table against newcomers."))


def join(table: Table, person: Person, step: Step, formerly: tuple[str, ...] = ()) -> Table:
    if table.viewer(person.player):
        return table
    check_admission(table, person.player)
    if person.role is Role.SCREEN:
        return _await_a_host(screens.add(table, person.player), step)
    if table.options.auto_draw:
        # It was one person's wish, which a newcomer must not inherit.
        table = replace(table, options=replace(table.options, auto_draw=False))
    if table.schedule:
        person = replace(person, role=Role.WATCH)
    return arrive(table, person, step, formerly)


def arrive(table: Table, person: Person, step: Step, formerly: tuple[str, ...] = ()) -> Table:
    """Someone who may come takes a seat if there is one, and otherwise watches."""
    table = fill_seats(match.welcome(admit(table, person, step), person.player, formerly))
    if len(table.members) - len(table.seated) > MAX_WATCHERS:
        message = N_("This table is full, and already has %(most)d people watching.")
        raise NotNowError(message, most=MAX_WATCHERS)
    return table


def admit(table: Table, person: Person, step: Step) -> Table:
    """Make them a member, as yet without a seat."""
    watching = person.role is Role.WATCH
    table = _add(table, Member(0, "", seated=False, key=_new_key(step), sitting_out=watching))
    return _occupy(table, table.members[-1], person)


def join_instead(
    table: Table, person: Person, old: str, step: Step, formerly: tuple[str, ...]
) -> Table:
    """A member's browser becomes a shared screen, or a screen's takes a place of its own."""
    if screen := table.screen(old):
        return screens.without(join(table, person, step, formerly), screen)
    if (member := table.person(old)) is None:
        return join(table, person, step, formerly)
    _require_room_to_watch(table)
    if table.running and table.seat_of(member.id) is not None:
        raise NotNowError(BETWEEN_ROUNDS)
    if person.player in table.banned:
        raise NotAllowedError(REMOVED)
    return _await_a_host(_depart(screens.add(table, person.player), member, step), step)


def switch_off(table: Table, screen: Screen) -> Table:
    table = screens.without(table, screen)
    return table if table.people or table.screens else close(table)


def sit_out(table: Table, member: Member, *, on: bool) -> Table:
    if member.sitting_out == on:
        return table
    if table.schedule:
        raise NotAllowedError(RUN_BY_A_TOURNAMENT)
    _require_room_to_watch(table)
    return table.with_member(replace(member, sitting_out=on, ready=False))


def _require_room_to_watch(table: Table) -> None:
    """Nobody watches a table for one, or one that seats strangers."""
    if table.solo or table.dealer:
        raise NotAllowedError(FOR_ONE if table.solo else RUNS_ITSELF)


def add_bot(table: Table, level: Level, step: Step) -> Table:
    if len(table.seated) == MAX_SEATS:
        raise NotNowError(N_("All %(most)d seats are taken."), most=MAX_SEATS)
    name = names.bot_name(_names(table), luck(table, step, "name"))
    return _add(table, Member(0, name, level=level, avatar=avatars.of_bot(name)))


def set_level(table: Table, bot: Member, level: Level) -> Table:
    if not bot.is_bot:
        raise InvalidError(N_("Only a bot has a level."))
    return table.with_member(replace(bot, level=level))


def leave(table: Table, member: Member, step: Step) -> Table:
    table = _depart(table, member, step)
    return table if table.people else close(table)


def _depart(table: Table, member: Member, step: Step) -> Table:
    table = match.remember(rounds.withdraw(table, member, step), member)
    table = replace(table, members=tuple(it for it in table.members if it.id != member.id))
    if table.host == member.id and table.people:
        heir = min(table.people, key=lambda it: (it.absent, it.idle, not it.seated, it.id))
        table = replace(table, host=heir.id)
    return table


def _await_a_host(table: Table, step: Step) -> Table:
    """If there is only a screen, the next person to come is the host, so nothing may bar them."""
    if table.people or table.vacant_since is not None:
        return table
    options = replace(table.options, locked=False)
    return replace(table, host=0, options=options, vacant_since=step.now)


def remove(table: Table, by: Member, member: Member, step: Step) -> Table:
    before = table
    if member.id == table.host:
        # Clearing an abandoned seat is no ban.
        require(table, by, Power.REPLACE_HOST, step.now)
    elif member.player is not None:
        table = _ban(table, member.player)
    table = leave(table, member, step)
    if before.running and before.seat_of(member.id) is not None:
        table = table.with_entrant(member.id, left_as=None)
        table = table.with_entrant(by.id, removed_someone=True)
    return table


def remove_screen(table: Table, screen: Screen) -> Table:
    return _ban(screens.without(table, screen), screen.browser)


def _ban(table: Table, identity: str) -> Table:
    return replace(table, banned=(*table.banned, identity)[-REMEMBERED_BANS:])


def forget(table: Table, member: Member, step: Step) -> Table:
    table = leave(table, member, step).with_entrant(member.id, name=_NOBODY)
    table = _named_in_result(table, member, _NOBODY)
    return replace(table, chat=tuple(it for it in table.chat if it.member != member.id))


def woken(table: Table, now: float) -> Table:
    """When the first friend follows an old invitation, its host has ten minutes more to come."""
    host = table.member(table.host)
    if host and host.absent and table.status is Status.WAITING:
        return table.with_member(replace(host, absent_since=now))
    return table


def close(table: Table) -> Table:
    return replace(table, closed=True, members=(), screens=(), chat=(), clock=None, paused_at=None)


def rename(table: Table, member: Member, name: str) -> Table:
    names.require_usable(name)
    if names.is_taken(name, (it.name for it in table.members if it.id != member.id)):
        raise NotNowError(N_("Someone at this table already has that name."))
    return table.with_member(replace(member, name=name))


def force_name(table: Table, member: Member, name: str) -> Table:
    """In the chat and the scores too, since the old name is not to be seen any more."""
    name = names.distinct(name, (it.name for it in table.members if it.id != member.id))
    chat = tuple(replace(it, name=name) if it.member == member.id else it for it in table.chat)
    return _named_in_result(_named(replace(table, chat=chat), member, name), member, name)


def _named_in_result(table: Table, member: Member, name: str) -> Table:
    if (result := table.result) is None:
        return table
    placings = (replace(it, name=name) if it.member == member.id else it for it in result.placings)
    return replace(table, result=replace(result, placings=tuple(placings)))


def wear(table: Table, player: str, avatar: str) -> Table:
    member = table.person(player)
    if member is None or member.avatar == avatar:
        return table
    return table.with_member(replace(member, avatar=avatar)).with_entrant(member.id, avatar=avatar)


def holder_of(table: Table, key: str) -> Member:
    for person in table.people:
        if person.key == key and not person.account:
            return person
    raise NotAllowedError(N_("This link has been used, or its seat has been given up."))


def move_seat(table: Table, person: Person, key: str, step: Step) -> Table:
    member = holder_of(table, key)
    if member.player == person.player:
        return table
    if person.player in table.banned:
        raise NotAllowedError(REMOVED)
    if here := table.person(person.player):
        if here.seated:
            raise NotNowError(N_("This browser already has a seat at this table. Leave it first."))
        table = leave(table, here, step)
    moved = replace(member, key=_new_key(step), absent_since=None, timeouts=0)
    return _occupy(
        table,
        moved,
        person if person.account else replace(person, name=member.name, avatar=member.avatar),
    )


def sign_in(table: Table, player: str, account: Person, step: Step) -> Table:
    guest = table.person(player)
    if guest is None or (guest.account and player == account.player):
        return table
    # Nobody holds two seats, and signing in is no way round having been removed.
    here = table.person(account.player) if player != account.player else None
    if account.player in table.banned:
        return leave(table, guest, step)
    if here and here.seated:
        table = replace(table, host=here.id) if table.host == guest.id else table
        return leave(table, guest, step).with_entrant(guest.id, left_as=None)
    if here:
        table = leave(table, here, step)
    return _occupy(table, guest, account)


def _occupy(table: Table, member: Member, person: Person) -> Table:
    """Put a person in a member's place. An account keeps its name, and a namesake gives way."""
    for other in table.members:
        namesake = other.id != member.id and names.is_taken(person.name, [other.name])
        if namesake and person.account and not other.account:
            table = _named(table, other, names.distinct(other.name, _names(table)))
    name = names.distinct(person.name, (it.name for it in table.members if it.id != member.id))
    table = _named(table, replace(member, player=person.player, account=person.account), name)
    return wear(table, person.player, person.avatar)


def _named(table: Table, member: Member, name: str) -> Table:
    return table.with_member(replace(member, name=name)).with_entrant(member.id, name=name)


def _add(table: Table, member: Member) -> Table:
    number = table.members_ever + 1
    members = (*table.members, replace(member, id=number))
    host = 0 if table.schedule or table.dealer else table.host or number
    return replace(table, members=members, members_ever=number, host=host, vacant_since=None)


def _names(table: Table) -> list[str]:
    return [member.name for member in table.members]


def _new_key(step: Step) -> str:
    return f"{step.rng.getrandbits(128):032x}"
