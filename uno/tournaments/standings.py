"""Who is ahead in a tournament, and by which tie-break."""

from collections import Counter
from typing import NamedTuple

from uno.tournaments.model import Entry, Part, Tournament
from uno.tournaments.points import points_for


class Rank(NamedTuple):
    entry: Entry
    points: int
    wins: int
    opposition: int
    """What each heat's opponents earned in other heats, on average, added up over the heats.

    The heat that they shared is left out, since its points would favour one size of table.
    """
    in_hand: int
    """The value of the cards that they were left with, over all the heats."""
    by_heat: tuple[int | None, ...]
    """Points, or None for a heat in which they have no result."""
    final_place: int | None

    @property
    def has_played(self) -> bool:
        return self.final_place is not None or any(it is not None for it in self.by_heat)


def standings(tournament: Tournament) -> list[Rank]:
    """Best first. A final gives no points, but its players then come first in its order.

    Left out are those who were removed, and those who left without playing.
    """
    heats = [it for it in tournament.heats if not it.final]
    bouts = [(heat, it) for heat, all_of in enumerate(heats) for it in all_of.bouts if it.finishes]
    earned: dict[tuple[int, int], int] = {}
    points, wins, in_hand = Counter[int](), Counter[int](), Counter[int]()
    for heat, bout in bouts:
        worth = points_for([it.place for it in bout.finishes])
        for number, finish, gain in zip(bout.entries, bout.finishes, worth, strict=True):
            earned[number, heat] = gain
            points[number] += gain
            wins[number] += finish.won
            in_hand[number] += finish.in_hand
    opposition = dict.fromkeys((it.number for it in tournament.entries), 0.0)
    for heat, bout in bouts:
        elsewhere = {it: points[it] - earned[it, heat] for it in bout.entries}
        for number, own in elsewhere.items():
            opposition[number] += (sum(elsewhere.values()) - own) / (len(elsewhere) - 1)
    final = {
        number: finish
        for heat in tournament.heats[len(heats) :]
        for number, finish in zip(heat.bouts[0].entries, heat.bouts[0].finishes, strict=False)
    }
    ranks = [
        Rank(
            it,
            points[it.number],
            wins[it.number] + (it.number in final and final[it.number].won),
            round(opposition[it.number]),
            in_hand[it.number],
            tuple(earned.get((it.number, heat)) for heat in range(len(heats))),
            final[it.number].place if it.number in final else None,
        )
        for it in tournament.entries
        if it.part is not Part.REMOVED
    ]
    listed = [it for it in ranks if it.entry.part is Part.IN or it.has_played]
    return sorted(listed, key=_order) if tournament.heats else listed


def champion(tournament: Tournament, ranks: list[Rank]) -> Entry | None:
    """The final's winner, or the only player left. Nobody, if the organiser ended it early."""
    if tournament.over and ranks and ranks[0].final_place is not None:
        return ranks[0].entry
    return None


def _order(it: Rank) -> tuple[int, ...]:
    in_the_final = it.final_place is None, it.final_place or 0
    return *in_the_final, -it.points, -it.wins, -it.opposition, it.in_hand, it.entry.lot
