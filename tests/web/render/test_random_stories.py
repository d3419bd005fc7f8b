"""In random rounds of every mode, house rule and language, the story accounts for every hand."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.support.night import Night
from tests.support.positions import random_action, random_mix
from tests.support.scenes import POSSIBLE
from uno.engine.actions import Play, TurnAction
from uno.engine.history import Kind
from uno.engine.position import Standing
from uno.engine.rules import OFFERED_IN, HouseRule, Mode
from uno.engine.state import Drawn
from uno.engine.teams import PARTNER_RULES
from uno.table import commands as cmd
from uno.table.telling.story import MOST_KEPT
from uno.web.render import telling
from uno.web.render.jinja import renderer_for

LANGUAGES = ("en", "es", "pt", "de")
ROUNDS = 16
MOST_MOVES = 200
DRAWS = (Kind.DREW, Kind.TOOK, Kind.TURNED_UP)
WHOLE_HANDS = (Kind.SWAPPED, Kind.ROTATED, Kind.FLIPPED)


class Reader:
    """One player, who keeps their own account of all that happened since their last move."""

    def __init__(self, night, seat, language):
        self.night, self.seat, self.renderer = night, seat, renderer_for(language)
        self.player = night.table.at_seat(seat).player
        self.notes, self.hits, self.held = list(night.table.round.recent), set(), self.hand.total()

    @property
    def hand(self):
        return Counter(card.face for card in self.night.table.round.position.hands[self.seat])

    def begin_a_move(self, state):
        if isinstance(state.phase, Drawn):  # It is the same move still, from the draw on.
            self.notes = [it for it in self.notes if it.kind is not Kind.RESHUFFLED]
        else:
            self.notes, self.hits, self.held = [], set(), self.hand.total()

    def check(self, notes, hand_before, mover, turned_up):
        self.notes += notes
        view = self.night.view(self.player)
        region = telling.story(view, view.round)
        html = self.renderer.region(region)
        lines = [re.sub("<.*?>", "", it) for it in re.findall("<li.*?</li>", html)]
        assert len(lines) == len(view.story) > 0
        assert not re.search(r"None|%\(|<b></b>", html)
        told = [note for line in view.story for note in line]
        assert {face for it in told for face in it.faces} <= turned_up

        if view.round.seats[self.seat].standing is not Standing.PLAYING:
            assert any(it.kind is Kind.KNOCKED_OUT and it.seat == self.seat for it in told)
            return
        hits = {it.sentence.line[0].number for it in region.lines if it.hit}
        if mover != self.seat and self.hand != hand_before:
            assert hits - self.hits
        assert len(view.story) < MOST_KEPT
        assert self.hits <= hits
        self.hits = hits
        assert sorted(it.number for it in told) == [it.number for it in self.notes]
        self.the_numbers_add_up_to_my_hand(view.story, lines)

    def the_numbers_add_up_to_my_hand(self, story, sentences):
        held = self.held
        for line, sentence in zip(story, sentences, strict=True):
            if any(it.kind in WHOLE_HANDS for it in line):
                return
            mine = [it for it in line if it.seat == self.seat]
            drawn = sum(it.amount for it in mine if it.kind in DRAWS)
            shed = sum(it.amount for it in mine if it.kind is Kind.SHED)
            assert {drawn, shed} - {0} <= set(map(int, re.findall(r"\d+", sentence)))
            held += drawn - shed - sum(it.kind is Kind.PLAYED for it in mine)
        assert held == self.hand.total()


def play_a_round(mode, rules, language, seed):
    """Gives the kinds of event that it had."""
    rng = Random(seed)
    play_chance = rng.choice([0.75, 1])
    people = "ABCD" if set(rules) & set(PARTNER_RULES) else "ABCD"[: rng.randint(2, 4)]
    night = Night(people, mode=mode, seed=seed, house_rules=tuple(rules)).deal()
    readers = [Reader(night, seat, language) for seat in range(len(people))]
    turned_up, kinds = {night.table.round.position.top}, set()
    for _ in range(MOST_MOVES):
        before, hands = night.table.round, [it.hand for it in readers]
        seat, action = random_action(before, play_chance, rng)
        if isinstance(action, TurnAction):
            readers[seat].begin_a_move(before)
        if isinstance(action, Play):
            turned_up.add(action.face)
        if getattr(action, "target", None) is not None:
            action = replace(action, target=night.table.lineup[action.target].member)
        after = night.do(cmd.Act(people[seat], action, before.prompt)).table.running
        if after is None:
            break
        turned_up.add(after.position.top)
        notes = [it for it in after.recent if it.number > before.recent[-1].number]
        kinds |= {it.kind for it in notes}
        for reader, hand in zip(readers, hands, strict=True):
            reader.check(notes, hand, seat, turned_up)
    return kinds


@pytest.mark.parametrize("mode", Mode)
def test_the_story_holds_everything_since_my_last_move_and_no_hidden_card(mode):
    kinds, tried = set(), set()
    for seed, more in enumerate([[]] * ROUNDS + [[it] for it in PARTNER_RULES], start=10):
        rules = random_mix(mode, Random(seed)) + more
        kinds |= play_a_round(mode, rules, LANGUAGES[seed % len(LANGUAGES)], seed)
        tried.update(rules)
    assert tried == {it for it in HouseRule if mode in OFFERED_IN[it]}
    left_to_the_scenes = {Kind.DEALT, Kind.TIMED_OUT, Kind.LEFT, Kind.WON, Kind.PASSED}
    assert POSSIBLE[mode] - left_to_the_scenes <= kinds <= POSSIBLE[mode]
