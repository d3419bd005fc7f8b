"""Whole rounds at a real table, with random moves, timeouts, leavers and a time limit."""

from dataclasses import replace
from random import Random

from tests.support.night import Night
from tests.support.positions import random_mix
from uno.engine.actions import CatchUno, Play
from uno.engine.legal import legal_actions
from uno.engine.rules import Mode
from uno.engine.teams import PARTNER_RULES
from uno.review.seal.record import record_of
from uno.review.seal.record_file import lines
from uno.table import commands as cmd
from uno.table import rounds
from uno.table.model import Schedule
from uno.table.results import summary, with_result

TURN_SECONDS = 15


def played_out(seed, mode=None, most_moves=150):
    """A `Night` whose round is over. Time is called on one that is still going at `most_moves`."""
    rng = Random(seed)
    mode = mode or rng.choice(list(Mode))
    seats = rng.choice([2, 3, 4, 6, 10])
    partners = rng.choice([(), (), *zip(PARTNER_RULES)]) if seats > 3 else ()
    night = Night(
        "ABCDEFGHIJ"[:seats],
        mode=mode,
        seed=seed,
        private=True,
        turn_seconds=TURN_SECONDS,
        house_rules=(*random_mix(mode, rng), *partners),
    )
    night.do(cmd.Help("A", night["B"].id, True)).deal()
    for _ in range(most_moves):
        if night.table.running:
            _something_happens(night, rng)
    if night.table.running:
        _call_time(night)
    return night


def _something_happens(night, rng):
    table, state, luck = night.table, night.table.round, rng.random()
    if luck < 0.01:
        night.do(cmd.Leave(table.at_seat(rng.choice(state.position.playing)).player))
    elif luck < 0.04:
        night.wait(TURN_SECONDS + 1)
    else:
        moves = [(seat, it) for seat in state.position.playing for it in legal_actions(state, seat)]
        plays = [it for it in moves if isinstance(it[1], Play)]
        seat, action = rng.choice(plays if plays and luck < 0.7 else moves)
        if isinstance(action, Play | CatchUno) and action.target is not None:
            action = replace(action, target=table.lineup[action.target].member)
        night.do(cmd.Act(table.at_seat(seat).player, action, state.prompt))


def _call_time(night):
    step = night.step()
    table = replace(night.table, schedule=Schedule(1, final=False, seconds=1, began_at=night.now))
    night.table = with_result(rounds.call_time(table, table.round, step))
    night.log += step.events


def record_text(night):
    """The round's record, as it is downloaded."""
    return "".join(lines(record_of(summary(night.table, night.table.result), night.log)))
