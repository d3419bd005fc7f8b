"""Reactions: a picture that pops from its sender's seat for a moment. Bots send them too."""

from collections.abc import Sequence
from dataclasses import replace

from uno.engine.history import Kind, Note
from uno.table.avatars import Reaction
from uno.table.model import Member, Reacted, Step, Table

FRESH_SECONDS = 5
"""Long enough for a page with scripts off to have reloaded."""
_BOT_CHANCE = 0.45
_HURTS = 4
"""Cards taken at once."""


def send(table: Table, member: Member, reaction: Reaction, now: float) -> Table:
    """Each member has at most one showing."""
    number = table.reactions[-1].number + 1 if table.reactions else 1
    others = (it for it in fresh(table, now) if it.member != member.id)
    return replace(table, reactions=(*others, Reacted(number, member.id, reaction, now)))


def fresh(table: Table, now: float) -> tuple[Reacted, ...]:
    return tuple(it for it in table.reactions if now - it.at < FRESH_SECONDS)


def from_bots(table: Table, notes: Sequence[Note], step: Step) -> Table:
    """Now and then, a bot shows what it thinks of what has just been done to it."""
    for note in notes:
        seat, feelings = _felt(note)
        member = None if seat is None else table.at_seat(seat)
        if member and member.is_bot and step.rng.random() < _BOT_CHANCE:
            return send(table, member, step.rng.choice(feelings), step.now)
    return table


def _felt(note: Note) -> tuple[int | None, tuple[Reaction, ...]]:
    match note.kind:
        case Kind.TOOK | Kind.TURNED_UP if note.amount >= _HURTS:
            return note.seat, (Reaction.CRY, Reaction.ANGRY, Reaction.WOW)
        case Kind.KNOCKED_OUT:
            return note.seat, (Reaction.CRY,)
        case Kind.CAUGHT | Kind.CHALLENGE_WON | Kind.SWAPPED:
            return note.target, (Reaction.WOW, Reaction.ANGRY)
        case Kind.CHALLENGE_LOST:
            return note.target, (Reaction.LAUGH, Reaction.COOL)
    return None, ()
