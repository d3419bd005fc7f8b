"""Par: the hard bot in the person's seat, at a real table, so it gets a person's replies."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from uno.bots.policy import POLICIES, Level
from uno.daily.deals import BOTS, blank_table, mode_of
from uno.daily.scores import SEAT
from uno.engine.actions import Action, Play
from uno.engine.view import view
from uno.table.apply import apply, open_table
from uno.table.commands import Act, Tick
from uno.table.model import Person, Step, Table
from uno.table.solo import luck

_PLAYER = Person("par", "Par")


def play_for_par(day: int, seed: str) -> Iterator[Table]:
    """The table after each move. The last one has its result."""
    # The step's own randomness decides only pauses and reactions, and time need not pass.
    step = Step(now=0, rng=Random(0), bot_delay=0)
    table = open_table(blank_table(day, mode_of(day), seed), _PLAYER, step, BOTS)
    while state := table.running:
        if state.position.turn == SEAT:
            for action in par_move(table, step):
                table = apply(table, Act(_PLAYER.player, action, state.prompt), step)
        else:
            table = apply(table, Tick(), step)
        yield table


def par_move(table: Table, step: Step) -> list[Action]:
    """As a person would send it: a play names its target by member, not by seat."""
    assert table.round is not None
    actions = POLICIES[Level.HARD].decide(view(table.round, SEAT), luck(table, step, "par"))
    return [
        replace(it, target=table.lineup[it.target].member)
        if isinstance(it, Play) and it.target is not None
        else it
        for it in actions
    ]
