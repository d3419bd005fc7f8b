"""A Play now table has no host. It deals by itself, with bots in the empty seats."""

from dataclasses import replace

from uno.bots.policy import Level
from uno.engine.state import Round
from uno.table import rounds, seating
from uno.table.model import Dealer, Member, Parent, Step, Table

SEATS = 4
GATHER_SECONDS = 15
BREAK_SECONDS = 10
TURN_SECONDS = 15
PLAY_NOW = Parent("/play")


def keep_time(table: Table, now: float) -> Table:
    """Set the time of the next deal, after any change to the table."""
    dealer, state = table.dealer, table.running
    if dealer is None or table.closed:
        return table
    if state:
        return (
            table
            if table.hurried or _is_worth_watching(table, state)
            else replace(table, hurried=True)
        )
    deal_at = dealer.deal_at
    if deal_at is None:
        deal_at = now + (BREAK_SECONDS if table.round else GATHER_SECONDS)
    if table.round is None and len(at_hand(table)) >= SEATS:
        deal_at = min(deal_at, now)
    return replace(table, dealer=replace(dealer, deal_at=deal_at))


def _is_worth_watching(table: Table, state: Round) -> bool:
    """Not if only bots hold cards. Nor if only stand-ins play for people while a newcomer waits."""
    holders = [it for it in table.people if table.seat_of(it.id) in state.position.playing]
    if any(not it.away for it in holders):
        return True
    return bool(holders) and not any(table.seat_of(it.id) is None for it in at_hand(table))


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
