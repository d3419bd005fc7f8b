"""Every command in every phase, in any order, against what must always hold."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.support.night import DAY, Night
from tests.support.positions import random_mix
from uno.engine.actions import CatchUno, Draw, Play
from uno.engine.legal import legal_actions
from uno.engine.position import fold
from uno.engine.refusal import RefusedError
from uno.engine.rules import MAX_SEATS, Mode
from uno.storage import codec
from uno.storage.formats import FORMAT
from uno.table import commands as cmd
from uno.table.deadlines import due_at
from uno.table.model import TURN_SECONDS, Person, Status
from uno.table.naming.lookalikes import look_alike
from uno.table.powers import Power, leader

PEOPLE = "ABCDEFGHIJKL"
anyone = st.sampled_from(PEOPLE)
index = st.integers(0, 11)


class AnyOrder(RuleBasedStateMachine):
    @initialize(
        people=st.integers(1, 11),
        bots=st.integers(0, 3),
        mode=st.sampled_from(Mode),
        seconds=st.sampled_from(TURN_SECONDS),
        seed=st.integers(0, 1000),
        dealt=st.booleans(),
    )
    def open(self, people, bots, mode, seconds, seed, dealt):
        mix, target = tuple(random_mix(mode, Random(seed))), 50 * (seed % 3)
        options = {"turn_seconds": seconds, "house_rules": mix, "target_score": target}
        self.night = Night(PEOPLE[:people], 0, mode, seed, private=True, **options)
        self.prompts, self.logs, self.banned = {}, {}, set()
        for command in [cmd.AddBot("A")] * bots + [cmd.Start("A")] * dealt:
            self.attempt(command)

    def attempt(self, command):
        with suppress(RefusedError):
            self.do(command)

    def do(self, command):
        night, before = self.night, self.night.table
        night.log = []
        after = night.do(command).table
        assert after is before or after.version == before.version + 1
        self.logs.setdefault(after.round_number, []).extend(night.log)
        if before.status is after.status is Status.PAUSED:
            assert after.round is before.round or isinstance(
                command, cmd.Leave | cmd.Remove | cmd.SignIn
            )
        if state := after.running:
            decision = (after.round_number, state.turns, type(state.phase))
            assert self.prompts.setdefault(state.prompt, decision) == decision
            assert state.prompt == max(self.prompts)

    def member(self, number):
        """The host for the lowest numbers, so that commands are often allowed."""
        table = self.night.table
        if table.closed:
            return "A"
        return self.night.host if number < 4 else table.people[number % len(table.people)].player

    @rule(player=anyone, name=st.sampled_from(["Sam", "sam", "Ada", "A"]))
    def join(self, player, name):
        self.attempt(cmd.Join(Person(player, name)))

    @rule(
        who=index,
        kind=st.sampled_from(
            [cmd.Pause, cmd.Resume, cmd.AddBot, cmd.Leave, cmd.ComeBack, cmd.CallStandIn]
        ),
    )
    def ask(self, who, kind):
        self.attempt(kind(self.member(who)))

    @rule(who=index)
    def start(self, who):
        self.attempt(cmd.Start(self.member(who)))

    @rule(who=index, kind=st.sampled_from([cmd.Remove, cmd.HandOver]), whom=st.integers(1, 14))
    def single_out(self, who, kind, whom):
        victim = self.night.table.member(whom)
        self.attempt(kind(self.member(who), whom))
        if victim and victim.player and not self.night.table.member(whom):
            self.banned.add(victim.player)

    @rule(who=index, on=st.booleans(), mode=st.sampled_from(Mode), data=st.data())
    def adjust(self, who, on, mode, data):
        by = self.member(who)
        choices = [
            cmd.Lock(by, on),
            cmd.AllowFreeText(by, on),
            cmd.Configure(by, mode, turn_seconds=15 * on, private=on),
            cmd.Rename(by, "Sam"),
            cmd.Say(by, 0 if on else None, "hello"),
        ]
        self.attempt(data.draw(st.sampled_from(choices)))

    @rule(who=index, here=st.booleans())
    def come_or_go(self, who, here):
        player = self.member(who)
        self.attempt(cmd.Appear(player) if here else cmd.WentAway(player, self.night.now - 30))

    @rule(who=index, player=anyone)
    def move_a_seat(self, who, player):
        if holder := self.night[self.member(who)]:
            self.attempt(cmd.MoveSeat(Person(player, "Guest"), holder.key))

    @rule(who=index, player=anyone)
    def sign_in(self, who, player):
        self.attempt(cmd.SignIn(self.member(who), Person(player, "Sam", account=True)))

    @rule(who=index, prompt=st.integers(0, 5))
    def tap_something_stale(self, who, prompt):
        self.attempt(cmd.Act(self.member(who), Draw(), prompt))

    @rule(moves=st.sampled_from([1, 5, 80]))
    def play(self, moves):
        night = self.night
        for _ in range(moves):
            table = night.table
            if table.status is not Status.PLAYING:
                return
            offered = [
                (member.player, action)
                for seat in table.round.position.playing
                if (member := table.at_seat(seat)).player
                for action in legal_actions(table.round, seat)
            ]
            if not offered:
                self.wait(2)
                continue
            plays = [it for it in offered if not isinstance(it[1], Draw)]
            player, action = night.rng.choice(plays or offered)
            if isinstance(action, Play | CatchUno) and action.target is not None:
                action = replace(action, target=table.lineup[action.target].member)
            self.do(cmd.Act(player, action, table.round.prompt))

    @rule(seconds=st.sampled_from([1, 15, 60, 300, 600, DAY]))
    def wait(self, seconds):
        night, end = self.night, self.night.now + seconds
        for _ in range(40):
            if (due := due_at(night.table)) is None or due > end:
                night.now = end
                return
            before, night.now = night.table, max(night.now, due)
            self.do(cmd.Tick())
            assert night.table is not before

    @invariant()
    def a_table_with_people_has_a_host_and_one_without_is_closed(self):
        table = self.night.table
        assert table.closed == (not table.people)
        assert table.closed or table.member(table.host) in table.people

    @invariant()
    def members_are_distinct_and_fit_the_table(self):
        table = self.night.table
        assert len(table.seated) <= MAX_SEATS
        assert not any(look_alike(a.name, b.name) for a, b in combinations(table.members, 2))
        assert len({it.player for it in table.people} - self.banned) == len(table.people)

    @invariant()
    def nothing_waits_on_someone_who_is_not_there(self):
        night, table = self.night, self.night.table
        if table.closed or due_at(table) is not None:
            return
        assert not table.asleep
        if table.status is Status.PLAYING:
            assert night.turn != "*"
            assert not night[night.turn].away
            assert not table.options.turn_seconds
            assert night.view(night.turn).round.legal
        elif any(not person.away for person in table.people):
            assert not leader(table).away
            wanted = Power.RESUME if table.running else Power.START
            assert wanted in night.view(leader(table).player).powers

    @invariant()
    def no_card_is_made_or_lost(self):
        if state := self.night.table.round:
            at, deck = state.position, state.rules.deck
            cards = sum(at.hands, at.draw_pile + at.discards + at.set_aside)
            assert Counter(it.face for it in cards) == Counter(deck.dark if at.dark else deck.light)

    @invariant()
    def the_snapshot_survives_storage(self):
        table = self.night.table
        assert codec.decode_table(codec.encode_table(table), FORMAT) == table

    def teardown(self):
        if (night := getattr(self, "night", None)) and night.table.round:
            assert fold(self.logs[night.table.round_number]) == night.table.round.position


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=60, stateful_step_count=50)
