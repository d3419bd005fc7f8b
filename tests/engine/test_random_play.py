"""One harness that holds every rule set, at every table size, to the same invariants."""

import json
from collections import Counter
from itertools import islice, pairwise, product
from random import Random
from typing import get_args

import pytest

from tests.support.positions import (
    PARTNER_RULES,
    position,
    random_mix,
    random_walk,
    reshuffle_hidden,
)
from uno.engine import events as ev
from uno.engine.actions import (
    CallUno,
    CatchUno,
    Challenge,
    Draw,
    Pass,
    Play,
    SpinRoulette,
    TurnAction,
)
from uno.engine.cards import FACES, Color
from uno.engine.legal import legal_actions
from uno.engine.play import apply
from uno.engine.position import Standing, fold
from uno.engine.refusal import RefusedError
from uno.engine.rules import HouseRule, Mode, rules_for
from uno.engine.state import Over, Phase, Round
from uno.engine.view import view
from uno.storage.codec import converter

LONGEST_ROUND = 5000
MIXES = [(mode, random_mix(mode, Random(seed))) for seed, mode in enumerate(list(Mode) * 6)]
TABLES = [(mode, (), seats) for mode in Mode for seats in range(2, 11)]
TABLES += [(mode, mix, 2 + number % 4) for number, (mode, mix) in enumerate(MIXES)]
# Both kinds of partners, in every mode at every size, and with mixes that hold each other rule.
PAIRED = [
    (mode, (*random_mix(mode, Random(110 + number)), rule), seats)
    for number, (rule, seats, mode) in enumerate(product(PARTNER_RULES, (4, 6, 8, 10), Mode))
]
TABLES += PAIRED
WALKS = {
    "-".join((mode, *mix, str(seats))): (rules_for(mode, mix), seats, seed)
    for seed, (mode, mix, seats) in enumerate(TABLES)
}
EVERY_FACE = list(FACES.values())


def walk(name):
    return list(islice(random_walk(*WALKS[name]), LONGEST_ROUND))


def stored(value, kind):
    return converter.structure(json.loads(json.dumps(converter.unstructure(value, kind))), kind)


def every_card(at):
    """The cards of the whole table, light side up."""
    cards = sum(at.hands, at.draw_pile + at.discards + at.set_aside)
    return Counter(card.turned() for card in cards) if at.dark else Counter(cards)


def team(state, seat):
    return seat % (len(state.position.hands) // 2) if state.rules.partners else seat


def check_table(state):
    at = state.position
    assert at.color in at.colors
    assert at.top.color in (None, at.color)
    for seat, cards in enumerate(at.hands):
        assert len(cards) < (state.rules.knockout_at or 200)
        assert not cards or at.standings[seat] is Standing.PLAYING
    if not isinstance(state.phase, Over):
        assert len({team(state, seat) for seat in at.playing}) > 1
        assert all(at.hands[seat] for seat in at.playing)
        assert any(isinstance(it, TurnAction) for it in legal_actions(state, at.turn))
        assert all(len(at.hands[seat]) == 1 for seat in state.called - {at.turn})
    if state.exposed is not None:
        assert len(at.hands[state.exposed]) == 1
        assert state.exposed not in state.called


def attempts(state, seat, rng):
    """Actions of every kind, most of them close to being legal."""
    at = state.position
    anyone = range(-1, len(at.hands) + 1)
    yield from (Draw(), Pass(), Challenge(), CallUno(), CatchUno(rng.choice(anyone)))
    yield SpinRoulette(rng.choice(list(Color)))
    held = [card.face for card in at.hands[seat]]
    for face in [rng.choice(EVERY_FACE), *rng.sample(held, min(len(held), 4))]:
        yield Play(face)
        if seat == at.turn:
            yield Play(face, color=rng.choice(list(Color)))
            yield Play(face, target=rng.choice(anyone))


def reason(state, seat, action, rng):
    with pytest.raises(RefusedError) as refused:
        apply(state, seat, action, rng)
    return refused.type, str(refused.value)


def check_actions(state, seat, twin, rng):
    legal = legal_actions(state, seat)
    assert len(set(legal)) == len(legal)
    assert all(team(state, it.target) != team(state, seat) for it in legal if type(it) is CatchUno)
    for action in legal:
        after, events = apply(state, seat, action, rng)
        assert events
        assert (after.prompt > state.prompt) == isinstance(action, TurnAction)
    for action in attempts(state, seat, rng):
        if action not in legal:
            assert reason(state, seat, action, rng) == reason(twin, seat, action, rng)


@pytest.mark.parametrize("name", WALKS)
def test_a_random_round_keeps_every_invariant(name):
    rules, seats, seed = WALKS[name]
    rng = Random(seed)
    viewers = [None, *range(seats)]
    steps = walk(name)
    deck = every_card(steps[0][0].position)
    assert Counter(card.face for card in deck.elements()) == Counter(rules.deck.light)

    for number, (state, _) in enumerate(steps):
        assert every_card(state.position) == deck
        check_table(state)
        assert stored(state, Round) == state
        # Checking every viewer at every step would triple the time, so mostly they take turns.
        in_full = number % 16 == 0 or state.exposed is not None or isinstance(state.phase, Over)
        for seat in viewers if in_full else (state.position.turn, viewers[number % len(viewers)]):
            twin = reshuffle_hidden(state, seat, rng)
            assert twin != state
            assert view(twin, seat) == view(state, seat)
            if seat is not None:
                check_actions(state, seat, twin, rng)

    final = steps[-1][0]
    log = [event for _, events in steps for event in events]
    assert isinstance(final.phase, Over)
    assert log[-1] == ev.Won(final.phase.winner, final.phase.points)
    losers = [it for it in range(seats) if team(final, it) != team(final, final.phase.winner)]
    knockouts = sum(isinstance(event, ev.KnockedOut) and event.seat in losers for event in log)
    held = rules.deck.points(card.face for it in losers for card in final.position.hands[it])
    assert final.phase.points == held + 250 * knockouts
    assert sum(isinstance(event, ev.Won) for event in log) == 1
    restored = stored(log, list[ev.Event])
    assert restored == log
    assert fold(restored) == final.position
    for (before, _), (after, _) in pairwise(steps):
        assert set(after.position.playing) <= set(before.position.playing)
        assert after.recent[-1].number > before.recent[-1].number


def test_the_walks_use_every_house_rule():
    others = set(HouseRule) - set(PARTNER_RULES)
    assert {rule for _, mix in MIXES for rule in mix} == others
    for kind in PARTNER_RULES:
        assert {rule for _, mix, _ in PAIRED if kind in mix for rule in mix} == {kind, *others}


def test_the_walks_reach_every_event_every_phase_and_spent_piles():
    steps = [step for name in WALKS for step in walk(name)]
    seen = {type(event) for _, events in steps for event in events}
    assert set(get_args(ev.Event)) - seen == {ev.TimedOut}  # That one needs a table's clock.
    assert {type(state.phase) for state, _ in steps} == set(get_args(Phase))
    assert any(not (state.position.draw_pile or state.position.spent) for state, _ in steps)


@pytest.mark.parametrize("seat", [0, None])
def test_the_reshuffle_moves_every_secret(seat):
    hands = ["red-1/pink-2 red-2/pink-3", "blue-1/teal-1 blue-2/teal-2"]
    under, deck = "green-1/pink-4 green-2/pink-5", "green-3/pink-6 green-4/pink-7"
    state = position(hands, mode="flip", under=under, deck=deck)
    twins = [reshuffle_hidden(state, seat, Random(seed)).position for seed in range(20)]
    secrets = [
        lambda at: at.hands[0][0].back,
        lambda at: at.hands[1][0].back,
        lambda at: frozenset(card.face for card in at.hands[1]),
        lambda at: at.draw_pile[-1].face,
        lambda at: at.draw_pile[0].back,
        lambda at: at.discards[0].face,
        lambda at: at.discards[-1].back,
    ]
    assert all(len(set(map(secret, twins))) > 1 for secret in secrets)
