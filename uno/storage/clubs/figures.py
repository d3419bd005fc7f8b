"""Read a club's standings, its race, its rivalries and its latest rounds from its results."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, case, func, select

from uno.clubs.model import Club, Clubmate
from uno.clubs.standings import RACE_STEPS, Period, Rivalry, Total, race
from uno.engine.rules import Mode
from uno.storage.database import Database
from uno.storage.schema import club_results as results
from uno.storage.schema import rounds

RECENT = 10

Members = dict[str, Clubmate]
"""By id. The results of anyone else are left out."""


class Span(NamedTuple):
    """A run of a club's rounds, by their numbers. Every period is one."""

    club_id: str
    first: int
    last: int

    @property
    def rounds(self) -> int:
        return self.last - self.first + 1

    @property
    def holds(self) -> ColumnElement[bool]:
        return (results.c.club_id == self.club_id) & results.c.round.between(self.first, self.last)


class ClubRound(NamedTuple):
    ended_at: float
    mode: Mode
    replay: str | None
    winners: list[Clubmate]
    points: int
    others: list[Clubmate]
    """The best placed first."""


async def span_of(database: Database, club: Club, period: Period, season: int) -> Span:
    which = {
        Period.EVENING: results.c.evening == club.evening,
        Period.SEASON: results.c.season == season,
    }
    query = select(
        func.min(results.c.round).label("first"), func.max(results.c.round).label("last")
    )
    query = query.where(results.c.club_id == club.id)
    (row,) = await database.rows(query.where(which[period]) if period in which else query)
    return Span(club.id, row.first or 1, row.last or 0)


async def totals(database: Database, span: Span, members: Members) -> list[Total]:
    query = select(
        results.c.clubmate_id.label("who"),
        func.count().label("rounds"),
        _how_often(results.c.won).label("wins"),
        func.sum(results.c.points).label("points"),
    )
    rows = await database.rows(query.where(span.holds).group_by(results.c.clubmate_id))
    return [
        Total(members[it.who], it.rounds, it.wins, it.points) for it in rows if it.who in members
    ]


async def race_of(
    database: Database, span: Span, runners: Sequence[Clubmate]
) -> list[tuple[Clubmate, list[int]]]:
    """A step is a round or, in a long period, several."""
    stride = ceil(span.rounds / RACE_STEPS)
    step = ((results.c.round - span.first) // stride).label("step")
    query = select(results.c.clubmate_id, step, func.sum(results.c.points).label("points"))
    query = query.where(span.holds, results.c.clubmate_id.in_([it.id for it in runners]))
    rows = await database.rows(query.group_by(results.c.clubmate_id, "step"))
    gains = {(it.clubmate_id, it.step): it.points for it in rows}
    return race(runners, gains, ceil(span.rounds / stride))


async def rivalries(
    database: Database, span: Span, whose: Clubmate, members: Members
) -> list[Rivalry]:
    """The most often met first."""
    rival = results.alias()
    same_round = (rival.c.club_id == results.c.club_id) & (rival.c.round == results.c.round)
    ahead = _how_often(results.c.place < rival.c.place).label("ahead")
    behind = _how_often(results.c.place > rival.c.place).label("behind")
    query = (
        select(rival.c.clubmate_id.label("who"), ahead, behind)
        .select_from(results.join(rival, same_round))
        .where(span.holds, results.c.clubmate_id == whose.id, rival.c.clubmate_id != whose.id)
        .group_by(rival.c.clubmate_id)
    )
    rows = await database.rows(query)
    found = [Rivalry(members[it.who], it.ahead, it.behind) for it in rows if it.who in members]
    return sorted(found, key=lambda it: (-it.ahead - it.behind, it.rival.name))


async def recent(database: Database, span: Span, members: Members) -> list[ClubRound]:
    """The latest first."""
    latest = span._replace(first=max(span.first, span.last - RECENT + 1))
    joined = results.outerjoin(rounds, rounds.c.id == results.c.round_id)
    query = select(results, rounds.c.id.label("replay")).select_from(joined).where(latest.holds)
    by_round = defaultdict(list)
    for row in await database.rows(query.order_by(results.c.round.desc(), results.c.place)):
        if row.clubmate_id in members:
            by_round[row.round].append(row)
    return [
        ClubRound(
            rows[0].ended_at,
            Mode(rows[0].mode),
            rows[0].replay,
            [members[it.clubmate_id] for it in rows if it.won],
            rows[0].points,
            [members[it.clubmate_id] for it in rows if not it.won],
        )
        for rows in by_round.values()
    ]


def _how_often(condition: ColumnElement[bool]) -> ColumnElement[Any]:
    return func.sum(case((condition, 1), else_=0))
