"""Lay out the graph of a round's chances: its lines, the faces on them, and the turning points.

Places are percentages of the plot, from its top left, so the graph stretches to any width while
its text and faces keep their size. What must not overlap is spaced for the smallest plot.
"""

from collections.abc import Sequence
from typing import NamedTuple

from uno.review.model import CERTAIN, Course

_SMALLEST_WIDTH, _SMALLEST_HEIGHT = 228, 220
"""In pixels, on a screen 320 wide. See review.css."""
FACE = 24
"""Its width and height, in pixels."""
_BADGE = 29
"""The room for a turning point's number, in pixels."""
_PLACES_TRIED = 60
"""For a face, along its line."""


class Spot(NamedTuple):
    x: float
    y: float


class Line(NamedTuple):
    points: str
    """As a polyline takes them."""
    end: Spot
    face: Spot | None
    """None if there is no room for it."""


class Marker(NamedTuple):
    spot: Spot
    shift: int
    """Its number stands above the plot, so many pixels to the right if another is in the way."""


class ChanceGraph(NamedTuple):
    lines: list[Line]
    """By team."""
    markers: list[Marker]


def lay_out(course: Course, ends: Sequence[int], first: int, faces_each: int) -> ChanceGraph:
    """`ends` is the last step of each team's line.

    The team `first` has its turning points marked, and first pick of a place for its faces.
    """
    last = course.steps[-1] or 1

    def spot(step: int, chance: int) -> Spot:
        return Spot(round(100 * step / last, 2), round(100 - 100 * chance / CERTAIN, 1))

    paths = [
        [
            spot(step, now[team])
            for step, now in zip(course.steps, course.chances, strict=True)
            if step <= end
        ]
        for team, end in enumerate(ends)
    ]
    dots = [spot(it.step, it.after[first]) for it in course.turning_points[first]]
    exits = [path[-1] for path in paths if path[-1].y == 100]
    faces = _place_faces(paths, dots + exits, first, FACE * faces_each)
    lines = [
        Line(" ".join(f"{x:g},{y:g}" for x, y in path), path[-1], faces.get(team))
        for team, path in enumerate(paths)
    ]
    shifts = _shifts([round(it.x * _SMALLEST_WIDTH / 100) for it in dots])
    return ChanceGraph(lines, list(map(Marker, dots, shifts)))


def _place_faces(
    paths: list[list[Spot]], dots: list[Spot], first: int, width: int
) -> dict[int, Spot]:
    """Put each face on its own line, where that line stands clearest of the others."""
    wide, high = 100 * (width + 2) / _SMALLEST_WIDTH, 100 * (FACE + 2) / _SMALLEST_HEIGHT
    placed: dict[int, Spot] = {}

    def clearance(team: int, index: int) -> float:
        own = paths[team][index].y
        others = [it[index].y for n, it in enumerate(paths) if n != team and index < len(it)]
        # The plot's edges count as lines. Of two places that are as clear, take the higher.
        return min([abs(own - it) for it in (*others, 0, 100)] + [2 * high]) - own / 10

    def is_free(at: Spot) -> bool:
        inside = wide / 2 <= at.x <= 100 - wide / 2
        on_face = any(abs(at.x - x) < wide and abs(at.y - y) < high for x, y in placed.values())
        on_dot = any(abs(at.x - x) < wide * 0.7 and abs(at.y - y) < high * 0.7 for x, y in dots)
        return inside and not on_face and not on_dot

    # A short line has the fewest places to choose from.
    for team in sorted(range(len(paths)), key=lambda it: (it != first, len(paths[it]))):
        path = paths[team]
        tried = range(0, len(path), len(path) // _PLACES_TRIED + 1)
        if free := [(clearance(team, it), path[it]) for it in tried if is_free(path[it])]:
            placed[team] = max(free)[1]
    return placed


def _shifts(places: list[int]) -> list[int]:
    """How far to move each of these rising places, so that they are apart and within the plot."""
    spread = list(places)
    for index in range(1, len(spread)):
        spread[index] = max(spread[index], spread[index - 1] + _BADGE)
    limit = _SMALLEST_WIDTH
    for index in reversed(range(len(spread))):
        spread[index] = min(spread[index], limit)
        limit = spread[index] - _BADGE
    return [now - was for now, was in zip(spread, places, strict=True)]
