"""Print how well the win-chance model foretells unseen rounds: `python -m bench.win_chances`."""

from collections.abc import Callable, Iterable, Sequence
from math import log
from time import process_time
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from scripts.fit_win_chances import Sample, sample
from uno.bots.win_chances import describe_sizes, estimate, networks, win_chances
from uno.engine.rules import Mode
from uno.engine.teams import team_of

Array = NDArray[np.float64]

TENTHS = 10


class Tally(NamedTuple):
    """One round's sums. A forecast is one team's chance in one position, while it is still in."""

    seats: int
    partners: bool
    positions: int
    forecasts: Array
    """How many fell in each tenth."""
    chances: Array
    wins: Array
    loss: float
    """Minus the logarithm of the chance that the winner was given."""
    baseline_loss: float
    seconds: float


TABLES: dict[str, Callable[[Tally], bool]] = {
    "all": lambda it: True,
    "2 seats": lambda it: it.seats == 2,
    "4 seats": lambda it: it.seats == 4 and not it.partners,
    "10 seats": lambda it: it.seats == 10 and not it.partners,
    "partners": lambda it: it.partners,
}


def tally(played: Sample) -> Tally:
    rules, seats, moments, winner = played
    baseline = networks("baseline")[rules.deck.name]
    forecasts, chances, wins = np.zeros((3, TENTHS))
    loss = baseline_loss = seconds = 0.0
    for at, pending in moments:
        began = process_time()
        given = win_chances(rules, at, pending)
        seconds += process_time() - began
        # A team's number is one of its seats.
        loss -= log(given[winner])
        baseline_loss -= log(estimate(baseline, describe_sizes(rules, at), rules, at)[winner])
        for team in {team_of(rules, seats, seat) for seat in at.playing}:
            tenth = min(int(given[team] * TENTHS), TENTHS - 1)
            forecasts[tenth] += 1
            chances[tenth] += given[team]
            wins[tenth] += team == winner
    sums = forecasts, chances, wins, loss, baseline_loss, seconds
    return Tally(seats, rules.partners, len(moments), *sums)


def ratio(amounts: Iterable[float], counts: Iterable[float]) -> tuple[float, float]:
    """A mean and its 95% margin, from each round's sums.

    A round's positions share one result, so it is rounds that count as independent.
    """
    amount, count = np.array([*amounts]), np.array([*counts])
    mean = amount.sum() / count.sum()
    return mean, 1.96 * float(np.linalg.norm(amount - mean * count)) / count.sum()


def gaps(tallies: Sequence[Tally]) -> dict[int, tuple[float, float]]:
    """For each tenth that has forecasts: the share that won less the mean chance, and a margin."""
    return {
        tenth: ratio(
            (100 * (it.wins[tenth] - it.chances[tenth]) for it in tallies),
            (it.forecasts[tenth] for it in tallies),
        )
        for tenth in range(TENTHS)
        if any(it.forecasts[tenth] for it in tallies)
    }


def summary(tallies: Sequence[Tally]) -> list[str]:
    positions = [it.positions for it in tallies]
    tenth, (gap, margin) = max(gaps(tallies).items(), key=lambda it: abs(it[1][0]))
    gain = ratio((it.baseline_loss - it.loss for it in tallies), positions)
    return [
        f"{len(tallies):,}",
        f"{gap:+.1f} ± {margin:.1f} at {span(tenth)}",
        f"{sum(it.loss for it in tallies) / sum(positions):.3f}",
        f"{sum(it.baseline_loss for it in tallies) / sum(positions):.3f}",
        "{:.3f} ± {:.3f}".format(*gain),
        f"{1000 * sum(it.seconds for it in tallies) / sum(positions):.2f}",
    ]


def span(tenth: int) -> str:
    return f"{10 * tenth}-{10 * tenth + 10}%"


def print_row(*cells: str) -> None:
    click.echo(f"| {' | '.join(cells)} |")


@click.command()
@click.option("--rounds", default=5000, show_default=True, help="For each mode.")
@click.option("--seed", default=2026, show_default=True)
@click.option("--mode", "modes", multiple=True, type=click.Choice([mode.value for mode in Mode]))
def main(rounds: int, seed: int, modes: tuple[str, ...]) -> None:
    """Play the mix of tables that fitting plays, on seeds that it cannot use."""
    losses = "Loss", "Sizes alone", "Gain"
    print_row("Mode", "Tables", "Rounds", "Widest gap", *losses, "ms a position")
    click.echo("|---|---|--:|--:|--:|--:|--:|--:|")
    by_mode = {}
    for mode in map(Mode, modes or Mode):
        tallies = [tally(sample(mode, f"measuring {seed} {number}")) for number in range(rounds)]
        by_mode[mode] = gaps(tallies)
        for name, belongs in TABLES.items():
            chosen = [it for it in tallies if belongs(it)]
            if any(it.positions for it in chosen):
                print_row(mode, name, *summary(chosen))
    click.echo()
    print_row("Chance given", *by_mode)
    click.echo("|---|" + "--:|" * len(by_mode))
    for tenth in range(TENTHS):
        found = [it.get(tenth) for it in by_mode.values()]
        print_row(span(tenth), *["{:+.1f} ± {:.1f}".format(*it) if it else "none" for it in found])


if __name__ == "__main__":
    main()
