"""Scores across rounds: a match to a target, or with none, the evening's tally."""

from dataclasses import replace

from uno.table.model import Member, Table, Tally

HIGHEST_TARGET = 100_000
_REMEMBERED = 50


def award(table: Table, winner: Member, points: int) -> Table:
    winner = replace(winner, score=winner.score + points, wins=winner.wins + 1)
    reached = 0 < table.options.target_score <= winner.score
    return replace(table.with_member(winner), champion=winner.id if reached else None)


def next_deal_starts_afresh(table: Table) -> bool:
    """After a match is won, and when a target is first set or is one that someone has reached.

    Scores last until that deal, so a mistyped target can be put right.
    """
    target = table.options.target_score
    if table.champion is not None or not target or table.result is None:
        return table.champion is not None
    best = max([it.score for it in table.members] + [it.score for it in table.departed], default=0)
    return not table.result.target_score or best >= target


def start_afresh(table: Table) -> Table:
    members = tuple(replace(it, score=0, wins=0) for it in table.members)
    return replace(table, members=members, departed=(), champion=None)


def remember(table: Table, leaver: Member) -> Table:
    if leaver.player is None or not leaver.wins:
        return table
    tally = Tally(leaver.player, leaver.score, leaver.wins)
    return replace(table, departed=(*table.departed, tally)[-_REMEMBERED:])


def welcome(table: Table, player: str, formerly: tuple[str, ...]) -> Table:
    """Give someone who has come back the score that they left with."""
    member = table.person(player)
    tally = next((it for it in table.departed if it.player in (player, *formerly)), None)
    if member is None or tally is None:
        return table
    table = table.with_member(replace(member, score=tally.score, wins=tally.wins))
    return replace(table, departed=tuple(it for it in table.departed if it is not tally))
