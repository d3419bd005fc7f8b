"""How many people at a table are playing, and how many are waiting for strangers to play with."""

from typing import NamedTuple

from uno.table.model import Table


class Headcount(NamedTuple):
    playing: int = 0
    looking: int = 0


def headcount(table: Table) -> Headcount:
    """Nobody who is away or only watching counts. A Play now table's short break is still play."""
    if not (table.running or table.dealer):
        return Headcount()
    here = [it for it in table.people if not it.away]
    playing = sum(table.seat_of(it.id) is not None for it in here)
    return Headcount(playing, len(here) - playing if table.dealer else 0)
