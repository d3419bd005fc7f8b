"""Who will be dealt the next round, in what order, and so with which partner."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from uno.engine.refusal import N_, InvalidError, NotNowError
from uno.engine.rules import MAX_SEATS
from uno.engine.teams import seats_short, team_of
from uno.table.model import Member, Table


def fill_seats(table: Table, *, dealing: bool = False) -> Table:
    """Between rounds, seat the watchers who are here and want to play, in the order that they came.

    At a full table each takes the seat of the person absent longest. At the deal, a bot's
    seat goes first.
    """
    if table.running:
        return table
    for sitter in [it for it in table.seated if it.sitting_out]:
        table = table.with_member(replace(sitter, seated=False))
    for watcher in [it for it in table.people if not (it.seated or it.absent or it.sitting_out)]:
        if len(table.seated) == MAX_SEATS:
            bots = [it for it in table.seated if it.is_bot]
            absent = [it for it in table.seated if it.absent and it.id != table.host]
            if bots and dealing:
                table = replace(table, members=tuple(m for m in table.members if m != bots[-1]))
            elif absent and not bots:
                longest = min(absent, key=lambda it: it.absent_since or 0)
                others = (it for it in table.members if it != longest)
                table = replace(table, members=(*others, replace(longest, seated=False)))
            else:
                break
        table = table.with_member(replace(watcher, seated=True))
    return table


def for_the_deal(table: Table) -> Table:
    return keep_pairs(table, fill_seats(table, dealing=True))


def move(table: Table, member: Member, place: int) -> Table:
    """Those in between shift along by one."""
    seated = table.seated
    if not member.seated:
        raise NotNowError(N_("That player is watching, and has no seat to move."))
    if not 1 <= place <= len(seated):
        raise InvalidError(N_("Choose a place from 1 to %(most)d."), most=len(seated))
    if seated[place - 1] == member:
        return table
    seated.remove(member)
    seated.insert(place - 1, member)
    return replace(_in_order(table, seated), reseated=True)


def shuffle(table: Table, rng: Random) -> Table:
    """Never into the order that they already have, which would look like a failed tap."""
    order = table.seated
    while len(order) > 1 and order == table.seated:
        rng.shuffle(order)
    return replace(_in_order(table, order), reseated=True)


def teams(table: Table) -> dict[int, int]:
    """By member: in the round that is being played, or else in the next if it can be dealt."""
    if state := table.running:
        rules, ids = state.rules, [it.member for it in table.lineup]
    else:
        rules, ids = table.options.rules, [it.id for it in table.seated]
    if not rules.partners or seats_short(rules, len(ids)):
        return {}
    return {member: team_of(rules, len(ids), seat) for seat, member in enumerate(ids)}


def last_pairs(table: Table) -> list[tuple[int, int]]:
    """The members who were partners in the last round."""
    if table.round is None or not table.round.rules.partners:
        return []
    ids = [it.member for it in table.lineup]
    return list(zip(ids[: len(ids) // 2], ids[len(ids) // 2 :], strict=True))


def keep_pairs(before: Table, table: Table) -> Table:
    """When players come or go between rounds, seat them so that partners stay opposite.

    A newcomer takes an empty place in a pair. An order that the host has changed is left alone.
    """
    if table.running or table.reseated or not (last_pairs(table) and table.options.rules.partners):
        return table
    seated = {it.id: it for it in table.seated}
    if seated.keys() == {it.id for it in before.seated}:
        return table

    pairs = [[seated.get(it) for it in pair] for pair in last_pairs(table)]
    pairs += [[None, None] for _ in range(MAX_SEATS // 2)]
    newcomers = [it for it in seated.values() if table.seat_of(it.id) is None]
    for pair in sorted(pairs, key=lambda it: it.count(None)):
        while newcomers and None in pair:
            pair[pair.index(None)] = newcomers.pop(0)
    alone = [pair for pair in pairs if pair.count(None) == 1]
    for stays, joins in zip(alone[::2], alone[1::2], strict=False):
        stays[stays.index(None)], joins[:] = joins[0] or joins[1], [None, None]
    return _in_order(table, [it for side in zip(*pairs, strict=True) for it in side if it])


def _in_order(table: Table, seated: Sequence[Member]) -> Table:
    """Whoever is sitting out keeps their place among the others, to come back to."""
    order = iter(seated)
    return replace(table, members=tuple(next(order) if it.seated else it for it in table.members))
