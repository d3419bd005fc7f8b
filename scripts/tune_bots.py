"""Tune the hard bot's weights by self-play: `python -m scripts.tune_bots --help`.

The method is natural policy gradient. The learner picks moves at random, favouring high scores.
After each batch of rounds, how well each decision turned out is regressed on how the chosen move's
features differed from the usual choice, and the coefficients are added to the weights.
"""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import exp
from pathlib import Path
from random import Random

import click
import numpy as np

from scripts.bot_critic import Array, Critic, observe, observe_team
from uno.bots import chance, hard, normal
from uno.bots.features import Features, Reading
from uno.bots.partner import partner_in_play
from uno.engine.actions import TurnAction
from uno.engine.deal import deal
from uno.engine.decks import CLASSIC
from uno.engine.legal import legal_actions
from uno.engine.play import apply, leave
from uno.engine.rules import OFFERED_IN, HouseRule, Mode, Rules, rules_for
from uno.engine.state import Over, Round
from uno.engine.teams import PARTNER_RULES, team_of
from uno.engine.view import View, view

WEIGHTS_FILE = Path(hard.__file__).with_name("weights.json")
TEAM_WEIGHTS_FILE = WEIGHTS_FILE.with_name("team_weights.json")
BATCH = 300
RIDGE = 0.004
"""Holds back the weights of features that a batch saw too seldom to judge."""
TABLE_SIZES = (3, 4, 4, 5)
RIVALS = (None, None, normal.choose, chance.choose)
"""None is the learner itself. The others keep it from learning only to beat its own habits."""
TEAM_TABLE_SIZES = (4,) * 11 + (6,)
TEAM_RIVALS = (None, normal.choose, chance.choose, chance.choose)
LEAVER_SHARE = 0.06
"""Of the rounds with partners, those that a rival leaves, which makes neighbours of partners."""
HOUSE_RULE_SHARE = 0.12
HOUSE_RULES = (HouseRule.STACKING, HouseRule.DRAW_UNTIL_FIT, HouseRule.SEVEN_ZERO)

START = {
    **dict.fromkeys(("draw", "pass"), -4.0),
    **dict.fromkeys(("wild", "wild-draw2", "wild-draw4", "wild-draw-color"), -2.0),
    **dict.fromkeys(("wild-draw6", "wild-draw10", "wild-reverse-draw4"), -1.5),
    **dict.fromkeys(("follows", "follows_share", "can_play*late", "has_wild*late"), 1.0),
    **dict.fromkeys(("rival_blocked", "flip_blocks", "shield", "stack_covered"), 0.5),
    **dict.fromkeys(("rival_blocked*threat", "flip_blocks*threat", "ready", "again_plain"), 2.0),
    **dict.fromkeys(("swap", "rotate", "flip", "stack_lands", "has_trade*gap"), 1.0),
    **dict.fromkeys(("grows", "near_knockout", "risks_knockout", "take"), -1.0),
    **dict.fromkeys(("grows_by_ratio", "gives_turn*threat"), -3.0),
    "dig": -5.0,
    "knocks_out": 3.0,
    "runs_out": 8.0,
    "knocked_out": -20.0,
    # Tuning plays without `challenge` and `no_action_finish`, so these two stay as they are.
    "bluffs": -4.0,
    "no_finish": -20.0,
}
"""Weights chosen by eye, so that the first rounds are already sensible ones."""

TEAM_START = {
    **dict.fromkeys(("partner_plays", "partner_share", "partner_named", "comes_back"), 1.5),
    **dict.fromkeys(("partner_plays*close", "partner_plays*out", "partner_named*close"), 3.0),
    **dict.fromkeys(("next_plays", "later_plays*close", "later_plays*out"), -1.0),
    **dict.fromkeys(("next_plays*close", "next_plays*out", "next_named*close"), -2.5),
    **dict.fromkeys(("hits_partner", "hits_partner*close", "knocks_out_partner"), -12.0),
    **dict.fromkeys(("skips_partner", "skips_partner*close", "trade_partner_grows"), -6.0),
    **dict.fromkeys(("stack_on_partner", "stack_on_partner*close", "trade_leader_closer"), -2.0),
    **dict.fromkeys(("flip_partner_fits*close", "flip_partner_wild*close"), 3.0),
    **dict.fromkeys(("trade_partner_closer", "swaps_partner*gift"), 3.0),
}
"""Chosen by eye too. The other features start from the deck's weights for a table."""
SOLO_ONLY = ("rival_", "gives_turn", "leader_holds", "previous_holds", "follows*stays")
"""How the names begin of the features that a team's own replace."""
ANY_DECK = re.compile(r"^(partner|next|later|comes)_|\*carry$")
"""The team features that mean the same with any deck, and so start from Normal's weights."""
SOFTENED = 0.6
"""Tuned weights are scaled by this to start another set, so that it tries other moves again."""


@dataclass
class Trail:
    """One learning team's decisions in one round. Without partners each seat is a team."""

    seen: list[Array] = field(default_factory=list)
    departures: list[Features] = field(default_factory=list)
    won: bool = False


def explore(reading: Reading, weights: hard.Weights, rng: Random) -> tuple[TurnAction, Features]:
    """Sample a move, and say how its features depart from those of the average choice."""
    moves = hard.moves(reading.view)
    described = [reading.describe(move) for move in moves]
    scores = [hard.score(features, weights) for features in described]
    best = max(scores)
    odds = [exp(score - best) for score in scores]
    (picked,) = rng.choices(range(len(moves)), odds)
    departure, total = defaultdict(float, described[picked]), sum(odds)
    for features, odd in zip(described, odds, strict=True):
        if (share := odd / total) > 1e-4:
            for name, value in features.items():
                departure[name] -= share * value
    return moves[picked], departure


def play(rules: Rules, seats: int, weights: hard.Weights, rng: Random) -> dict[int, Trail]:
    """By team, of which each is one kind of player. The first team always learns.

    Nobody calls or catches, so the weights owe nothing to missed calls.
    """
    kinds, count = (TEAM_RIVALS, seats // 2) if rules.partners else (RIVALS, seats)
    teams = [None, *rng.choices(kinds, k=count - 1)]
    trails = {team: Trail() for team, player in enumerate(teams) if player is None}
    weak = teams.count(chance.choose) / (count - 1)
    observer = observe_team if rules.partners else observe

    def decide(state: Round, seat: int) -> TurnAction:
        options = [it for it in legal_actions(state, seat) if isinstance(it, TurnAction)]
        if len(options) == 1:
            return options[0]
        seen, team = view(state, seat), team_of(rules, seats, seat)
        if player := teams[team]:
            return player(seen, rng)
        if needs_other_weights(state, seen):
            return hard.choose(seen, rng)
        if (action := hard.obvious(seen, rng)) is not None:
            return action
        action, departure = explore(hard.read(seen), weights, rng)
        trails[team].seen.append(observer(state, weak))
        trails[team].departures.append(departure)
        return action

    def needs_other_weights(state: Round, seen: View) -> bool:
        """A knockout has taken the partner, or has left a table with only two players."""
        if rules.partners:
            return partner_in_play(seen) is None
        playing = len(state.position.playing)
        return hard.setting(rules.deck, playing) != hard.setting(rules.deck, seats)

    state, _ = deal(rules, seats, rng.randrange(seats), rng)
    if rules.partners and rng.random() < LEAVER_SHARE:
        state, _ = leave(state, rng.choice(state.rivals_of(0)), rng)
    while not isinstance(state.phase, Over):
        seat = state.position.turn
        state, _ = apply(state, seat, decide(state, seat), rng)
    if (winners := team_of(rules, seats, state.phase.winner)) in trails:
        trails[winners].won = True
    return trails


def direction(trails: list[Trail], critic: Critic) -> Features:
    """For each feature, how much a unit more of it adds to the chance of winning."""
    trails = [trail for trail in trails if trail.seen]
    seen = np.array([row for trail in trails for row in trail.seen])
    ends = np.cumsum([len(trail.seen) for trail in trails]) - 1
    last, won = np.zeros(len(seen), dtype=bool), np.zeros(len(seen))
    last[ends], won[ends] = True, [trail.won for trail in trails]
    advantages = critic.advantages(seen, last, won)

    departures = [departure for trail in trails for departure in trail.departures]
    names = sorted(set().union(*departures))
    rows = np.array([[departure.get(name, 0) for name in names] for departure in departures])
    spread = rows.T @ rows + RIDGE * len(rows) * np.eye(len(names))
    return dict(zip(names, np.linalg.solve(spread, rows.T @ advantages).tolist(), strict=True))


def some_rules(mode: Mode, rng: Random, always: Sequence[HouseRule] = ()) -> Rules:
    offered = [rule for rule in HOUSE_RULES if mode in OFFERED_IN[rule]]
    if offered and rng.random() < HOUSE_RULE_SHARE:
        return rules_for(mode, [*always, rng.choice(offered)])
    return rules_for(mode, always)


def fresh_start(rules: Rules) -> hard.Weights:
    """Partners build on the set for a table, and open partners on the set for closed ones."""
    if not rules.partners:
        return START
    if rules.open_partners:
        return hard.TEAM_WEIGHTS[hard.team_setting(replace(rules, open_partners=False))]
    table = hard.WEIGHTS[hard.setting(rules.deck, 4)]
    untuned = {name: START[name] for name in ("bluffs", "no_finish")}
    softened = {name: SOFTENED * it for name, it in table.items() if not name.startswith(SOLO_ONLY)}
    start = softened | untuned | TEAM_START
    if rules.deck is not CLASSIC:
        taught = hard.TEAM_WEIGHTS[hard.team_setting(replace(rules, deck=CLASSIC))]
        start |= {name: SOFTENED * it for name, it in taught.items() if ANY_DECK.search(name)}
    return start


def save(sets: dict[str, hard.Weights], setting: str, weights: hard.Weights, path: Path) -> None:
    rounded = {name: round(weight, 2) for name, weight in weights.items()}
    everything = {**sets, setting: {name: it for name, it in rounded.items() if it}}
    path.write_text(json.dumps(everything, indent=1, sort_keys=True) + "\n")


@click.command()
@click.argument("mode", type=click.Choice([mode.value for mode in Mode]))
@click.argument("size", type=click.Choice(["duel", "table", *(it.value for it in PARTNER_RULES)]))
@click.option("--rounds", default=9000, show_default=True)
@click.option("--step", default=25.0, show_default=True, help="How far each batch moves.")
@click.option("--seed", default=1, show_default=True)
@click.option("--fresh", is_flag=True, help="Start again, not from the weights in use.")
@click.option("--out", type=Path, help="Write here instead of in place.")
def main(
    mode: str, size: str, rounds: int, step: float, seed: int, fresh: bool, out: Path | None
) -> None:
    """Tune one of a mode's sets of weights: for two players (duel), more (table) or partners."""
    always = [rule for rule in PARTNER_RULES if rule == size]
    rules = rules_for(Mode(mode), always)
    if rules.partners:
        sizes, setting = TEAM_TABLE_SIZES, hard.team_setting(rules)
        sets, path = hard.TEAM_WEIGHTS, out or TEAM_WEIGHTS_FILE
    else:
        sizes = (2,) if size == "duel" else TABLE_SIZES
        setting = hard.setting(rules.deck, sizes[0])
        sets, path = hard.WEIGHTS, out or WEIGHTS_FILE
    weights = dict(fresh_start(rules) if fresh else sets[setting])
    # A text seed, so that no benchmark's whole-number seed deals these same rounds.
    rng, critic = Random(f"tuning {setting} {seed}"), Critic()
    for done in range(0, rounds, BATCH):
        batch = [
            play(some_rules(Mode(mode), rng, always), rng.choice(sizes), weights, rng)
            for _ in range(min(BATCH, rounds - done))
        ]
        trails = [trail for played in batch for trail in played.values()]
        for name, gain in direction(trails, critic).items():
            weights[name] = weights.get(name, 0) + step * gain
        save(sets, setting, weights, path)
        won = sum(played[0].won for played in batch) / len(batch)
        click.echo(f"{setting}: {done + len(batch)} rounds, won {won:.0%} of the last batch")


if __name__ == "__main__":
    main()
