"""A table with a clock that the test moves. People are lettered from A, and A is the host."""

from dataclasses import replace
from random import Random

import pytest

from tests.support import positions
from tests.support.process import arranged
from uno.engine.refusal import RefusedError
from uno.engine.rules import Mode
from uno.engine.teams import PARTNER_RULES
from uno.table import commands as cmd
from uno.table.apply import apply, open_table
from uno.table.deadlines import due_at
from uno.table.model import Options, Person, Role, Step, Table
from uno.table.view import table_view

MINUTE = 60
DAY = 24 * 60 * MINUTE
SPARE = "blue-1 blue-2 blue-3 blue-4 blue-6"
"""A hand with nothing that fits red 5."""
REDS = "red-1 red-2 red-3 red-4 red-6 red-8 red-9"
"""A hand that can go on playing plain cards."""


class Night:
    def __init__(self, people="ABC", bots=0, mode="normal", seed=0, **options):
        self.now, self.rng, self.log = 1000.0, Random(seed), []
        blank = Table("id", "CODE", Options(Mode(mode), **{"turn_seconds": 0} | options))
        self.table = open_table(blank, Person(people[0], people[0]), self.step())
        self.join(people[1:])
        for _ in range(bots):
            self.do(cmd.AddBot(people[0]))

    def step(self, outages=()):
        return Step(self.now, self.rng, outages=outages)

    def do(self, *commands, outages=()):
        for command in commands:
            step = self.step(outages)
            self.table = apply(self.table, command, step)
            self.log += step.events
        return self

    def refusal(self, command):
        with pytest.raises(RefusedError) as refused:
            self.do(command)
        return str(refused.value)

    def join(self, people):
        return self.do(*(cmd.Join(Person(it, it)) for it in people))

    def watch(self, people):
        return self.do(*(cmd.Join(Person(it, it, role=Role.WATCH)) for it in people))

    def switch_on(self, screen="tv", instead_of=None):
        return self.do(cmd.Join(Person(screen, "", role=Role.SCREEN), instead_of=instead_of))

    def vanish(self, people):
        return self.do(*(cmd.WentAway(it, self.now) for it in people))

    def deal(self, *hands, **details):
        """Start a round. Given hands, replace it with that position, as in the engine's tests."""
        self.do(cmd.Start(self.host))
        if hands:
            self.table = arranged(self.table, hands, self.step(), **details)
        return self

    def finish(self, winner=0):
        """End the round with a win for a person's seat."""
        hands = ["red-1" if seat == winner else "blue-2" for seat in range(len(self.table.lineup))]
        rules = [it for it in self.table.options.house_rules if it in PARTNER_RULES]
        self.table = arranged(self.table, hands, self.step(), turn=winner, rules=rules)
        return self.play(f"{self.table.at_seat(winner).player} red-1")

    def move(self, text):
        """A move such as "A red-7 C", as the command that its page would post now."""
        player, words = text.split(maxsplit=1)
        action = positions.action(words)
        if getattr(action, "target", None) is not None:
            action = replace(action, target=self.table.lineup[action.target].member)
        return cmd.Act(player, action, self.table.round and self.table.round.prompt)

    def play(self, *moves):
        for text in moves:
            self.do(self.move(text))
        return self

    def wait(self, seconds):
        """Let time pass, firing each deadline at its own moment."""
        end = self.now + seconds
        while (due := due_at(self.table)) is not None and due <= end:
            before, self.now = self.table, max(self.now, due)
            assert self.do(cmd.Tick()).table is not before, "a deadline came and nothing happened"
        self.now = end
        return self

    def view(self, player):
        return table_view(self.table, self[player], self.now)

    def __getitem__(self, player):
        return self.table.viewer(player)

    @property
    def host(self):
        return self.table.member(self.table.host).player

    @property
    def seated(self):
        """People by their letters, and bots as stars."""
        return "".join(it.player or "*" for it in self.table.seated)

    @property
    def turn(self):
        return self.table.at_seat(self.table.round.position.turn).player or "*"

    @property
    def sizes(self):
        return positions.sizes(self.table.round)

    @property
    def status(self):
        return self.table.status
