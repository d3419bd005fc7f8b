"""What a table does for the club or the tournament that it belongs to."""

from collections.abc import Sequence
from dataclasses import replace

from uno.table import commands as cmd
from uno.table import options, rounds, seating
from uno.table.model import Person, Step, Table

ARRIVAL_SECONDS = 20
"""How long after a scheduled deal the stand-ins wait, while players' pages bring them over."""
SCORES_SECONDS = 10
"""How long a scheduled round's scores show before its players are taken back."""
LINGER_SECONDS = 60
"""How long after its round a scheduled table closes."""


def deal_for(blank: Table, people: Sequence[Person], step: Step) -> Table:
    """Seat these people in this order, and deal. Each is away until their page arrives."""
    table = blank
    for person in people:
        table = seating.admit(table, person, step)
    members = tuple(replace(it, seated=True, absent_since=step.now) for it in table.members)
    return rounds.start(replace(table, members=members), step)


def between_rounds(table: Table, now: float) -> Table:
    """Do what had to wait for a round to end."""
    if table.to_adopt and not table.running:
        table = options.adopt(replace(table, to_adopt=None), table.to_adopt)
    if table.schedule and table.result and table.schedule.ended_at is None:
        return replace(table, schedule=replace(table.schedule, ended_at=now))
    return table


def follow(table: Table, command: cmd.FromParent, step: Step) -> Table:
    match command:
        case cmd.Obey():
            return _obey(table, command, step)
        case cmd.MoveOn():
            shown_since, schedule = step.now - SCORES_SECONDS, table.schedule
            if schedule is None or (schedule.ended_at or 0) <= shown_since:
                return table
            return replace(table, schedule=replace(schedule, ended_at=shown_since))
        case cmd.Expel(player):
            if (member := table.person(player)) is None:
                return table
            return seating.leave(table, member, step).with_entrant(member.id, left_as=None)
        case cmd.Adopt(chosen):
            return replace(table, to_adopt=chosen)
        case cmd.Pardon(player):
            others = tuple(it for it in table.banned if it != player)
            return table if others == table.banned else replace(table, banned=others)


def _obey(table: Table, orders: cmd.Obey, step: Step) -> Table:
    schedule = table.schedule
    if schedule is None or orders.number <= schedule.orders or not table.running:
        return table
    if orders.stop:
        return seating.close(table)
    paused_at = table.paused_at
    if orders.paused and paused_at is None:
        paused_at = step.now
    elif paused_at is not None and not orders.paused:
        schedule = replace(schedule, began_at=schedule.began_at + step.now - paused_at)
        paused_at = None
    table = replace(table, schedule=replace(schedule, orders=orders.number), paused_at=paused_at)
    for seat in orders.dropped:
        if table.running and (member := table.at_seat(seat)):
            table = seating.leave(table, member, step)
    return table
