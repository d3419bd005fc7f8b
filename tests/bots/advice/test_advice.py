"""The hard bot's advice: its move, and that its reason is the one that tipped the choice."""

from random import Random

import pytest

from tests.support.positions import act, action, many, position, random_mix, reshuffle_hidden
from uno.bots import hard
from uno.bots.advice import Advice, advise, second_guess
from uno.bots.advice.advising import CLOSE_CALL
from uno.bots.advice.comparison import Comparison, Option
from uno.bots.advice.groups import group_of
from uno.bots.advice.reasons import Point, Reason
from uno.bots.arena import walk_round
from uno.bots.odds import Odds
from uno.bots.policy import POLICIES, Level
from uno.engine.actions import Challenge, Play, SpinRoulette, TurnAction
from uno.engine.play import apply
from uno.engine.rules import HouseRule, Mode, rules_for
from uno.engine.view import view
from uno.web.render.jinja import renderer_for
from uno.web.text.advice import explain

NAMES = ("Sam", "Otto", "Bea", "Kit")


@pytest.fixture(scope="module")
def decisions():
    """The round, the view and the advice, at each turn of a few rounds of every kind."""
    rng, found = Random(0), []
    for mode in Mode:
        tables = [(2, []), (2, []), (4, []), (3, random_mix(mode, rng))]
        tables += [(4, [HouseRule.PARTNERS]), (4, [HouseRule.OPEN_PARTNERS])]
        for seats, rules in tables * 2:
            bots = [POLICIES[Level.NORMAL]] * seats
            *states, _ = walk_round(rules_for(mode, rules), bots, 0, rng)
            for state in states[:120]:
                seen = view(state, state.position.turn)
                found.append((state, seen, advise(seen)))
    return found


def said(state, made=None):
    seen = view(state, state.position.turn)
    advice = second_guess(seen, action(made)) if made else advise(seen)
    return advice.action, explain(renderer_for("en").labels, advice, NAMES)


def scored(seen, move):
    reading = hard.read(seen)
    return hard.score(reading.describe(move), hard.weights_for(reading))


def test_every_weighted_feature_has_a_group():
    names = {name for it in (hard.WEIGHTS | hard.TEAM_WEIGHTS).values() for name in it}
    assert all(map(group_of, names))
    with pytest.raises(KeyError):
        group_of("a_new_feature*late")


def test_it_is_the_hard_bots_move_but_for_ties(decisions):
    for _, seen, advice in decisions:
        chosen = hard.choose(seen, Random(0))
        assert advice.action in seen.legal
        if advice.action != chosen:
            assert scored(seen, advice.action) == pytest.approx(scored(seen, chosen), abs=1e-5)


def test_it_depends_on_nothing_that_the_seat_cannot_see(decisions):
    for state, seen, advice in decisions[::7]:
        scrambled = reshuffle_hidden(state, seen.seat, Random(0))
        assert advise(view(scrambled, seen.seat)) == advice


def test_the_stated_group_has_the_largest_share_of_the_margin(decisions):
    weighed = [(seen, advice) for _, seen, advice in decisions if advice.group]
    assert len({advice.group for _, advice in weighed}) > 15
    for seen, advice in weighed:
        reading = hard.read(seen)
        weights = hard.weights_for(reading)
        options = (Option(reading, weights, it) for it in (advice.action, advice.instead_of))
        shares = Comparison(reading, weights, *options).shares()
        margin = scored(seen, advice.action) - scored(seen, advice.instead_of)
        assert sum(shares.values()) == pytest.approx(margin) == advice.margin
        assert shares[advice.group] == max(shares.values()) > 0
        assert margin >= CLOSE_CALL
    unexplained = sum(advice.reason.point is Point.ON_BALANCE for _, advice in weighed)
    assert unexplained < len(weighed) / 15


def test_the_runner_up_is_the_best_other_card(decisions):
    for _, seen, advice in decisions:
        face = getattr(advice.action, "face", None)
        others = [it for it in hard.moves(seen) if isinstance(it, Play) and it.face != face]
        if advice.instead_of and others:
            assert scored(seen, advice.instead_of) == max(scored(seen, it) for it in others)


def test_what_a_reason_says_is_what_the_engine_then_does(decisions):
    checked = set()
    for state, seen, advice in decisions:
        why, me = advice.reason, seen.seat
        after = apply(state, me, advice.action, Random(0))[0].position
        mine = [card.face for card in after.hands[me]]
        theirs = [] if why.seat is None else [it.face for it in state.position.hands[why.seat]]
        in_color = sum(it.color is why.color for it in mine)
        played = isinstance(advice.action, Play)
        match why.point:
            case Point.HOLDS_MORE if played:
                assert (in_color, after.color) == (why.count, why.color)
            case Point.LAST_OF_COLOR:
                assert (in_color, after.color) == (0, why.color)
            case Point.KEEP_WILD | Point.KEEP_FOR_THREAT | Point.KEEPS_ANSWER if played:
                assert why.face in mine
            case Point.HITS_CLOSE | Point.SKIPS_CLOSE:
                assert len(theirs) == why.count <= 3
            case Point.TRADES_DOWN:
                assert (mine, len(mine), len(seen.hand) - 1) == (theirs, why.count, why.other_count)
            case Point.SHEDS:
                assert len(seen.hand) - len(mine) == why.count
            case Point.PARTNER_HOLDS:
                assert sum(it.color is why.color for it in theirs) == why.count
            case Point.TURN_TO_BIGGER | Point.PARTNERS_TURN if not seen.rules.stacking and played:
                assert after.turn == why.seat
            case Point.GOES_OUT:
                assert mine == []
            case _:
                continue
        checked.add(why.point)
    assert len(checked) >= 12


@pytest.mark.parametrize("language", ["en", "de", "es", "pt"])
def test_each_reason_is_a_sentence_with_no_gap_in_it(decisions, language):
    labels, rng = renderer_for(language).labels, Random(0)
    for _, seen, advice in decisions[::4]:
        made = rng.choice([it for it in seen.legal if isinstance(it, TurnAction)])
        for it in filter(None, (advice, second_guess(seen, made))):
            sentence = explain(labels, it, NAMES)
            assert sentence.endswith(".")
            assert not any(gap in f" {sentence}" for gap in ("  ", " .", " ,", " :", "%", "None"))


def test_every_point_has_words():
    labels = renderer_for("en").labels
    sentences = {explain(labels, Advice(action("draw"), Reason(it)), NAMES) for it in Point}
    assert len(sentences) == len(Point)


@pytest.mark.parametrize(
    ("state", "move", "sentence"),
    [
        (position(["red-1", "blue-2"]), "red-1", "That empties your hand and wins the round."),
        (position(["blue-1 blue-3", "blue-2"]), "draw", "You have no card that you can play."),
        (position(["red-1 blue-3", "blue-2"]), "red-1", "It is the only card that you can play."),
        (
            position(["red-1 red-draw2 blue-3 blue-4 green-1", "blue-2 blue-6", many("blue-4", 6)]),
            "red-draw2",
            "Otto has only 2 cards, so attack now.",
        ),
        (
            position(["red-1 blue-3 green-4 wild", many("blue-2", 6)]),
            "red-1",
            "Keep the Wild for when nothing else fits.",
        ),
        (
            position(["blue-1 blue-3 blue-4 wild", many("red-2", 6), many("red-4", 6)]),
            "wild blue",
            "You still hold 3 blue cards to follow with.",
        ),
        (
            position(["red-1 red-7 " + many("blue-3", 6), "blue-2 blue-4"], mode="no_mercy"),
            "red-7 B",
            "You give away 7 cards, and get 2 from Otto.",
        ),
    ],
)
def test_plain_cases_in_words(state, move, sentence):
    assert said(state) == (action(move), sentence)


def test_a_colour_that_the_next_player_drew_on_is_named_for_that_reason():
    hands = ["wild blue-1 green-1", "yellow-2 yellow-3", "red-3 red-4 red-6 red-9 red-7"]
    state = act(position(hands, "green-9", turn=1, deck="red-2"), "B draw", "C red-9")
    move, sentence = said(state, "wild blue")
    assert (move, sentence) == (action("wild green"), "Otto drew on green, so probably has none.")


def test_the_roulette_is_spun_for_the_colour_with_most_cards_unseen():
    hands = ["wild-color-roulette red-1", "red-2 red-3 yellow-2 green-2"]
    state = act(position(hands, mode="no_mercy"), "A wild-color-roulette red")
    move, sentence = said(state)
    odds = Odds(view(state, 1))
    assert move == SpinRoulette(max(state.position.colors, key=odds.share)) == action("spin blue")
    assert sentence == "No colour has more unseen cards, so blue should turn up soonest."


def test_a_challenge_is_called_a_gamble_and_never_second_guessed():
    hands = ["wild-draw4 " + many("blue-1", 6), "blue-2 blue-3"]
    state = act(position(hands, rules=["challenge"]), "A wild-draw4 blue")
    gamble = "A challenge is a gamble: if Sam had no red, you take 2 cards more."
    assert said(state) == (action("draw"), gamble)
    assert second_guess(view(state, 1), Challenge()) is None


def test_equal_moves_are_called_a_close_call():
    _, sentence = said(position(["wild blue-1 green-1", many("red-2", 5), many("red-3", 5)]))
    assert sentence == "It is a close call: “Play Wild, and name blue” is about as good."


def test_a_second_guess_answers_the_move_that_was_made():
    state = position(["red-1 blue-3 green-4 wild", many("blue-2", 6)])
    assert second_guess(view(state, 0), action("red-1")) is None
    assert second_guess(view(state, 0), action("draw")).instead_of == action("draw")
    assert said(position(["red-1", "blue-2"]), "draw")[1].endswith("wins the round.")
