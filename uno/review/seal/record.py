"""A finished round as data, and its check against the seal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from uno.engine.events import Event, Won
from uno.engine.refusal import RefusedError
from uno.engine.rules import HouseRule, Mode, rules_for
from uno.engine.shuffling import SeededShuffler, seal_of
from uno.engine.state import Over
from uno.review.rerun import Decision, MismatchError, rerun
from uno.table.results import RoundSummary


@dataclass(frozen=True, slots=True)
class RoundRecord:
    seal: str | None
    seed: str | None
    """Both are in lower-case hex, and None for a round from before there were seals."""
    mode: Mode
    house_rules: tuple[HouseRule, ...]
    names: tuple[str, ...]
    out_of_time: bool
    events: tuple[Event, ...] = ()


class CheckFailedError(Exception):
    """The message says why the record is not borne out by its seal."""


def record_of(summary: RoundSummary, log: Sequence[Event]) -> RoundRecord:
    return RoundRecord(
        seal=seal_of(summary.seed) if summary.seed else None,
        seed=summary.seed or None,
        mode=summary.mode,
        house_rules=summary.house_rules,
        names=summary.names,
        out_of_time=summary.out_of_time,
        events=tuple(log),
    )


def check(record: RoundRecord) -> Iterator[Decision]:
    """Play the round again from its seed, a decision at a time. It passes by reaching the end."""
    if record.seed is None or record.seal is None:
        raise CheckFailedError("It has a seed or a seal missing.")
    if seal_of(record.seed) != record.seal:
        raise CheckFailedError("The seed does not fit the seal.")
    last = None
    try:
        rules = rules_for(record.mode, record.house_rules)
        for last in rerun(rules, record.events, SeededShuffler(bytes.fromhex(record.seed))):
            yield last
    except (MismatchError, RefusedError) as error:
        raise CheckFailedError(str(error)) from None
    if last is None or not isinstance(last.after.phase, Over):
        raise CheckFailedError("The events stop before the round is over.")
    # Otherwise a round could be cut short anywhere, by saying that time was called there.
    if isinstance(record.events[last.start], Won) != record.out_of_time:
        raise CheckFailedError("The events and out_of_time disagree about how the round ended.")
    if len(record.names) != len(last.after.position.hands):
        raise CheckFailedError("It does not have one name for each hand.")
