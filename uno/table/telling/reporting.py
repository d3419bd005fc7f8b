"""What a report says about one person at a table."""

from enum import StrEnum
from typing import NamedTuple

from uno.engine.refusal import N_, InvalidError, NotNowError
from uno.table.model import Table
from uno.table.telling.chat import in_english


class Complaint(StrEnum):
    """The values are public, in the field `reason`."""

    NAME = "name"
    TITLE = "title"
    CHAT = "chat"
    OTHER = "other"


class Reported(NamedTuple):
    member: int
    name: str
    player: str | None
    """None for someone who has left, if the table no longer knows who they were."""
    account: bool
    lines: tuple[str, ...]
    """Their own, with quick phrases in English."""


def reported(table: Table, target: int, reporter: str) -> Reported:
    """A member, or someone who has left but whose lines are still in the chat."""
    said = [it for it in table.chat if it.member == target]
    lines = tuple(in_english(it) for it in said)
    if member := table.member(target):
        if member.is_bot:
            raise InvalidError(N_("Only a person can be reported."))
        found = Reported(target, member.name, member.player, member.account, lines)
    elif said:
        found = Reported(target, said[-1].name, _who_left(table, target), said[-1].account, lines)
    else:
        raise NotNowError(N_("That player is no longer at this table."))
    if found.player == reporter:
        raise InvalidError(N_("Choose someone other than yourself."))
    return found


def _who_left(table: Table, member: int) -> str | None:
    traces = [
        *((it.member, it.left_as) for it in table.lineup),
        *((it.member, it.player) for it in (table.result.placings if table.result else ())),
        *((it.member, it.player) for person in table.people for it in person.muted),
    ]
    return next((player for number, player in traces if number == member and player), None)
