"""Which table someone who taps Play now is given."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

USUAL_SKILL = 25.0
"""The middle of the rating's own scale, for guests and for accounts with no rating."""
NEAR = 4.0
BUSY_TABLES = 3
"""With so many opened near a rating in the time that one takes to gather, the next will fill."""


class Readiness(IntEnum):
    """What a table is doing, the best for a newcomer first."""

    GATHERING = 0
    BREAK = 1
    IN_A_ROUND = 2


class Offer(NamedTuple):
    """A table with room for one more."""

    table_id: str
    readiness: Readiness
    people: int
    skill: float
    """The mean of its people's."""
    waited: float
    """Seconds since it was opened."""


def choose(offers: Sequence[Offer], skill: float, *, busy: bool, patience: float) -> Offer | None:
    """None means a new table.

    A table that is far in skill is passed over only on a `busy` server, and never if it has one
    person who has waited longer than `patience`.
    """

    def is_far(it: Offer) -> bool:
        return abs(it.skill - skill) > NEAR

    def needs_anyone(it: Offer) -> bool:
        return it.readiness is Readiness.GATHERING and it.people == 1 and it.waited > patience

    fitting = [it for it in offers if not (busy and is_far(it)) or needs_anyone(it)]
    return min(
        fitting,
        key=lambda it: (not needs_anyone(it), it.readiness, is_far(it), -it.people, -it.waited),
        default=None,
    )
