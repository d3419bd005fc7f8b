"""How bots treat a partner. At four seats A plays with C, against B and D."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from bench.bots import ignoring
from tests.support.positions import (
    PARTNER_RULES,
    A,
    B,
    C,
    D,
    act,
    action,
    many,
    position,
    random_mix,
    random_walk,
    reshuffle_hidden,
    spell,
)
from uno.bots import hard
from uno.bots.arena import play_round
from uno.bots.policy import POLICIES, STAND_IN, Level
from uno.bots.team_odds import TeamOdds, hints
from uno.engine.actions import TurnAction
from uno.engine.cards import Color
from uno.engine.rules import Mode, rules_for
from uno.engine.view import view

EASY, NORMAL, HARD = (POLICIES[it] for it in (Level.EASY, Level.NORMAL, Level.HARD))
FAR = many("yellow-9", 7)
CLOSE = "yellow-9"
SPARE = "blue-1 blue-2 green-3 green-4"

every_level = pytest.mark.parametrize("bot", [EASY, NORMAL, HARD], ids=["easy", "normal", "hard"])
thinking_levels = pytest.mark.parametrize(
    "bot", [NORMAL, STAND_IN, HARD], ids=["normal", "stand-in", "hard"]
)
every_mode = pytest.mark.parametrize("mode", Mode)
open_or_not = pytest.mark.parametrize("rule", PARTNER_RULES)


def table(hands, top="red-5", *, rules=(), rule="partners", **more):
    return position(hands, top, rules=[rule, *rules], **more)


def choices(bot, state, seat=A):
    seen = view(state, seat)
    return {spell(bot.decide(seen, Random(seed))[-1]) for seed in range(20)}


def jumps(bot, state, seat=A):
    eager = replace(bot, jumps=1)
    return eager.jump(view(state, seat), Random(0)) is not None


def noticed(state, move):
    return hard.read(view(state, A)).describe(action(move))


def test_every_deck_has_weights_for_closed_and_for_open_partners():
    wanted = {hard.team_setting(rules_for(mode, [it])) for mode in Mode for it in PARTNER_RULES}
    assert hard.TEAM_WEIGHTS.keys() == wanted
    assert len(wanted) == 6


@every_level
@open_or_not
@pytest.mark.parametrize("partner", [CLOSE, FAR], ids=["close", "far"])
@pytest.mark.parametrize(
    ("mode", "card"),
    [
        ("normal", "red-draw2"),
        ("normal", "red-skip"),
        ("no_mercy", "red-draw4"),
        ("no_mercy", "red-skip"),
        ("flip", "red-draw1"),
    ],
)
def test_no_level_hits_a_neighbouring_partner_when_another_card_fits(
    bot, rule, partner, mode, card
):
    state = table([f"{card} red-1 {SPARE}", FAR, partner, FAR], mode=mode, rule=rule)
    assert card not in choices(bot, act(state, "B leave"))


@every_level
def test_no_level_reverses_a_draw_card_into_its_partner(bot):
    state = table([f"wild-reverse-draw4 red-1 {SPARE}", CLOSE, FAR, FAR], mode="no_mercy")
    assert choices(bot, act(state, "D leave")) <= {"red-1", "draw"}


@every_level
def test_every_level_goes_out_even_with_a_card_that_would_hit_its_partner(bot):
    state = act(table(["red-draw2", FAR, CLOSE, FAR]), "B leave")
    assert choices(bot, state) == {"red-draw2"}


@thinking_levels
def test_it_draws_rather_than_hit_a_partner_on_their_last_card(bot):
    state = act(table([f"red-draw2 {SPARE}", FAR, "red-9", FAR]), "B leave")
    assert choices(bot, state) == {"draw"}


def test_normal_passes_a_stack_to_its_partner_only_to_avoid_a_knockout():
    def facing_a_stack(cards):
        hands = [f"red-draw4 {many('blue-1', cards)}", FAR, CLOSE, f"red-draw4 {FAR}"]
        return act(table(hands, mode="no_mercy", turn=D), "B leave", "D red-draw4")

    assert choices(NORMAL, facing_a_stack(5)) == {"draw"}
    assert choices(NORMAL, facing_a_stack(22)) == {"red-draw4"}


@thinking_levels
@every_mode
def test_it_skips_a_rival_to_give_a_close_partner_the_turn(bot, mode):
    state = table([f"red-skip red-1 {SPARE}", FAR, "red-9", FAR], mode=mode, rule="open_partners")
    assert choices(bot, state) == {"red-skip"}


def test_normal_reverses_towards_a_close_partner_and_never_away():
    state = table([f"red-reverse red-1 {SPARE}", FAR, CLOSE, FAR])
    assert choices(NORMAL, act(state, "D leave")) == {"red-reverse"}
    assert choices(NORMAL, act(state, "B leave")) == {"red-1"}


@every_level
@open_or_not
@pytest.mark.parametrize(("mode", "rules"), [("no_mercy", []), ("normal", ["seven_zero"])])
def test_a_seven_takes_a_rivals_small_hand_and_not_the_partners(bot, rule, mode, rules):
    hands = [f"red-7 {FAR}", FAR, CLOSE, "blue-1 blue-2"]
    assert choices(bot, table(hands, mode=mode, rules=rules, rule=rule)) == {"red-7 D"}


@thinking_levels
def test_a_forced_seven_keeps_a_small_hand_in_the_team(bot):
    state = table(["blue-1", FAR, many("green-1", 4), FAR], mode="no_mercy", deck="red-7")
    assert choices(bot, act(state, "A draw")) == {"red-7 C"}


@every_level
def test_no_level_passes_a_close_partners_hand_to_a_rival(bot):
    state = table([f"red-0 red-1 {FAR}", FAR, CLOSE, many("blue-1", 5)], mode="no_mercy")
    assert choices(bot, state) == {"red-1"}


@thinking_levels
@every_mode
@pytest.mark.parametrize("color", ["yellow", "green"])
def test_it_names_the_colour_of_an_open_partners_last_card(bot, mode, color):
    wild = "wild-draw6" if mode is Mode.NO_MERCY else "wild"
    hands = [f"{wild} blue-1 blue-2 blue-3 green-1 yellow-1", FAR, f"{color}-9", FAR]
    assert choices(bot, table(hands, mode=mode, rule="open_partners")) == {f"{wild} {color}"}


@thinking_levels
@pytest.mark.parametrize("color", ["yellow", "green"])
def test_it_goes_back_to_the_colour_that_a_close_partner_named(bot, color):
    hands = ["wild yellow-1 yellow-2 green-1 green-2 blue-1 blue-2", FAR, f"wild {color}-9"]
    state = act(table([*hands, f"wild {FAR}"], turn=C), f"C wild {color}", "D wild red")
    assert choices(bot, state) == {f"wild {color}"}


@thinking_levels
@pytest.mark.parametrize(("lacked", "other"), [("red", "green"), ("green", "red")])
def test_it_leaves_the_colour_that_a_close_partner_drew_on(bot, lacked, other):
    hands = [f"red-6 green-6 red-1 green-1 {many('blue-1', 3)}", FAR, CLOSE, f"{lacked}-6 {FAR}"]
    state = table(hands, f"{lacked}-5", deck="yellow-1 yellow-2", turn=C)
    assert choices(bot, act(state, "C draw", f"D {lacked}-6")) == {f"{other}-6"}


@thinking_levels
@pytest.mark.parametrize(("back", "flips"), [("wild", True), ("pink-2", False)])
def test_it_flips_only_to_a_side_that_suits_its_close_partner(bot, back, flips):
    rival = many("yellow-9/orange-9", 7)
    face = "blue-9" if flips else "red-9"
    hands = [f"red-flip red-1 {SPARE}", rival, f"{face}/{back}", rival]
    state = table(hands, "red-5/teal-6", mode="flip", rule="open_partners")
    assert {it == "red-flip" for it in choices(bot, state)} == {flips}


@every_level
def test_no_level_challenges_its_partner(bot):
    eager = replace(bot, challenges=1)
    hands = [FAR, FAR, f"wild-draw4 {FAR}", f"wild-draw4 {FAR}"]
    by_partner = act(table(hands, rules=["challenge"], turn=C), "D leave", "C wild-draw4 red")
    by_rival = act(table(hands, rules=["challenge"], turn=D), "D wild-draw4 red")
    assert choices(eager, by_partner) == {"draw"}
    assert choices(eager, by_rival) == {"challenge"}


@every_level
@pytest.mark.parametrize(
    ("own", "partner", "turn", "expected"),
    [
        (f"red-5 {SPARE}", CLOSE, C, False),
        (f"red-5 {SPARE}", CLOSE, D, True),
        (f"red-5 {SPARE}", FAR, C, True),
        ("red-5", CLOSE, C, True),
    ],
    ids=["partner's turn", "brings it nearer", "partner far off", "goes out"],
)
def test_no_level_jumps_in_ahead_of_a_close_partner(bot, own, partner, turn, expected):
    assert jumps(bot, table([own, FAR, partner, FAR], rules=["jump_in"], turn=turn)) is expected


@every_level
def test_no_level_jumps_in_to_put_off_a_close_partners_turn(bot):
    hands = [f"red-5 {SPARE}", FAR, FAR, CLOSE, FAR, FAR]
    assert not jumps(bot, table(hands, rules=["jump_in"], turn=C))


@every_level
def test_no_level_jumps_in_with_a_zero_that_takes_a_close_partners_hand(bot):
    hands = [f"red-0 {SPARE}", FAR, CLOSE, FAR]
    assert not jumps(bot, table(hands, "red-0", mode="no_mercy", rules=["jump_in"], turn=D))


def test_hard_knows_an_open_hand_and_guesses_at_a_closed_one():
    hands = [SPARE, FAR, "red-1 wild", FAR]
    seen, unseen = (TeamOdds(view(table(hands, rule=it), A)) for it in PARTNER_RULES[::-1])
    assert (seen.holds(C, Color.RED), seen.holds(C, Color.BLUE), seen.holds_wild(C)) == (1, 0, 1)
    assert 0 < unseen.holds(C, Color.RED) < 1
    assert seen.share(None) < unseen.share(None)


def test_a_colour_ruled_out_makes_the_others_likelier():
    odds = TeamOdds(view(act(table([SPARE, FAR, CLOSE, FAR], turn=C), "C draw"), A))
    assert odds.holds(C, Color.RED) == 0
    assert sum(it.expected for it in odds.holdings(C).values()) == pytest.approx(2)


def test_it_notes_what_each_seat_did_with_a_colour():
    state = table([f"red-1 {FAR}", f"blue-1 {FAR}", f"wild {FAR}", FAR])
    assert hints(view(act(state, "A red-1", "B blue-1", "C wild green"), A)) == {
        (A, Color.RED): "followed",
        (B, Color.RED): "left",
        (B, Color.BLUE): "turned_to",
        (C, Color.BLUE): "left",
        (C, Color.GREEN): "named",
    }


def test_hard_sees_that_an_answered_stack_could_knock_its_partner_out():
    def risk(cards):
        hands = [f"red-draw4 {SPARE}", FAR, many("blue-1", cards), FAR]
        return noticed(table(hands, mode="no_mercy"), "red-draw4")["knocks_out_partner"]

    assert risk(16) == 0 < risk(17)


def test_hard_plays_for_itself_once_its_partner_is_out():
    hands = [f"red-skip red-1 wild {SPARE}", CLOSE, FAR, FAR]
    alone = act(position(hands), "C leave")
    assert noticed(act(table(hands), "C leave"), "red-skip") == noticed(alone, "red-skip")
    assert noticed(table(hands), "red-skip") != noticed(position(hands), "red-skip")


def test_the_benchmarks_ignoring_bot_does_hit_its_partner():
    state = act(table([f"red-draw2 red-1 {SPARE}", FAR, CLOSE, FAR]), "B leave")
    assert choices(ignoring(NORMAL), state) == {"red-draw2"}


@every_mode
@open_or_not
def test_every_level_moves_legally_and_blind_to_hidden_cards(mode, rule):
    rng = Random(0)
    for seed, seats in enumerate((4, 4, 6, 10), 1):
        rules = rules_for(mode, [rule, *random_mix(mode, rng)])
        for state, _ in islice(random_walk(rules, seats, seed), 0, 160, 4):
            for seat in state.position.playing:
                seen = view(state, seat)
                if any(isinstance(it, TurnAction) for it in seen.legal):
                    other = view(reshuffle_hidden(state, seat, rng), seat)
                    for bot in (EASY, NORMAL, HARD):
                        move = bot.choose(seen, Random(seed))
                        assert move in seen.legal
                        assert move == bot.choose(other, Random(seed))


@every_mode
@every_level
def test_a_table_of_partners_finishes_its_rounds(mode, bot):
    rng, moves = Random(1), iter(range(5000))

    def choose(seen, rng):
        assert next(moves, None) is not None, "the bots are going round in circles"
        return bot.choose(seen, rng)

    for seats, rule in zip((4, 6), PARTNER_RULES, strict=True):
        rules = rules_for(mode, [rule, *random_mix(mode, rng)])
        play_round(rules, [replace(bot, choose=choose)] * seats, 0, rng)
