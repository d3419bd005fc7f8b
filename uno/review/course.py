"""Follow each team's chance of winning through a round, and find the moves that shifted it most.

It reads only the replay's moments, so it works for a round that was played under any rules.
"""

from collections.abc import Generator, Sequence
from itertools import pairwise

from uno.bots.win_chances import win_chances
from uno.engine.history import Kind
from uno.engine.position import Standing
from uno.engine.rules import Rules
from uno.engine.teams import team_of
from uno.review.model import CERTAIN, Course, Exit, TurningPoint
from uno.table.telling.replay import Moment

MOST_STEPS = 300
"""A longer round is estimated at about this many steps, evenly spaced."""
TURNING_POINTS = 4
LEAST_SWING = 0.15
"""As a part of an even share, so that a full table has turning points too."""
_GAPS_SEARCHED = 3 * TURNING_POINTS
_STEPS_SCANNED_AT_ONCE = 200


def follow(rules: Rules, moments: Sequence[Moment]) -> Generator[None, None, Course]:
    """Pauses after each small piece of work."""
    penalties, exits = yield from _scan(moments)
    last = len(moments) - 1
    won = next((it.won for it in reversed(moments) if it.won), None)
    winner = won.seat if won else moments[-1].position.turn
    seats = len(moments[0].position.hands)
    teams = range(seats // 2 if rules.partners else seats)
    known = {last: tuple(CERTAIN * (it == team_of(rules, seats, winner)) for it in teams)}

    def estimate(step: int) -> None:
        at = moments[step].position
        if at.turn in at.playing and all(at.hands[seat] for seat in at.playing):
            by_seat = win_chances(rules, at, penalties[step])
            known[step] = tuple(_thousandths(max(by_seat[it :: len(teams)])) for it in teams)
        else:  # No game leads here, so the log is damaged. The line stays level.
            earlier = max((it for it in known if it < step), default=None)
            known[step] = (
                (CERTAIN // len(teams),) * len(teams) if earlier is None else known[earlier]
            )

    def turning_points(team: int) -> Generator[None, None, tuple[TurningPoint, ...]]:
        def swing(gap: tuple[int, int]) -> int:
            return abs(known[gap[1]][team] - known[gap[0]][team])

        # The winning move is no news. In a thinned round, halve each big gap down to one move.
        gaps = sorted(pairwise(sorted(known)[:-1]), key=swing, reverse=True)[:_GAPS_SEARCHED]
        for place, (start, end) in enumerate(gaps):
            gap = start, end
            while gap[1] - gap[0] > 1:
                middle = sum(gap) // 2
                estimate(middle)
                gap = max((gap[0], middle), (middle, gap[1]), key=swing)
                yield
            gaps[place] = gap
        least = CERTAIN * LEAST_SWING / len(teams)
        turns = [it[1] for it in sorted(gaps, key=swing, reverse=True) if swing(it) >= least]
        own_exits = [it.step for it in exits if it.seat % len(teams) == team and 0 < it.step < last]
        steps = _apart(own_exits + turns)
        return tuple(TurningPoint(it, moments[it].notes, known[it - 1], known[it]) for it in steps)

    stride = -(-last // MOST_STEPS) or 1
    around_exits = (max(it.step - back, 0) for it in exits for back in (0, 1))
    for step in sorted({*range(0, last, stride), max(last - 1, 0), *around_exits} - {last}):
        estimate(step)
        yield

    points = []
    for team in teams:
        points.append((yield from turning_points(team)))
    steps = tuple(sorted(known))
    return Course(steps, tuple(known[it] for it in steps), tuple(points), tuple(exits), winner)


def _thousandths(chance: float) -> int:
    """While the round goes on, only a team that is out is sure of anything."""
    return min(max(round(CERTAIN * chance), 1), CERTAIN - 1) if chance else 0


def _apart(biggest_first: list[int]) -> list[int]:
    """Two moves in a row are mostly one story, such as a draw and the play of what was drawn."""
    kept: list[int] = []
    for step in biggest_first:
        if all(abs(step - it) > 1 for it in kept):
            kept.append(step)
    return sorted(kept[:TURNING_POINTS])


def _scan(moments: Sequence[Moment]) -> Generator[None, None, tuple[list[int], list[Exit]]]:
    """The penalty that is waiting at each step, and who went out of the round when."""
    penalties, exits = [0], []
    for step, (before, now) in enumerate(pairwise(moments), 1):
        penalties.append(penalty_after(penalties[-1], before, now))
        for note in now.notes:
            if note.kind in (Kind.KNOCKED_OUT, Kind.LEFT) and note.seat is not None:
                standing = Standing.LEFT if note.kind is Kind.LEFT else Standing.KNOCKED_OUT
                exits.append(Exit(note.seat, step, standing))
        if step % _STEPS_SCANNED_AT_ONCE == 0:
            yield
    return penalties, exits


def penalty_after(penalty: int, before: Moment, now: Moment) -> int:
    """What the seat on turn faces after a move, given what was waiting before it."""
    played, previous = False, None
    for note in now.notes:
        if note.kind is Kind.PLAYED:
            added = note.faces[0].penalty
            played, penalty = True, penalty + added if added else 0
        elif note.kind is Kind.TOOK and previous is not Kind.CAUGHT:
            penalty = 0
        if note.kind is not Kind.RESHUFFLED:
            previous = note.kind
    return penalty if played or now.position.turn == before.position.turn else 0
