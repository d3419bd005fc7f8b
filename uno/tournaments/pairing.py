"""Split a heat's players into tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations

SMALLEST_TABLE = 3
_BEST_TABLE = 4

Meetings = Counter[tuple[int, int]]


def table_sizes(players: int) -> list[int]:
    """As near to four as can be. For three players or more, that is from three to five."""
    tables = (players + _BEST_TABLE // 2) // _BEST_TABLE
    size, larger = divmod(players, tables)
    return [size] * (tables - larger) + [size + 1] * larger


def meetings(tables: Iterable[Sequence[int]]) -> Meetings:
    """How often each pair has shared one of these tables, under both orders of the pair."""
    return Counter(pair for table in tables for pair in permutations(table, 2))


def split(order: Sequence[int], met: Meetings) -> list[list[int]]:
    """Neighbours in `order` sit together, but for swaps that save a repeat meeting.

    Each swap is with the nearest player who will do, and they go on until none would help.
    """
    table_at = [table for table, size in enumerate(table_sizes(len(order))) for _ in range(size)]
    table_of = dict(zip(order, table_at, strict=True))
    tables: list[list[int]] = [[] for _ in range(table_at[-1] + 1)]
    for player, table in table_of.items():
        tables[table].append(player)

    def repeats(player: int, instead_of: int) -> int:
        return sum(met[player, it] for it in tables[table_of[instead_of]] if it != instead_of)

    def helps(one: int, other: int) -> bool:
        now = repeats(one, one) + repeats(other, other)
        return table_of[one] != table_of[other] and repeats(one, other) + repeats(other, one) < now

    rank, swapped = {player: place for place, player in enumerate(order)}, True
    while swapped:
        swapped = False
        # From the bottom, so that of two who have met it is the lower who moves.
        for one in reversed(order):
            if not repeats(one, one):
                continue
            nearest = sorted(order, key=lambda it: abs(rank[it] - rank[one]))
            if (other := next((it for it in nearest if helps(one, it)), None)) is not None:
                mine, theirs = tables[table_of[one]], tables[table_of[other]]
                mine[mine.index(one)], theirs[theirs.index(other)] = other, one
                table_of[one], table_of[other] = table_of[other], table_of[one]
                swapped = True
    return tables
