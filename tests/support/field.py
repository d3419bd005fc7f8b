"""A tournament with a clock that the test moves, and made-up results. Its organiser is "boss"."""

from random import Random

import pytest

from uno.engine.position import Standing
from uno.engine.refusal import RefusedError
from uno.engine.rules import Mode
from uno.table.model import Person, Placing, Ranking, Result, Step
from uno.tournaments import commands as cmd
from uno.tournaments.apply import apply, goes_on_at
from uno.tournaments.model import Terms, Tournament
from uno.tournaments.standings import champion, standings


class Field:
    """Entrant number 1 is the player "p1", and so on."""

    def __init__(self, entrants, seed=0, **terms):
        self.now, self.rng = 1000.0, Random(seed)
        self.tournament = Tournament("id", "CODE", Terms(**terms), "boss")
        for number in range(1, entrants + 1):
            self.enter(f"p{number}")

    def do(self, *commands, outages=()):
        for command in commands:
            step = Step(self.now, self.rng, outages=outages)
            self.tournament = apply(self.tournament, command, step)
        return self

    def refusal(self, command):
        with pytest.raises(RefusedError) as refused:
            self.do(command)
        return str(refused.value)

    def enter(self, player, name=None):
        return self.do(cmd.Enter(Person(player, name or player)))

    def start(self):
        return self.do(cmd.Begin("boss"))

    def finish(self, bout, places, in_hand=None):
        held = in_hand or [10 * (it - 1) for it in places]
        placings = tuple(
            Placing(0, "", None, False, False, place, Standing.PLAYING, points, 0, False, "fox")
            for place, points in zip(places, held, strict=True)
        )
        terms = Ranking.TOO_FEW_ACCOUNTS, Mode.NORMAL, (), 30, 0, False, 1, ()
        return self.do(cmd.Count(bout.table_id, Result(places.index(1), 0, placings, *terms), "r"))

    def play_heat(self):
        """At random, with ties."""
        for bout in self.tournament.in_play:
            held = [0, *self.rng.choices(range(1, 8), k=len(bout.entries) - 1)]
            self.rng.shuffle(held)
            self.finish(bout, [1 + sum(other < it for other in held) for it in held], held)
        return self

    def wait(self, seconds):
        end = self.now + seconds
        while (due := goes_on_at(self.tournament)) is not None and due <= end:
            self.now = due
            self.do(cmd.Advance())
        self.now = end
        return self

    @property
    def ranks(self):
        return standings(self.tournament)

    @property
    def champion(self):
        return champion(self.tournament, self.ranks)

    @property
    def seated(self):
        return sorted(it for bout in self.tournament.in_play for it in bout.entries)
