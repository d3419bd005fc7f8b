"""A Play now table has no host. It deals by itself, with bots in the empty seats."""

from dataclasses import replace

from uno.bots.policy import Level
from uno.table import rounds, seating
from uno.table.model import Dealer, Member, Step, Table

SEATS = 4
GATHER_SECONDS = 15
BREAK_SECONDS = 10
TURN_SECONDS = 15


def keep_time(table: Table, now: float) -> Table:
    """Set the time of the next deal, after any change to the table."""
    dealer, state = table.dealer, table.running
    if dealer is None or table.closed:
        return table
    if state:
        only_bots = all(table.lineup[seat].bot for seat in state.position.playing)
        return replace(table, hurried=True) if only_bots and not table.hurried else table
    deal_at = dealer.deal_at
    if deal_at is None:
        deal_at = now + (BREAK_SECONDS if table.round else GATHER_SECONDS)
    if table.round is None and len(at_hand(table)) >= SEATS:
        deal_at = min(deal_at, now)
    return replace(table, dealer=replace(dealer, deal_at=deal_at))


def deal(table: Table, step: Step) -> Table:
    """Whoever is away loses their seat, and newcomers take the bots'."""
    assert table.dealer is not None
    table = replace(table, dealer=Dealer(table.dealer.opened_at))
    for person in [it for it in table.people if it.away]:
        table = seating.leave(table, person, step)
    if table.closed:
        return table
    bots = [it for it in table.members if it.is_bot]
    spare = bots[max(0, SEATS - len(table.people)) :]
    table = replace(table, members=tuple(it for it in table.members if it not in spare))
    while len(table.members) < SEATS:
        table = seating.add_bot(table, Level.NORMAL, step)
    return rounds.start(table, step)


def at_hand(table: Table) -> list[Member]:
    """Those who would be dealt in now."""
    return [it for it in table.people if not it.away]
