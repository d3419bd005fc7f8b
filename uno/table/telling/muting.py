"""One member chooses not to see another's messages and reactions. Nobody else can tell."""

from dataclasses import replace

from uno.engine.refusal import N_, InvalidError
from uno.table.model import Member, Muted, Table

_REMEMBERED = 50


def mute(table: Table, member: Member, other: Member, *, on: bool) -> Table:
    if other.player is None:
        raise InvalidError(N_("Only a person can be muted."))
    if on == (other.id in muted_by(table, member)):
        return table
    kept = [it for it in member.muted if other.id != it.member and other.player != it.player]
    added = [Muted(other.id, other.player)] if on else []
    return table.with_member(replace(member, muted=tuple(kept + added)[-_REMEMBERED:]))


def muted_by(table: Table, member: Member) -> frozenset[int]:
    """Members' ids. Someone who leaves and comes back has a new one, and is still muted."""
    if not member.muted:
        return frozenset()
    players = {it.player for it in member.muted}
    here = (it.id for it in table.people if it.player in players)
    return frozenset((*here, *(it.member for it in member.muted)))
