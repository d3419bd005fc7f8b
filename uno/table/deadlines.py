"""What a table does by itself as time passes, and when it next needs to."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from uno.engine.actions import CatchUno, Play
from uno.engine.legal import legal_actions
from uno.engine.state import Round
from uno.table import dealer, rounds, seating
from uno.table.model import Member, RoundClock, Status, Step, Table
from uno.table.parents import ARRIVAL_SECONDS, LINGER_SECONDS
from uno.table.powers import PLACE_KEPT_SECONDS, open_pause_at, slow_turn_at

SLEEP_SECONDS = 24 * 60 * 60


class Deadline(NamedTuple):
    at: float
    fire: Callable[[Step], Table]


def due_at(table: Table) -> float | None:
    return min((deadline.at for deadline in _deadlines(table)), default=None)


def tick(table: Table, step: Step) -> Table:
    """Fire the earliest deadline, if it has come."""
    first = min(_deadlines(table), key=lambda deadline: deadline.at, default=None)
    return first.fire(step) if first and first.at <= step.now else table


def _deadlines(table: Table) -> Iterator[Deadline]:
    if table.closed:
        return
    for person in table.people:
        if person.absent_since is not None and not _is_kept(table, person):
            at = person.absent_since + PLACE_KEPT_SECONDS
            yield Deadline(at, partial(seating.leave, table, person))
    if table.asleep:
        absences = (person.absent_since or 0 for person in table.people)
        since = max(absences, default=table.vacant_since or 0)
        yield Deadline(since + SLEEP_SECONDS, lambda _: seating.close(table))
        return
    if table.schedule and table.schedule.ended_at is not None:
        yield Deadline(table.schedule.ended_at + LINGER_SECONDS, lambda _: seating.close(table))
    if table.dealer and table.dealer.deal_at is not None:
        yield Deadline(table.dealer.deal_at, partial(dealer.deal, table))
    # These change nothing but the version, so that open pages are sent their new button.
    for moment in (open_pause_at(table), slow_turn_at(table)):
        if moment is not None and moment > table.updated_at:
            yield Deadline(moment, lambda step: replace(table, updated_at=step.now))
    if table.running and table.clock and table.clock.frozen_at is None:
        yield from _round_deadlines(table, table.running, table.clock)


def _is_kept(table: Table, person: Member) -> bool:
    """With no time limit. A host's place is while nobody waits, so an invitation lasts."""
    playing = person.seated or (person.sitting_out and person.has_played)
    if playing and table.status is not Status.WAITING:
        return True
    return person.id == table.host and table.asleep


def _round_deadlines(table: Table, state: Round, clock: RoundClock) -> Iterator[Deadline]:
    if (catch := clock.catch) and state.exposed is not None:
        action = CatchUno(state.exposed)
        if action in legal_actions(state, catch.seat):
            yield Deadline(catch.at, partial(rounds.move, table, catch.seat, action))
    if jump := clock.jump:
        play = Play(jump.face, jump.color, jump.target)
        if play in legal_actions(state, jump.seat):
            yield Deadline(jump.at, partial(rounds.move, table, jump.seat, play))
    member, move_at = rounds.on_turn(table, state), clock.move_at
    if schedule := table.schedule:
        ends_at = schedule.began_at + schedule.seconds
        yield Deadline(ends_at, partial(rounds.call_time, table, state))
        move_at = max(move_at, schedule.began_at + ARRIVAL_SECONDS)
    if member.is_bot or member.away:
        yield Deadline(move_at, partial(rounds.decide_for, table, state))
    elif draw := rounds.forced_draw(table, state):
        yield Deadline(clock.move_at, partial(rounds.move, table, state.position.turn, draw))
    elif (seconds := table.options.turn_seconds) and not member.helped:
        yield Deadline(clock.started_at + seconds, partial(rounds.time_out, table, state))
