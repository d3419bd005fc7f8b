"""A player's latest rounds, and who else was in them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Row, Select, select

from uno.engine.rules import Mode
from uno.engine.teams import opposite
from uno.storage import codec
from uno.storage.database import Database
from uno.storage.people.players import player_from
from uno.storage.schema import players, results, rounds
from uno.table import avatars
from uno.table.results import RoundSummary

RECENT = 20


class Opponent(NamedTuple):
    name: str
    avatar: str
    account: str | None = None
    """The id of their profile."""
    bot: bool = False


class RecentRound(NamedTuple):
    ended_at: float
    mode: Mode
    ranked: bool
    seats: int
    won: bool
    points: int
    place: int | None
    replay: str | None
    opponents: tuple[Opponent, ...]
    """Those who may be named."""
    partnered: bool
    partner: Opponent | None
    """None also for one who may not be named."""
    day: int
    """Of a daily deal, for as long as it has a replay. Otherwise 0."""

    @property
    def unnamed(self) -> int:
        return self.seats - 1 - self.partnered - len(self.opponents)


def recent_query(player_id: str) -> Select[Any]:
    joined = results.outerjoin(rounds, rounds.c.id == results.c.round_id)
    query = select(results, rounds.c.id.label("replay"), rounds.c.summary).select_from(joined)
    return _latest(query, player_id, RECENT)


def people_query(round_ids: Sequence[str]) -> Select[Any]:
    """An account's results go when it is deleted, and so it is not found here."""
    joined = results.join(players, players.c.id == results.c.player_id)
    query = select(players, results.c.round_id, results.c.seat).select_from(joined)
    return query.where(results.c.round_id.in_(round_ids))


async def recent(database: Database, player_id: str, *, name_guests: bool) -> list[RecentRound]:
    """The latest first."""
    own = await database.rows(recent_query(player_id))
    people: dict[str, dict[int, Row[Any]]] = defaultdict(dict)
    for person in await database.rows(people_query([it.round_id for it in own])):
        if person.id != player_id:
            people[person.round_id][person.seat] = person
    return [_round(row, people[row.round_id], name_guests) for row in own]


async def outcomes(database: Database, player_id: str, count: int) -> list[bool]:
    """Whether each of the last rounds was won, the earliest first."""
    rows = await database.rows(_latest(select(results.c.won), player_id, count))
    return [row.won for row in reversed(rows)]


def _latest(query: Select[Any], player_id: str, count: int) -> Select[Any]:
    theirs = query.where(results.c.player_id == player_id)
    return theirs.order_by(results.c.ended_at.desc()).limit(count)


def _summary(stored: str | None) -> RoundSummary | None:
    with suppress(codec.UnreadableError):  # One row must not take the profile with it.
        return codec.loads(stored, RoundSummary) if stored else None
    return None


def _round(row: Row[Any], people: dict[int, Row[Any]], name_guests: bool) -> RecentRound:
    summary = _summary(row.summary)
    others = _others(people, summary, name_guests)
    partnered = row.team is not None
    partner = others.pop(opposite(row.seats, row.seat), None) if partnered else None
    return RecentRound(
        row.ended_at,
        Mode(row.mode),
        row.ranked,
        row.seats,
        row.won,
        row.points,
        row.place,
        row.replay,
        tuple(others.values()),
        partnered,
        partner,
        summary.day if summary else 0,
    )


def _others(
    people: dict[int, Row[Any]], summary: RoundSummary | None, name_guests: bool
) -> dict[int, Opponent]:
    """By seat. A guest has the name that they gave at that table, and never a later one."""
    found = {}
    for seat, row in sorted(people.items()):
        player = player_from(row)
        if player.account:
            found[seat] = Opponent(player.name, player.avatar, player.id)
        elif summary and name_guests:
            found[seat] = Opponent(summary.names[seat], player.avatar)
    if summary:
        for seat in summary.bots:
            name = summary.names[seat]
            face = summary.avatars[seat] if summary.avatars else avatars.of_bot(name)
            found[seat] = Opponent(name, face, bot=True)
    return found
