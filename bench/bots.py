"""Print how often each bot level beats another, and how long it thinks: `python -m bench.bots`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from statistics import mean, stdev
from time import process_time

import click

from uno.bots.arena import play_rounds, summarise
from uno.bots.policy import POLICIES, Level, Policy
from uno.engine.actions import TurnAction
from uno.engine.rules import HouseRule, Mode, rules_for
from uno.engine.view import View

CONTESTS = ((Level.HARD, Level.RANDOM), (Level.HARD, Level.NORMAL), (Level.NORMAL, Level.EASY))
SEATS = (2, 4)
HEADLINE = (Mode.NORMAL, Level.RANDOM)
"""The contest that other engines can be compared on, which `--headline` plays on many seeds."""
HEADLINE_SEEDS = 40
CLOSEST = (Mode.FLIP, 4, Level.NORMAL)
"""The contest with the narrowest margin, which gets more rounds."""
CLOSEST_FACTOR = 5

PAIR_CONTESTS = (
    (Level.HARD, Level.RANDOM),
    (Level.HARD, Level.NORMAL),
    (Level.HARD, Level.HARD),
    (Level.NORMAL, Level.NORMAL),
)
PAIR_HEADLINE = (Mode.NORMAL, Level.HARD, Level.RANDOM)
PAIR_HEADLINE_FACTOR = 10


@dataclass
class Stopwatch:
    """Adds up the processor time of a policy's decisions."""

    policy: Policy
    seconds: float = 0
    decisions: int = 0

    def choose(self, view: View, rng: Random) -> TurnAction:
        began = process_time()
        action = self.policy.choose(view, rng)
        self.seconds += process_time() - began
        self.decisions += 1
        return action


def ignoring(policy: Policy) -> Policy:
    """The same bot, choosing its cards as if everyone else were a rival."""

    def choose(view: View, rng: Random) -> TurnAction:
        alone = replace(view.rules, partners=False, open_partners=False)
        return policy.choose(view._replace(rules=alone), rng)

    return replace(policy, choose=choose)


def win_share(
    mode: Mode, policies: list[Policy], rounds: int, seed: int, rules: Sequence[HouseRule] = ()
) -> float:
    """The first seat's share of the wins, in the rounds that `uno simulate` plays for this seed."""
    results = play_rounds(rules_for(mode, rules), policies, rounds, Random(seed))
    return summarise(results, len(policies)).wins[0] / rounds


def with_interval(share: float, rounds: int) -> str:
    """A share of the wins, with its 95% interval."""
    return f"{share:.1%} ± {196 * sqrt(share * (1 - share) / rounds):.1f}"


def win_rate(
    mode: Mode, policies: list[Policy], rounds: int, seed: int, rules: Sequence[HouseRule] = ()
) -> str:
    return with_interval(win_share(mode, policies, rounds, seed, rules), rounds)


def print_headline(rounds: int, seed: int) -> None:
    """Pool the seeds after `seed`, and show whether they differ by more than chance explains."""
    mode, rival = HEADLINE
    seeds, total = range(seed + 1, seed + 1 + HEADLINE_SEEDS), rounds * HEADLINE_SEEDS
    click.echo("| Seats | Rounds | Wins | Spread between seeds | By chance | ms a decision |")
    click.echo("|--:|--:|--:|--:|--:|--:|")
    for seats in SEATS:
        watch = Stopwatch(POLICIES[Level.HARD])
        policies = [replace(watch.policy, choose=watch.choose), *[POLICIES[rival]] * (seats - 1)]
        shares = [win_share(mode, policies, rounds, it) for it in seeds]
        pooled = mean(shares)
        by_chance = sqrt(pooled * (1 - pooled) / rounds)
        click.echo(
            f"| {seats} | {total:,} | {with_interval(pooled, total)} | {100 * stdev(shares):.2f} "
            f"| {100 * by_chance:.2f} | {1000 * watch.seconds / watch.decisions:.2f} |"
        )


def row(mode: Mode, seats: int, level: Level, rival: Level, rounds: int, seed: int) -> list[object]:
    watch = Stopwatch(POLICIES[level])
    policies = [replace(watch.policy, choose=watch.choose), *[POLICIES[rival]] * (seats - 1)]
    as_shipped = win_rate(mode, policies, rounds, seed)
    if any(policy.forgets for policy in policies):
        cards_alone = win_rate(mode, [replace(it, forgets=0) for it in policies], rounds, seed)
    else:
        cards_alone = "the same"
    thinking = f"{1000 * watch.seconds / watch.decisions:.2f}"
    return [mode, seats, f"{level} v {rival}", f"{rounds:,}", as_shipped, cards_alone, thinking]


def pair_row(mode: Mode, level: Level, rival: Level, rounds: int, seed: int) -> list[object]:
    """The rivals ignore each other in every column, so that only the first pair's play differs."""
    watch, rivals = Stopwatch(POLICIES[level]), ignoring(POLICIES[rival])
    timed = replace(watch.policy, choose=watch.choose)
    pairs = (
        (ignoring(watch.policy), HouseRule.PARTNERS),
        (timed, HouseRule.PARTNERS),
        (timed, HouseRule.OPEN_PARTNERS),
    )
    rates = [win_rate(mode, [pair, rivals] * 2, rounds, seed, [rule]) for pair, rule in pairs]
    thinking = f"{1000 * watch.seconds / watch.decisions:.2f}"
    return [mode, f"{level} v {rival}", f"{rounds:,}", *rates, thinking]


def print_pairs(modes: list[Mode], rounds: int, seed: int) -> None:
    click.echo("| Mode | Contest | Rounds | Ignoring | Partners | Open partners | ms a decision |")
    click.echo("|---|---|--:|--:|--:|--:|--:|")
    for mode in modes:
        for level, rival in PAIR_CONTESTS:
            factor = PAIR_HEADLINE_FACTOR if (mode, level, rival) == PAIR_HEADLINE else 1
            cells = pair_row(mode, level, rival, rounds * factor, seed)
            click.echo(f"| {' | '.join(map(str, cells))} |")


@click.command()
@click.option("--rounds", default=1000, show_default=True, help="For each figure and seed.")
@click.option("--seed", default=2026, show_default=True)
@click.option("--mode", "modes", multiple=True, type=click.Choice([mode.value for mode in Mode]))
@click.option("--partners", is_flag=True, help="Play pair against pair instead, at four seats.")
@click.option("--headline", is_flag=True, help="Play hard against random in Normal, on many seeds.")
def main(rounds: int, seed: int, modes: tuple[str, ...], partners: bool, headline: bool) -> None:
    """One bot plays a table of its rivals, and the first player rotates."""
    if headline:
        print_headline(rounds, seed)
        return
    if partners:
        print_pairs([*map(Mode, modes or Mode)], rounds, seed)
        return
    click.echo("| Mode | Seats | Contest | Rounds | Wins | If all always call | ms a decision |")
    click.echo("|---|--:|---|--:|--:|--:|--:|")
    for mode in map(Mode, modes or Mode):
        for seats in SEATS:
            for level, rival in CONTESTS:
                if (mode, rival) == HEADLINE:
                    continue
                factor = CLOSEST_FACTOR if (mode, seats, rival) == CLOSEST else 1
                cells = row(mode, seats, level, rival, rounds * factor, seed)
                click.echo(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
