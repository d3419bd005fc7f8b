"""How one person did in the daily deal, and how that compares with everyone else."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from uno.engine.position import Standing
from uno.table.model import Result, Table

SEAT = 0
"""The person's. They move first."""
_PER_PLACE = 100_000
_LEFT = 99 * _PER_PLACE


@dataclass(frozen=True, slots=True)
class Score:
    place: int
    turns: int
    """Their own."""
    points: int
    """What a winner scored, or what anyone else was left holding."""
    standing: Standing = Standing.PLAYING

    @property
    def won(self) -> bool:
        return self.place == 1

    @property
    def left(self) -> bool:
        return self.standing is Standing.LEFT

    @property
    def sort_key(self) -> int:
        """Lower is better: the place, then a winner's turns or a loser's points. Leaving is last.

        It is stored, so that the database can count the results on either side of one.
        """
        if self.left:
            return _LEFT
        within_place = self.turns if self.won else self.points
        return self.place * _PER_PLACE + min(within_place, _PER_PLACE - 1)


class ScoreBand(NamedTuple):
    """Results that share a bar of the chart."""

    place: int | None
    """None for those who left."""
    made_par: bool = False


@dataclass(frozen=True, slots=True)
class AgainstTheDay:
    """One result among all of its day's."""

    better: int
    """How many others did better."""
    level: int
    worse: int
    groups: dict[ScoreBand, int]
    """How many results are in each, the best first."""
    own: ScoreBand

    @property
    def others(self) -> int:
        return self.better + self.level + self.worse

    @property
    def share_beaten(self) -> float:
        """Kept off 0% and 100% unless it is exactly that, since it is shown in whole percents."""
        if self.worse in (0, self.others):
            return float(self.worse > 0)
        return min(max(self.worse / self.others, 0.01), 0.99)


def score_of(table: Table, result: Result) -> Score | None:
    """None if the table was closed while the person still held cards."""
    assert table.round is not None
    placing = result.placings[SEAT]
    if result.winner is None and placing.standing is Standing.PLAYING:
        return None
    won = result.winner == SEAT
    # The table counts a turn when the next one begins, so it leaves out the one that won.
    turns = table.turns_had[SEAT] + (won and table.round.position.turn == SEAT)
    return Score(placing.place, turns, result.points if won else placing.in_hand, placing.standing)


def compare(own: Score, par: Score, counts: Mapping[int, int], seats: int) -> AgainstTheDay:
    """`counts` says how many results have each `sort_key`, this one included."""

    def group_of(key: int) -> ScoreBand:
        return ScoreBand(None if key == _LEFT else key // _PER_PLACE, key <= par.sort_key)

    places = [ScoreBand(place) for place in range(1, seats + 1)]
    groups = dict.fromkeys([ScoreBand(1, made_par=True), *places, ScoreBand(None)], 0)
    for key, count in counts.items():
        groups[group_of(key)] += count
    return AgainstTheDay(
        better=sum(count for key, count in counts.items() if key < own.sort_key),
        level=counts.get(own.sort_key, 1) - 1,
        worse=sum(count for key, count in counts.items() if key > own.sort_key),
        groups=groups,
        own=group_of(own.sort_key),
    )
