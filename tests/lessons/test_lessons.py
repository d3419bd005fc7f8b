"""Each lesson, with no table round it."""

from collections import Counter
from random import Random

import pytest

from tests.support.positions import position
from uno.engine.actions import CallUno, CatchUno, Play
from uno.engine.cards import FACES
from uno.engine.deal import begin
from uno.engine.play import apply
from uno.engine.rules import Mode, rules_for
from uno.engine.state import Over
from uno.engine.view import view
from uno.lessons import classmates, coach
from uno.lessons.deals import set_deal
from uno.lessons.topics import SYLLABUS, LessonProgress, LessonTopic
from uno.web.text.lessons import LESSONS


class Lesson:
    def __init__(self, mode):
        self.mode, self.rng, self.progress, self.moves = mode, Random(0), LessonProgress(), 0
        self.state, _ = begin(rules_for(mode), set_deal(mode), 0, self.rng, 1)

    @property
    def over(self):
        return isinstance(self.state.phase, Over)

    @property
    def cue(self):
        return coach.cue(self.mode, self.progress, view(self.state, 0))

    def do(self, action):
        """The learner's move, and then the bots' until there is something to do again."""
        self.progress = coach.after_move(self.mode, self.progress, view(self.state, 0), action)
        self.state, _ = apply(self.state, 0, action, self.rng)
        self.moves += 1
        while not self.over and self.cue.move is None:
            turn = self.state.position.turn
            self.state, _ = apply(self.state, turn, classmates.choose(self.state), self.rng)


@pytest.mark.parametrize("mode", Mode)
def test_a_set_deal_is_the_modes_whole_deck(mode):
    dealt, deck = set_deal(mode), rules_for(mode).deck
    cards = [*sum(dealt.hands, ()), dealt.starter, *dealt.draw_pile]
    assert Counter(it.face for it in cards) == Counter(deck.light)
    assert Counter(it.back for it in cards if it.back) == Counter(deck.dark)


@pytest.mark.parametrize("mode", Mode)
def test_doing_as_told_meets_every_topic_in_order_and_wins_within_a_dozen_moves(mode):
    lesson = Lesson(mode)
    while not lesson.over:
        lesson.do(lesson.cue.move)
    assert tuple(it for it in lesson.progress.learnt if it in SYLLABUS[mode]) == SYLLABUS[mode]
    assert lesson.state.phase.winner == 0
    assert lesson.moves <= 12


@pytest.mark.parametrize("mode", Mode)
def test_whatever_the_learner_does_the_round_ends_and_the_advice_is_legal(mode):
    for seed in range(25):
        lesson, rng = Lesson(mode), Random(seed)
        while not lesson.over:
            legal = view(lesson.state, 0).legal
            assert lesson.cue.move in legal
            assert lesson.moves < 1000
            lesson.do(rng.choice(legal))


def test_a_topic_that_was_passed_over_comes_up_again():
    lesson = Lesson(Mode.NO_MERCY)
    assert lesson.cue.topic is LessonTopic.START_A_STACK
    lesson.do(Play(FACES["red-8"]))
    assert lesson.progress == LessonProgress()


def test_someone_who_forgets_to_call_is_told_at_once_and_then_caught():
    lesson = Lesson(Mode.NORMAL)
    while lesson.cue.topic is not LessonTopic.CALL:
        lesson.do(lesson.cue.move)
    lesson.do(Play(FACES["blue-4"]))
    assert lesson.cue == coach.Cue(LessonTopic.CALL, CallUno())
    assert classmates.choose(lesson.state) == CatchUno(0)


def test_a_learner_near_a_knockout_is_warned_before_anything_else():
    state = position([" ".join(["red-draw2"] + ["blue-1"] * 19), "blue-2"], mode="no_mercy")
    assert coach.cue(Mode.NO_MERCY, LessonProgress(), view(state, 0)).topic is LessonTopic.KNOCKOUT


def test_every_topic_has_its_words_and_is_in_one_lesson():
    assert sorted(LESSONS) == sorted(LessonTopic) == sorted(sum(SYLLABUS.values(), ()))
