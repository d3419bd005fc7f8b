"""What each place at a table is worth."""

from collections.abc import Sequence

FOR_A_WIN = 24
"""The smallest number for which every place and every tie at 3, 4 or 5 seats is a whole number."""


def points_for(places: Sequence[int]) -> list[int]:
    """Even steps from a win down to nothing, so a seat at any table is worth 12 on average.

    Those who tie share the points of the places that they fill.
    """
    most = 2 * (len(places) - 1)
    return [FOR_A_WIN * _half_wins(place, places) // most for place in places]


def _half_wins(place: int, places: Sequence[int]) -> int:
    """Two for each opponent beaten, and one for each who tied."""
    return 2 * sum(it > place for it in places) + places.count(place) - 1
