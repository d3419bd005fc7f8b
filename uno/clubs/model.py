"""A club, its members, and its limits."""

from enum import StrEnum
from typing import NamedTuple

from uno.table.model import Options, Parent, Placing, Result, Table

MOST_MEMBERS = 500
MOST_FOUNDED = 10
"""By one account."""
MOST_ROUNDS = 50_000
EVENING_GAP_SECONDS = 6 * 60 * 60
"""A round that ends this long after the last starts a new evening, whatever the time zone."""
FEWEST_TO_COUNT = 2
"""Members in a round. Otherwise one could climb the standings alone, against bots."""


class Club(NamedTuple):
    id: str
    address: str
    founder: str
    """An account, or a guest who inherited the club and can manage it once they have one."""
    password_hash: str | None
    options: Options
    """For its table. The title is the club's."""
    season: int = 1
    evening: int = 0
    rounds: int = 0
    last_round_at: float | None = None
    table_id: str | None = None
    """Of its latest table, which may have closed."""

    @property
    def title(self) -> str:
        return self.options.title

    @property
    def path(self) -> str:
        return f"/c/{self.address}"

    @property
    def as_parent(self) -> Parent:
        return Parent(self.path, club=self.id)

    def with_a_round(self, now: float) -> "Club":
        same = self.last_round_at is not None and now - self.last_round_at < EVENING_GAP_SECONDS
        evening = self.evening + (not same)
        return self._replace(rounds=self.rounds + 1, evening=evening, last_round_at=now)


class Belonging(StrEnum):
    IN = "in"
    LEFT = "left"
    REMOVED = "removed"


class Clubmate(NamedTuple):
    """A member of a club. Several players are one, once the founder has joined their names."""

    id: str
    """Shown in forms as `target`."""
    name: str
    avatar: str
    account: bool
    belonging: Belonging = Belonging.IN


def is_left_over(table: Table, player: str, now: float) -> bool:
    """From an earlier evening, and holding no round of this player's, so a fresh one is better."""
    if table.is_playing(player):
        return False
    last_seen = max((it.absent_since or now for it in table.people), default=table.updated_at)
    return table.asleep and now - last_seen >= EVENING_GAP_SECONDS


def took_part(table: Table, result: Result) -> list[Placing]:
    """Not those who had gone home, and whose seat only a stand-in played. A heat counts for all."""

    def was_there(seat: int) -> bool:
        member = table.at_seat(seat)
        return bool(table.schedule or table.acted_at[seat] or not (member and member.away))

    return [it for seat, it in enumerate(result.placings) if was_there(seat)]
