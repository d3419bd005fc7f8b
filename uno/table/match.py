"""Scores across rounds: a match to a target, or with none, the evening's tally."""

from dataclasses import replace

from uno.table import seat_order
from uno.table.model import Member, Table, Tally

HIGHEST_TARGET = 100_000
_REMEMBERED = 50


def award(table: Table, winners: list[Member], points: int) -> Table:
    """Partners each get all of the points."""
    for it in winners:
        table = table.with_member(replace(it, score=it.score + points, wins=it.wins + 1))
    reached = (it.id for it in winners if 0 < table.options.target_score <= it.score + points)
    return replace(table, champion=next(reached, None))


def share_scores(table: Table) -> Table:
    """In a match a team has one score, which a new partner takes on."""
    teams = seat_order.teams(table) if table.options.target_score else {}
    for team in set(teams.values()):
        pair = [it for it in table.seated if teams[it.id] == team]
        best = max(pair, key=lambda it: it.score)
        for it in pair:
            table = table.with_member(replace(it, score=best.score, wins=best.wins))
    return table


def next_deal_starts_afresh(table: Table) -> bool:
    """After a match is won, when its teams change, and when a target is first set or is one that
    someone has reached.

    Scores last until that deal, so a mistyped target can be put right.
    """
    target = table.options.target_score
    if table.champion is not None or not target or table.result is None:
        return table.champion is not None
    best = max([it.score for it in table.members] + [it.score for it in table.departed], default=0)
    return not table.result.target_score or best >= target or is_cut_short(table)


def is_cut_short(table: Table) -> bool:
    """In mid-match, partners has been switched on, or a pair who both play on has been split."""
    if not (table.options.target_score and table.result and table.champion is None):
        return False
    teams, pairs = seat_order.teams(table), seat_order.last_pairs(table)
    split = (one in teams and other in teams and teams[one] != teams[other] for one, other in pairs)
    return bool(teams) and (not pairs or any(split))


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
