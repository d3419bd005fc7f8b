"""A club's figures for one period, and the race that led to them."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

from uno.clubs.model import Clubmate

RACE_STEPS = 40
_RACERS = 6


class Period(StrEnum):
    EVENING = "evening"
    SEASON = "season"
    ALL = "all"


class Total(NamedTuple):
    who: Clubmate
    rounds: int = 0
    wins: int = 0
    points: int = 0


class Rivalry(NamedTuple):
    """Of the rounds that two members shared, how often the first finished ahead, and behind."""

    rival: Clubmate
    ahead: int
    behind: int


def ranked(totals: Iterable[Total]) -> list[tuple[int, Total]]:
    """By points and then wins. Equals share a rank, but those who have yet to play come last."""

    def order(it: Total) -> tuple[int, int, bool]:
        return -it.points, -it.wins, not it.rounds

    ranks: list[tuple[int, Total]] = []
    for place, it in enumerate(sorted(totals, key=order), start=1):
        tied = ranks and order(ranks[-1][1]) == order(it)
        ranks.append((ranks[-1][0] if tied else place, it))
    return ranks


def racers(best_first: Sequence[Total], reader: str | None) -> list[Clubmate]:
    """The leaders, with the reader in place of the last if they are further back."""
    played = [it.who for it in best_first if it.rounds]
    own = [it for it in played[_RACERS:] if it.id == reader]
    return played[: _RACERS - len(own)] + own


def scale_for(most: int) -> int:
    """The top of the race's graph: a round number, and one whose half is too."""
    step: int = 2 * 10 ** max(0, len(str(most)) - 2)
    return max(step, -(-most // step) * step)


def race(
    runners: Sequence[Clubmate], gains: dict[tuple[str, int], int], steps: int
) -> list[tuple[Clubmate, list[int]]]:
    """Each runner's points so far, from 0. `gains` is by member and by step."""
    return [
        (it, [*accumulate((gains.get((it.id, step), 0) for step in range(steps)), initial=0)])
        for it in runners
    ]
