"""Print how much of a round someone alone with bots spends waiting: `python -m bench.pace`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf
from random import Random

import click

from uno.bots.policy import STAND_IN, Level
from uno.engine.actions import Play
from uno.engine.rules import Mode
from uno.engine.view import view
from uno.table import commands as cmd
from uno.table.apply import apply, open_table
from uno.table.deadlines import due_at
from uno.table.model import Options, Pace, Person, Step, Table

BOTS = 3
THOUGHT_SECONDS = 1.5
PLAYER = "player"
SEAT = 0


@dataclass
class Spent:
    """Seconds, while the player is in the round."""

    thinking: float = 0
    waiting: float = 0

    @property
    def total(self) -> float:
        return self.thinking + self.waiting


def play_rounds(mode: Mode, pace: Pace, seeds: Iterable[int]) -> Spent:
    spent = Spent()
    for seed in seeds:
        _play_round(Options(mode, turn_seconds=0, pace=pace), Random(seed), spent)
    return spent


def _play_round(options: Options, rng: Random, spent: Spent) -> None:
    """Until it ends, or the player is knocked out and can skip to the result."""
    now, person = 0.0, Person(PLAYER, PLAYER)
    blank = Table("id", "CODE", options)
    table = open_table(blank, person, Step(now, rng), [Level.NORMAL] * BOTS)
    decides_at = inf
    while (state := table.running) and SEAT in state.position.playing:
        on_turn = state.position.turn == SEAT
        decides_at = min(decides_at, now + THOUGHT_SECONDS) if on_turn else inf
        # A bot can catch another while the player thinks.
        then = min(decides_at, due_at(table) or inf)
        if on_turn:
            spent.thinking += then - now
        else:
            spent.waiting += then - now
        now = then
        if now < decides_at:
            table = apply(table, cmd.Tick(), Step(now, rng))
        else:
            table, decides_at = _decide(table, Step(now, rng)), inf


def _decide(table: Table, step: Step) -> Table:
    assert table.round is not None
    prompt = table.round.prompt
    for action in STAND_IN.decide(view(table.round, SEAT), step.rng):
        if isinstance(action, Play) and action.target is not None:
            action = replace(action, target=table.lineup[action.target].member)
        table = apply(table, cmd.Act(PLAYER, action, prompt), step)
    return table


@click.command()
@click.option("--rounds", default=300, show_default=True, help="For each figure.")
@click.option("--seed", default=2026, show_default=True)
def main(rounds: int, seed: int) -> None:
    """Each cell is the share spent waiting, and the length of a round."""
    click.echo(f"| Pace | {' | '.join(Mode)} |")
    click.echo(f"|---|{'--:|' * len(Mode)}")
    for pace in Pace:
        spents = [play_rounds(mode, pace, range(seed, seed + rounds)) for mode in Mode]
        cells = [f"{it.waiting / it.total:.1%} of {it.total / rounds:.0f} s" for it in spents]
        click.echo(f"| {pace} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
