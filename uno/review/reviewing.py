"""Work out a round's review in small pieces, so that a server can do other things between them."""

from collections.abc import Generator, Sequence

from uno.engine.events import Event
from uno.engine.rules import rules_for
from uno.review.choices import judge
from uno.review.course import follow
from uno.review.model import Review
from uno.table.results import RoundSummary
from uno.table.telling import replay


def work_out(
    summary: RoundSummary, moves: Sequence[Sequence[Event]]
) -> Generator[None, None, Review]:
    """`moves` has the events of each step. Each piece takes about a millisecond at most."""
    rules = rules_for(summary.mode, summary.house_rules)
    moments: list[replay.Moment] = []
    for move in moves:
        replay.extend(moments, move)
        yield
    course = yield from follow(rules, moments)
    verdict = yield from judge(rules, moves, people_in(summary))
    return Review(course, verdict)


def people_in(summary: RoundSummary) -> list[int]:
    return [seat for seat in range(len(summary.names)) if seat not in summary.bots]
