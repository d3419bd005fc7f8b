"""Keep a running round's times in step with it: turn clocks, bots' pauses, and freezing both."""

from dataclasses import replace

from uno.bots.policy import POLICIES, pick_catcher, pick_jump
from uno.engine.state import Drawn, Round
from uno.table.model import Pace, PlannedCatch, PlannedJump, RoundClock, Step, Table
from uno.table.solo import luck

# Each is a range of multiples of the usual pause.
_USUAL = (0.75, 1.35)
_AFTER_DRAWING = (0.5, 0.8)
_AFTER_THE_DEAL = (1.5, 2.0)
_WITH_NOBODY_TO_BEAT = (0.3, 0.45)
_TO_JUMP = (1.1, 1.7)
_WHEN_OTHERS_MAY_JUMP = (1.5, 2.0)
_TO_CATCH = (2.5, 3.0)
_WHILE_EXPOSED = (3.0, 3.5)
_BY_PACE = {Pace.RELAXED: 1.6, Pace.NORMAL: 1, Pace.FAST: 0.33}
_RACES = (_TO_JUMP, _WHEN_OTHERS_MAY_JUMP, _TO_CATCH, _WHILE_EXPOSED, _AFTER_THE_DEAL)
"""A person has to notice something and tap in time, so no pace shortens these."""


def clock_for(table: Table, step: Step) -> RoundClock | None:
    """The clock that this table should have now."""
    state = table.running
    if state is None:
        return table.clock
    frozen = table.paused_at is not None or table.asleep
    clock = table.clock
    if clock and clock.frozen_at is not None and not frozen:
        clock = replace(_delayed(clock, step.now - clock.frozen_at), frozen_at=None)
    # While frozen, the round's time stands where it stopped.
    now = step.now if clock is None or clock.frozen_at is None else clock.frozen_at
    if clock is None or clock.prompt != state.prompt or clock.exposed != state.exposed:
        clock = _set(table, state, clock, now, step)
    if frozen and clock.frozen_at is None:
        clock = replace(clock, frozen_at=now)
    return clock


def downtime_since(moment: float, step: Step) -> float:
    return sum(max(0, end - max(start, moment)) for start, end in step.outages)


def give_back_downtime(table: Table, step: Step) -> Table:
    """Move every running clock and grace period on by the outages since the last change."""
    lost = downtime_since(table.updated_at, step)
    if not lost:
        return table
    after = table
    for person in table.people:
        if person.absent_since is not None:
            after = after.with_member(replace(person, absent_since=person.absent_since + lost))
    if table.vacant_since is not None:
        after = replace(after, vacant_since=table.vacant_since + lost)
    if table.paused_at is not None:
        after = replace(after, paused_at=table.paused_at + lost)
    if schedule := table.schedule:
        after = replace(after, schedule=replace(schedule, began_at=schedule.began_at + lost))
    if (dealer := table.dealer) and dealer.deal_at is not None:
        after = replace(after, dealer=replace(dealer, deal_at=dealer.deal_at + lost))
    if table.clock and table.clock.frozen_at is None:
        after = replace(after, clock=_delayed(table.clock, lost))
    return after


def _delayed(clock: RoundClock, seconds: float) -> RoundClock:
    return replace(
        clock,
        started_at=clock.started_at + seconds,
        move_at=clock.move_at + seconds,
        catch=clock.catch and replace(clock.catch, at=clock.catch.at + seconds),
        jump=clock.jump and replace(clock.jump, at=clock.jump.at + seconds),
    )


def restarted(table: Table, now: float) -> Table:
    """Give the player on turn their whole time again."""
    if (clock := table.clock) is None:
        return table
    return replace(table, clock=replace(clock, started_at=clock.frozen_at or now))


def hurried(table: Table, now: float) -> Table:
    """Let the bots play the rest of the round without a pause."""
    clock = table.clock
    assert clock is not None
    return replace(table, hurried=True, clock=replace(clock, move_at=clock.frozen_at or now))


def _set(table: Table, state: Round, old: RoundClock | None, now: float, step: Step) -> RoundClock:
    def after(pause: tuple[float, float]) -> float:
        factor = _BY_PACE[table.options.pace]
        if table.hurried:
            factor = 0
        elif pause in _RACES:
            factor = max(factor, 1)
        return now + step.bot_delay * factor * step.rng.uniform(*pause)

    levels = {seat: it.level for seat in state.position.playing if (it := table.at_seat(seat))}
    bots = {seat: POLICIES[level] for seat, level in levels.items() if level and not table.lesson}
    catch = old.catch if old and old.exposed == state.exposed else None
    if state.exposed is not None and (old is None or old.exposed != state.exposed):
        rivals = {seat: bots[seat] for seat in state.rivals_of(state.exposed) if seat in bots}
        if (catcher := pick_catcher(rivals, luck(table, step, "catch"))) is not None:
            catch = PlannedCatch(catcher, after(_TO_CATCH))
    jump = old.jump if old and old.prompt == state.prompt else None
    if (old is None or old.prompt != state.prompt) and (plan := pick_jump(state, bots, step.rng)):
        seat, play = plan
        at = after(_TO_JUMP if state.exposed is None else _WHILE_EXPOSED)
        jump = PlannedJump(seat, at, play.face, play.color, play.target)
    return RoundClock(
        turn=state.turns,
        prompt=state.prompt,
        exposed=state.exposed,
        started_at=old.started_at if old and old.turn == state.turns else now,
        move_at=after(_pause(table, state)),
        catch=catch,
        jump=jump,
        frozen_at=old.frozen_at if old else None,
    )


def _pause(table: Table, state: Round) -> tuple[float, float]:
    if state.exposed is not None:
        return _WHILE_EXPOSED
    if all(it.is_bot for seat in state.position.playing if (it := table.at_seat(seat))):
        return _WITH_NOBODY_TO_BEAT
    if isinstance(state.phase, Drawn):
        return _AFTER_DRAWING
    if state.rules.jump_in:
        return _WHEN_OTHERS_MAY_JUMP
    return _AFTER_THE_DEAL if state.turns == 1 else _USUAL
