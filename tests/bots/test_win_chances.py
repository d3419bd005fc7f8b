"""The win-chance model gives sound chances for any position, and its scripts still run."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from bench import win_chances as bench
from scripts import fit_win_chances
from tests.support.positions import A, B, C, D, act, many, position, random_mix, random_walk
from uno.bots import win_chances as model
from uno.bots.win_chances import win_chances
from uno.engine.position import Standing, advance, opening
from uno.engine.rules import HouseRule, Mode, rules_for
from uno.engine.state import Over
from uno.engine.teams import team_of

PLAIN = "blue-1 green-2 yellow-3 red-4"


def chances(state, pending=0):
    return win_chances(state.rules, state.position, pending)


def check_sound(rules, at, pending):
    given, seats = win_chances(rules, at, pending), len(at.hands)
    teams = {team_of(rules, seats, seat): given[seat] for seat in at.playing}
    assert sum(teams.values()) == pytest.approx(1)
    assert all(0 <= it <= 1 for it in given)
    assert given == tuple(
        0 if standing is Standing.LEFT else teams.get(team_of(rules, seats, seat), 0)
        for seat, standing in enumerate(at.standings)
    )


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("seats", [2, 3, 4, 7, 10])
def test_chances_are_sound_after_any_event(mode, seats):
    rng = Random(f"{mode} {seats}")
    partners = [HouseRule.PARTNERS] if seats in (4, 10) else []
    rules = rules_for(mode, [*random_mix(mode, rng), *partners])
    at = None
    for _, (_, events) in zip(range(120), random_walk(rules, seats, seats), strict=False):
        for event in events:
            at = advance(at, event) if at else opening(event)
            check_sound(rules, at, rng.choice([0, 0, 2, 60]))


@pytest.mark.parametrize("mode", Mode)
def test_a_huge_hand_has_little_chance(mode):
    state = position([many("blue-1", 100), PLAIN], mode=mode)
    check_sound(state.rules, state.position, 0)
    assert chances(state)[A] < 0.3


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("rivals", [1, 3, 9])
def test_a_last_card_that_fits_on_turn_is_nearly_a_win(mode, rivals):
    assert chances(position(["red-1", *[PLAIN] * rivals], mode=mode))[A] > 0.9
    assert chances(position(["blue-1", *[PLAIN] * rivals], mode=mode))[A] < 0.8


@pytest.mark.parametrize("mode", Mode)
def test_wilds_are_worth_more_than_numbers(mode):
    wild = "wild-draw6" if mode is Mode.NO_MERCY else "wild"
    strong = chances(position([f"{wild} red-1", PLAIN], mode=mode))
    weak = chances(position(["blue-2 red-1", PLAIN], mode=mode))
    assert strong[A] > weak[A]


def test_a_penalty_that_would_knock_out_costs_nearly_everything():
    hands = [many("blue-1 green-2", 5), PLAIN, PLAIN]
    state = position(hands, "wild-draw10", color="red", mode="no_mercy")
    assert chances(state, pending=20)[A] < 0.05 < chances(state)[A]


def test_the_order_of_the_draw_pile_is_not_seen():
    at = (state := position([PLAIN, PLAIN, "blue-2"], mode="flip")).position
    assert win_chances(state.rules, at._replace(draw_pile=at.draw_pile[::-1])) == chances(state)


def test_a_chance_follows_the_hand_and_not_the_seat():
    first = chances(position(["red-1 wild", PLAIN, "blue-2"], turn=A))
    second = chances(position(["blue-2", "red-1 wild", PLAIN], turn=B))
    assert second == pytest.approx((first[C], first[A], first[B]))


def test_a_knocked_out_partner_keeps_the_teams_chance_and_one_who_left_has_none():
    hands = [many("blue-1", 24), PLAIN, PLAIN, PLAIN]
    state = act(position(hands, mode="no_mercy", rules=["partners"]), "A draw", "D leave")
    assert state.position.standings[A] is Standing.KNOCKED_OUT
    assert not isinstance(state.phase, Over)
    given = chances(state)
    assert given[A] == given[C] == pytest.approx(1 - given[B])
    assert given[D] == 0


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("kind", fit_win_chances.DESCRIBERS)
def test_the_shipped_weights_match_the_descriptions(mode, kind):
    state = position(mode=mode)
    numbers = fit_win_chances.DESCRIBERS[kind](state.rules, state.position, 0)[A]
    network = model.networks(kind)[state.rules.deck.name]
    assert {len(unit) for unit in network.units} == {len(numbers)}


def test_the_model_beats_hand_sizes_alone_on_unseen_rounds():
    samples = [fit_win_chances.sample(Mode.NORMAL, f"testing {number}") for number in range(100)]
    tallies = [bench.tally(it) for it in samples]
    assert sum(it.loss for it in tallies) < sum(it.baseline_loss for it in tallies)


def test_fitting_is_repeatable_and_changes_only_the_deck_asked_for(tmp_path):
    shipped, written = fit_win_chances.MODEL_PATH.read_text(), set()
    for out in tmp_path / "one.json", tmp_path / "two.json":
        out.write_text(shipped)
        arguments = ["--mode", "flip", "--rounds", "4", "--out", str(out)]
        CliRunner().invoke(fit_win_chances.main, arguments, catch_exceptions=False)
        written.add(out.read_text())
    (text,) = written
    before, after = json.loads(shipped), json.loads(text)
    assert [deck for deck in before if after[deck] != before[deck]] == ["two_sided"]


def test_the_benchmark_prints_a_row_for_each_tenth():
    arguments = ["--mode", "flip", "--rounds", "3"]
    printed = CliRunner().invoke(bench.main, arguments, catch_exceptions=False).output
    assert "| flip | all | 3 |" in printed
    assert printed.count("% |") >= bench.TENTHS
