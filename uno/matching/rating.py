"""How a round changes the ratings of the accounts that played it.

Each pair of accounts is rated as a game for two, so that each pair can have its own weight.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

# UNO is mostly luck, so a result is taken to be twice as noisy as openskill's default. With a
# `gamma` of 1, doubt shrinks as fast as the evidence allows, and lucky runs move a rating less.
_MODEL = BradleyTerryFull(beta=25 / 3, gamma=lambda *_: 1.0)
_SHOWN_AT_FIRST = 1000
_SHOWN_PER_UNIT = 40

PROVISIONAL_ROUNDS = 10
WELL_KNOWN = 0.5
"""An opponent who weighs less than this brings a provisional rating no nearer to the board."""
WORTH_OF_ONE_OPPONENT = 4
"""However often two accounts meet, it adds up to this many rounds at full weight."""
WORTH_OF_NEWCOMERS = 6
"""The same for all provisional opponents together, since new accounts cost nothing to make."""
NEWCOMERS = "newcomers"
"""Stands for all provisional opponents, where an opponent's id would be."""
HALF_LIFE_SECONDS = 90 * 24 * 60 * 60
"""Meetings fade, or the ratings of a small site's regulars would stop moving for good."""


@dataclass(frozen=True, slots=True)
class Rating:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    rounds: int = 0
    """Only those with an opponent who was not yet well known."""

    @property
    def shown(self) -> int:
        """The skill that they almost surely have, as a whole number."""
        ordinal = _MODEL.rating(self.mu, self.sigma).ordinal()
        return round(_SHOWN_AT_FIRST + _SHOWN_PER_UNIT * ordinal)

    @property
    def rounds_to_go(self) -> int:
        return max(0, PROVISIONAL_ROUNDS - self.rounds)

    @property
    def provisional(self) -> bool:
        return self.rounds_to_go > 0


class Meetings(NamedTuple):
    """With one opponent: the sum of their weights, as it stood at the last of them."""

    times: float
    at: float


@dataclass(frozen=True, slots=True)
class Finisher:
    player: str
    rating: Rating
    place: int
    left: bool = False
    met: Mapping[str, Meetings] = field(default_factory=dict)
    """By opponent."""


class Rerating(NamedTuple):
    rating: Rating
    weight: float
    """From 0 to 1, the mean over their opponents."""
    met: dict[str, Meetings]
    """Only those that this round has added to."""


def rate(finishers: Sequence[Finisher], now: float) -> dict[str, Rerating]:
    """By player. Empty with fewer than two."""
    if len(finishers) < 2:
        return {}
    return {
        me.player: _outcome(me, [it for it in finishers if it is not me], now) for me in finishers
    }


def _outcome(me: Finisher, opponents: Sequence[Finisher], now: float) -> Rerating:
    mu, sigma = me.rating.mu, me.rating.sigma
    newcomers = _faded(me.met.get(NEWCOMERS), now)
    newcomer_weight = 1 - newcomers / WORTH_OF_NEWCOMERS
    weights, met, someone_new = [], {}, False
    for other in opponents:
        times = _faded(me.met.get(other.player), now)
        weight = 1 - times / WORTH_OF_ONE_OPPONENT
        met[other.player] = Meetings(times + weight, now)
        someone_new |= weight >= WELL_KNOWN
        if other.rating.provisional:
            weight = min(weight, newcomer_weight)
            newcomers += weight
            met[NEWCOMERS] = Meetings(newcomers, now)
        # openskill's own weights share a result out within a team, so the change is scaled here.
        in_full = _after_a_game(me, other)
        mu += weight * (in_full.mu - me.rating.mu)
        sigma *= (in_full.sigma / me.rating.sigma) ** weight
        weights.append(weight)
    return Rerating(Rating(mu, sigma, me.rating.rounds + someone_new), fmean(weights), met)


def _after_a_game(me: Finisher, other: Finisher) -> Rating:
    """Someone who left loses even to another who left, so that leaving never gains anything."""
    teams = [[_MODEL.rating(it.rating.mu, it.rating.sigma)] for it in (me, other)]
    ranks: list[float] = [me.place, other.place]
    if me.left or other.left:
        ranks = [2, 1] if me.left else [1, 2]
    (mine,), _ = _MODEL.rate(teams, ranks)
    return Rating(mine.mu, mine.sigma)


def _faded(meetings: Meetings | None, now: float) -> float:
    if meetings is None:
        return 0
    return meetings.times * float(0.5 ** (max(0, now - meetings.at) / HALF_LIFE_SECONDS))
