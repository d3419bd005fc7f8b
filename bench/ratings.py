"""Check that ratings find skill and resist farming: `python -m bench.ratings`.

Bots play real rounds at tables of four, and are rated by the rules that rate people.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from random import Random
from statistics import fmean, stdev

import click

from uno.bots.arena import walk_round
from uno.bots.policy import POLICIES, Level
from uno.engine.rules import Mode, rules_for
from uno.engine.state import Over
from uno.matching.rating import Finisher, Meetings, Rating, rate
from uno.table.dealer import SEATS

BOTS = 200
LEVELS = (Level.EASY, Level.NORMAL, Level.HARD)
FARMED_ROUNDS = 200
RING = 12
RULES = rules_for(Mode.NORMAL, ())


@dataclass
class Account:
    name: str
    level: Level = Level.NORMAL
    rating: Rating = field(default_factory=Rating)
    met: dict[str, Meetings] = field(default_factory=dict)


def record(accounts: Sequence[Account], places: Sequence[int]) -> None:
    """No time passes, so no meeting fades."""
    finishers = [
        Finisher(it.name, it.rating, place, met=it.met)
        for it, place in zip(accounts, places, strict=True)
    ]
    outcomes = rate(finishers, now=0)
    for it in accounts:
        it.rating = outcomes[it.name].rating
        it.met |= outcomes[it.name].met


def play(table: Sequence[Account], rng: Random) -> None:
    """The winner is first, and then come the fewest points in hand."""
    policies = [POLICIES[it.level] for it in table]
    (state,) = deque(walk_round(RULES, policies, 0, rng), maxlen=1)
    assert isinstance(state.phase, Over)
    points = [RULES.deck.points([card.face for card in hand]) for hand in state.position.hands]
    points[state.phase.winner] = -1
    record(table, [1 + sum(other < own for other in points) for own in points])


def season(rounds: int, rng: Random) -> list[Account]:
    """Everyone plays `rounds` rounds, at tables that are drawn afresh for each."""
    bots = [Account(f"bot {n}", level) for n, level in zip(range(BOTS), cycle(LEVELS))]
    for _ in range(rounds):
        rng.shuffle(bots)
        for first in range(0, BOTS, SEATS):
            play(bots[first : first + SEATS], rng)
    return bots


def farm(victims: Callable[[int], list[Account]]) -> Rating:
    """Of a new account that wins every round, against whoever `victims` gives for that round."""
    farmer = Account("farmer")
    for number in range(FARMED_ROUNDS):
        table = [farmer, *victims(number)]
        record(table, range(1, len(table) + 1))
    return farmer.rating


def ring() -> list[Account]:
    """One person's accounts, which draw with each other until none is provisional."""
    accounts = [Account(f"ring {n}") for n in range(RING)]
    for number, one in enumerate(accounts):
        for other in accounts[:number]:
            record([one, other], [1, 1])
    return accounts


def rank_among(bots: Sequence[Account], rating: Rating) -> int:
    return 1 + sum(it.rating.shown > rating.shown for it in bots)


@click.command()
@click.option("--rounds", default=100, help="How many each bot plays.")
@click.option("--seed", default=1)
def main(rounds: int, seed: int) -> None:
    bots = season(rounds, Random(seed))
    top_tenth = sorted(bots, key=lambda it: -it.rating.shown)[: BOTS // 10]
    click.echo("| Level | Mean rating | Standard deviation | In the top tenth |\n|---|---|---|---|")
    means = []
    for level in LEVELS:
        shown = [it.rating.shown for it in bots if it.level is level]
        means.append(fmean(shown))
        at_the_top = sum(it.level is level for it in top_tenth)
        click.echo(f"| {level} | {means[-1]:.0f} | {stdev(shown):.0f} | {at_the_top} |")
    click.echo(f"\nThe top tenth begins at {top_tenth[-1].rating.shown}.\n")

    second, established = Account("second"), ring()
    farmed = {
        "Its second account": farm(lambda _: [second]),
        "A fresh account each round": farm(lambda n: [Account(f"fresh {n}")]),
        "Three fresh accounts each round": farm(lambda n: [Account(f"{n} {it}") for it in "abc"]),
    }
    beyond_the_rules = {f"A ring of {RING} accounts": farm(lambda n: [established[n % RING]])}
    click.echo(f"| Beats | Rating | Rank of {BOTS + 1} | On the board |\n|---|---|---|---|")
    for victims, rating in (farmed | beyond_the_rules).items():
        listed = "No" if rating.provisional else "Yes"
        click.echo(f"| {victims} | {rating.shown} | {rank_among(bots, rating)} | {listed} |")

    if not all(weaker < stronger for weaker, stronger in pairwise(means)):
        raise click.ClickException("The levels' mean ratings are out of order.")
    if any(rank_among(bots, it) <= len(top_tenth) for it in farmed.values()):
        raise click.ClickException("Farming reached the top tenth.")


if __name__ == "__main__":
    main()
