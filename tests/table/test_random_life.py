"""Whole evenings of random arrivals, absences, settings, rounds and restarts."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from tests.support.night import DAY, MINUTE, Night
from tests.support.positions import random_mix
from uno.engine.position import Standing
from uno.engine.refusal import RefusedError
from uno.engine.rules import Mode
from uno.engine.teams import PARTNER_RULES
from uno.engine.view import view as engine_view
from uno.storage import codec
from uno.storage.formats import FORMAT
from uno.table import commands as cmd
from uno.table.deadlines import due_at
from uno.table.model import Outage, Person, Role, Status
from uno.table.powers import Power, leader, powers
from uno.table.results import just_ended
from uno.table.view import table_view
from uno.web.render import shared_screen
from uno.web.render.presenter import present

PEOPLE = "ABCDEFGHIJKLM"
STEPS = 140


class Evening:
    """Each `do_…` method is something that can happen. Every command is checked as it lands."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.night = Night(
            PEOPLE[: rng.choice([1, 2, 3, 4, 11])],
            mode=rng.choice(list(Mode)),
            seed=seed,
            private=True,
            target_score=rng.choice([0, 5, 60]),
            house_rules=rng.choice([(), (), PARTNER_RULES[:1]]),
        )
        self.results_shown, self.seen = {}, Counter()

    @property
    def table(self):
        return self.night.table

    def someone(self):
        return self.rng.choice(self.table.people)

    def in_charge(self):
        return leader(self.table).player

    def attempt(self, command, outages=()):
        before = self.table
        with suppress(RefusedError):
            self.night.do(command, outages=outages)
        if self.table is not before and not self.table.closed:
            self.check(before, command)

    def do_join(self):
        player = self.rng.choice(PEOPLE)
        name, role = (
            self.rng.choice([player, "Sam"]),
            self.rng.choice([Role.PLAY] * 4 + [Role.WATCH]),
        )
        self.attempt(cmd.Join(Person(player, name, role=role)))

    def do_screens(self):
        rng, browser = self.rng, f"screen {self.rng.randrange(6)}"
        screen, player = Person(browser, "", role=Role.SCREEN), rng.choice(PEOPLE)
        choices = [
            cmd.Join(screen),
            cmd.Join(Person(player, player), instead_of=browser),
            cmd.SwitchOff(browser),
            *(cmd.Remove(self.in_charge(), it.id) for it in self.table.screens[:1]),
            *(cmd.Join(screen, instead_of=it.player) for it in self.table.people[1:2]),
        ]
        self.attempt(rng.choice(choices))

    def do_seats(self):
        rng, by, whom = self.rng, self.in_charge(), self.rng.choice(self.table.members).id
        choices = [
            cmd.SitOut(self.someone().player, True),
            cmd.SitOut(self.someone().player, False),
            cmd.Reseat(by, whom, rng.randint(0, 5)),
            cmd.ShuffleSeats(by),
            cmd.Help(by, whom, rng.random() < 0.6),
        ]
        self.attempt(rng.choice(choices))

    def do_leave(self):
        if len(self.table.people) > 1:
            self.attempt(cmd.Leave(self.someone().player))

    def do_go_away(self):
        player = self.rng.choice([self.in_charge(), self.someone().player])
        self.attempt(cmd.WentAway(player, self.night.now - 30))

    def do_come_back(self):
        self.attempt(self.rng.choice([cmd.Appear, cmd.ComeBack])(self.someone().player))

    def do_moderate(self):
        by, whom = self.in_charge(), self.rng.choice(self.table.members).id
        on = self.rng.random() < 0.4
        choices = [cmd.Remove(by, whom), cmd.HandOver(by, whom), cmd.AddBot(by), cmd.Lock(by, on)]
        self.attempt(self.rng.choice([*choices, cmd.AllowFreeText(by, on), cmd.Pause(by)]))

    def do_settings(self):
        rng, by = self.rng, self.in_charge()
        mode = rng.choice(list(Mode))
        partners = rng.choice([(), (), *zip(PARTNER_RULES)])
        changes = [
            {"mode": mode, "house_rules": (*random_mix(mode, rng), *partners)},
            {"target_score": rng.choice([0, 5, 60, 500])},
            {"turn_seconds": rng.choice([0, 15])},
            {"private": rng.random() < 0.5},
        ]
        self.attempt(cmd.Configure(by, **rng.choice(changes)))

    def do_change_identity(self):
        who, other = self.someone(), self.rng.choice(PEOPLE)
        account = Person(other, f"Account {other}", account=True)
        choices = [
            cmd.Rename(who.player, f"New {other}"),
            cmd.MoveSeat(Person(other, other), who.key),
        ]
        self.attempt(self.rng.choice([*choices, cmd.SignIn(who.player, account)]))

    def do_deal(self):
        self.attempt(cmd.Resume(self.in_charge()))
        self.attempt(cmd.Start(self.in_charge()))
        for _ in range(self.night.view(self.in_charge()).seats_short):
            self.attempt(cmd.AddBot(self.in_charge()))
        self.attempt(cmd.Start(self.in_charge()))

    def do_win(self):
        table = self.table
        if table.status is Status.PLAYING and table.options.mode is not Mode.FLIP:
            at = table.round.position
            seats = [it for it in at.playing if table.at_seat(it).player]
            if seats and len(at.playing) == len(at.hands):
                self.night.finish(self.rng.choice(seats))
                self.check(table, None)

    def do_wait(self):
        night = self.night
        end = night.now + self.rng.choice([5, 40, 40, 11 * MINUTE])
        for _ in range(60):
            if (due := due_at(self.table)) is None or due > end:
                night.now = end
                return
            night.now = max(night.now, due)
            self.attempt(cmd.Tick())

    def do_restart(self):
        night, before = self.night, self.table
        night.table = codec.decode_table(codec.encode_table(before), FORMAT)
        assert night.table == before
        outage = Outage(night.now, night.now + self.rng.choice([3, 2 * DAY]))
        night.now = outage.end
        self.attempt(cmd.Say(self.someone().player, 0), outages=[outage])
        assert {it.id for it in before.people} <= {it.id for it in self.table.people}

    def screen(self, table, member):
        view = table_view(table, member, self.night.now)
        screen = present(view, "build", "", self.night.now)
        return screen.on_stage | screen.around

    def check(self, before, command):
        self.someone_present_can_do_all_that_a_host_can()
        self.a_finished_rounds_screen_never_changes()
        self.everyone_is_told(before, command)
        self.a_screen_counts_for_nothing_and_sees_what_a_watcher_does()
        if result := just_ended(before, self.table):
            self.places_follow_the_order(result)
        if isinstance(command, cmd.Start):
            self.a_deal_wipes_scores_only_for_a_new_match(before)
            self.a_deal_is_to_those_who_want_it_in_their_order()

    def someone_present_can_do_all_that_a_host_can(self):
        table, now = self.table, self.night.now
        # Play never waits on the host's being replaced.
        hosts = powers(table, table.member(table.host), now) - {
            Power.CALL_STAND_IN,
            Power.REPLACE_HOST,
        }
        present_people = [it for it in table.people if not it.absent]
        able = [it for it in present_people if hosts <= powers(table, it, now)]
        assert bool(able) == bool(present_people)
        assert len([it for it in able if it.id != table.host]) <= 1
        self.seen["host away"] += bool(able) and table.member(table.host).absent

    def a_screen_counts_for_nothing_and_sees_what_a_watcher_does(self):
        table, now = self.table, self.night.now
        ids = [it.id for it in (*table.members, *table.screens)]
        assert len(set(ids)) == len(ids)
        assert table.member(table.host).player
        assert due_at(table) == due_at(replace(table, screens=()))
        for screen in table.screens[:1]:
            view = table_view(table, screen, now)
            assert (view.powers, table.seat_of(screen.id)) == (frozenset(), None)
            assert view.round == (table.round and engine_view(table.round, None))
            layout = shared_screen.from_watchers(present(view, "build", "", now), view, "")
            assert "status" in layout.on_stage
            self.seen["screen"] += 1

    def a_deal_is_to_those_who_want_it_in_their_order(self):
        table = self.table
        assert [it.member for it in table.lineup] == [it.id for it in table.seated]
        assert not any(it.sitting_out for it in table.seated)
        waiting = [it for it in table.people if not (it.seated or it.sitting_out or it.absent)]
        assert not waiting or len(table.seated) == 10
        self.seen["sat out"] += any(it.sitting_out for it in table.people)
        if table.round.rules.partners or any(it.helped for it in table.seated):
            assert not table.ranked
        if table.round.rules.partners and table.options.target_score:
            scores = [it.score for it in table.seated]
            assert scores[: len(scores) // 2] == scores[len(scores) // 2 :]

    def a_finished_rounds_screen_never_changes(self):
        if self.table.status is Status.OVER:
            for member in self.table.people:
                screen = self.screen(self.table, member)
                shown = [screen[it] for it in ("status", "discard", "felt", "story")]
                # Reactions come and go on the podium, and are no part of the result.
                rows = tuple(row._replace(reaction=None) for row in screen["scores"].rows)
                shown.append(screen["scores"]._replace(rows=rows))
                assert (
                    self.results_shown.setdefault(
                        (self.table.round_id, member.id, member.player), shown
                    )
                    == shown
                )
            self.seen["match won"] += self.table.result.won_match

    def everyone_is_told(self, before, command):
        """Of a change of rules, host or company, by something in sight and not only in the menu."""
        table = self.table
        company = [[it.id for it in each.members] for each in (before, table)]
        newly_hosted = leader(before).id != leader(table).id
        between_rounds = not (before.running or table.running)
        if not (
            before.options != table.options
            or newly_hosted
            or (between_rounds and company[0] != company[1])
        ):
            return
        for member in table.people:
            was = before.member(member.id)
            if was and not member.absent and member.player != getattr(command, "by", None):
                old, new = self.screen(before, was), self.screen(table, member)
                assert any(new[it] != old.get(it) for it in new if it != "menu")
                self.seen["told"] += 1

    def places_follow_the_order(self, result):
        order = [Standing.PLAYING, Standing.KNOCKED_OUT, Standing.LEFT]
        winner = result.placings[result.winner]
        if winner.team is not None:
            stayed = [it for it in result.placings if it.standing is not Standing.LEFT]
            assert [it for it in stayed if it.place == 1] == [
                it for it in stayed if it.team == winner.team
            ]
            assert len({(it.team, it.place) for it in stayed}) == len({it.team for it in stayed})
            self.seen["partners won"] += 1
            return
        winner, *others = sorted(result.placings, key=lambda it: it.place)
        assert (winner, winner.place, others[0].place) == (result.placings[result.winner], 1, 2)
        keys = [(order.index(it.standing), it.in_hand) for it in others]
        assert keys == sorted(keys)
        self.seen["result"] += 1

    def a_deal_wipes_scores_only_for_a_new_match(self, before):
        best = max(it.score for it in (*before.members, *before.departed))
        kept = [it.score == before.member(it.id).score for it in self.table.members]
        target = before.options.target_score
        first_target = target and before.result and not before.result.target_score
        teams = target and self.table.round.rules.partners  # See test_partners.py.
        assert (
            all(kept) or teams or first_target or 0 < target <= best or before.champion is not None
        )
        if before.champion is not None:
            assert before.options.target_score == before.result.target_score


@pytest.mark.parametrize("batch", range(4))
def test_an_evening_at_a_table(batch):
    seen = Counter()
    for seed in range(batch, 160, 4):
        evening = Evening(seed)
        happenings = [getattr(evening, it) for it in dir(evening) if it.startswith("do_")]
        for _ in range(STEPS):
            if not evening.table.closed:
                evening.rng.choice(happenings)()
        seen += evening.seen
    assert min(seen[it] for it in ("host away", "match won", "told", "result")) > 20
    assert min(seen[it] for it in ("screen", "sat out", "partners won")) > 10
