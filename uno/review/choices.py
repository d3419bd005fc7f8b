"""Find each person's moves that the hard bot would most have made otherwise.

A move is judged on its player's view alone, never on the hidden cards or on how things turned out.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Generator, Sequence
from itertools import accumulate, chain

from uno.bots.advice import second_guess
from uno.bots.partner import seats_from
from uno.engine.actions import TurnAction
from uno.engine.events import Event, TimedOut
from uno.engine.rules import Rules
from uno.engine.view import view
from uno.review.model import Choice, Verdict
from uno.review.rerun import Decision, MismatchError, rerun
from uno.table.model import TIMEOUTS_TO_IDLE

CHOICES = 3
"""For each person."""
CLEAR_MARGIN = 3.0
"""In tuning, a move that scores this much less than another is tried a twentieth as often."""
MOST_STEPS = 1500
"""Later moves are not judged, which bounds the work."""


def judge(
    rules: Rules, moves: Sequence[Sequence[Event]], people: Collection[int]
) -> Generator[None, None, Verdict]:
    """`moves` has the events of each step. Pauses after each decision."""
    judged = moves[:MOST_STEPS]
    log, ends = list(chain.from_iterable(judged)), list(accumulate(map(len, judged)))
    stopped_at = MOST_STEPS if len(moves) > MOST_STEPS else None
    found: list[Choice] = []
    attendance = _Attendance()
    try:
        for decision in rerun(rules, log):
            if attendance.in_person(decision, log[decision.start]) and decision.seat in people:
                step = bisect_right(ends, decision.start)
                found += filter(None, [_doubt(decision, step)])
            yield
    except MismatchError as error:
        stopped_at = bisect_right(ends, error.index)
    kept = [choice for seat in people for choice in _clearest(found, seat)]
    return Verdict(tuple(sorted(kept, key=lambda it: it.step)), stopped_at)


class _Attendance:
    """Tell a person's own moves from those that were made for them when their time ran out."""

    def __init__(self) -> None:
        self._timed_out_turn: int | None = None
        self._in_a_row: Counter[int] = Counter()

    def in_person(self, decision: Decision, first: Event) -> bool:
        seat, turn = decision.seat, decision.before.turns
        if isinstance(first, TimedOut):
            self._timed_out_turn = turn
            self._in_a_row[seat] += 1
        # A stand-in takes over after so many, and the log does not say when its player came back.
        if turn == self._timed_out_turn or self._in_a_row[seat] >= TIMEOUTS_TO_IDLE:
            return False
        self._in_a_row[seat] = 0
        return True


def _doubt(decision: Decision, step: int) -> Choice | None:
    seat, made = decision.seat, decision.action
    if not isinstance(made, TurnAction) or seat != decision.before.position.turn:
        return None
    seen = view(decision.before, seat)
    advice = second_guess(seen, made)
    if advice is None or advice.margin < CLEAR_MARGIN:
        return None
    sizes, order = tuple(it.cards for it in seen.seats), tuple(seats_from(seen, seat)[1:])
    return Choice(seat, step, seen.top, seen.color, seen.hand, sizes, order, made, advice)


def _clearest(found: list[Choice], seat: int) -> list[Choice]:
    """Passing over the same card in the same way, turn after turn, counts once."""
    distinct: dict[tuple[TurnAction, TurnAction], Choice] = {}
    for choice in sorted(found, key=lambda it: -it.advice.margin):
        if choice.seat == seat:
            distinct.setdefault((choice.made, choice.advice.action), choice)
    return list(distinct.values())[:CHOICES]
