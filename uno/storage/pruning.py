"""Delete what is no longer needed, a little at a time, so that no move waits long for it."""

from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import Column, ColumnElement, Executable, delete, exists, select, tuple_

from uno.daily.deals import day_at
from uno.storage.clubs.rows import remains_of
from uno.storage.database import Database
from uno.storage.moderation.shutouts import SIGHTING_SECONDS
from uno.storage.schema import (
    PERSONAL,
    activity,
    attempts,
    attendance,
    bans,
    clubs,
    daily_deals,
    daily_entries,
    imports,
    log,
    meetings,
    operator_log,
    outages,
    players,
    posts,
    rating_changes,
    reports,
    results,
    rounds,
    sessions,
    shutouts,
    sightings,
    tables,
    tournament_players,
    tournaments,
)
from uno.tournaments.model import Progress

DAY = 24 * 60 * 60
REPLAY_SECONDS = 30 * DAY
"""Also how long a closed table stays, so that its log outlasts each of its rounds."""
SESSION_SECONDS = 180 * DAY
REVOKED_SECONDS = 30 * DAY
RESULT_SECONDS = 400 * DAY
OUTAGE_SECONDS = 7 * DAY
CLUB_SECONDS = 730 * DAY
"""With no round and no member sitting down. Its address is then free again."""
UNPLAYED_CLUB_SECONDS = 90 * DAY
TOURNAMENT_SECONDS = 400 * DAY
UNPLAYED_TOURNAMENT_SECONDS = 30 * DAY
RATING_SECONDS = 400 * DAY
"""For each change to a rating, and each count of meetings. The rating itself stays."""
REPORT_SECONDS = 90 * DAY
OPERATOR_LOG_SECONDS = 400 * DAY
ACTIVITY_SECONDS = 30 * DAY
BATCH = 50

Keys = Sequence[Any]


async def prune(database: Database, now: float) -> bool:
    """Delete one batch of each kind. True if there may be more."""

    async def sweep(
        key: Column[Any],
        old: ColumnElement[bool],
        dependants: Callable[[Keys], list[Executable]] = lambda _: [],
    ) -> bool:
        # Looking takes no lock. The deletes check again, in case a row was used meanwhile.
        keys = [row[0] for row in await database.rows(select(key).where(old).limit(BATCH))]
        if keys:
            await database.execute(delete(key.table).where(key.in_(keys), old), *dependants(keys))
        return len(keys) == BATCH

    first_day_kept = day_at(now - RESULT_SECONDS)
    full = [
        await _prune_rounds(database, now - REPLAY_SECONDS),
        await _prune_tables(database, now - REPLAY_SECONDS),
        await sweep(attempts.c.scope, attempts.c.expires_at < now),
        await sweep(posts.c.key, posts.c.expires_at < now),
        await sweep(outages.c.started_at, outages.c.ended_at < now - OUTAGE_SECONDS),
        await sweep(sessions.c.id, sessions.c.used_at < now - SESSION_SECONDS),
        await sweep(sessions.c.id, sessions.c.revoked_at < now - REVOKED_SECONDS),
        await sweep(results.c.round_id, results.c.ended_at < now - RESULT_SECONDS),
        await sweep(daily_entries.c.table_id, daily_entries.c.day < first_day_kept),
        await sweep(daily_deals.c.day, daily_deals.c.day < first_day_kept),
        await sweep(rating_changes.c.at, rating_changes.c.at < now - RATING_SECONDS),
        await sweep(meetings.c.at, meetings.c.at < now - RATING_SECONDS),
        await sweep(reports.c.id, reports.c.at < now - REPORT_SECONDS),
        await sweep(bans.c.player_id, bans.c.until < now),
        await sweep(shutouts.c.player_id, shutouts.c.until < now),
        await sweep(sightings.c.player_id, sightings.c.at < now - SIGHTING_SECONDS),
        await sweep(operator_log.c.id, operator_log.c.at < now - OPERATOR_LOG_SECONDS),
        await sweep(activity.c.at, activity.c.at < int(now - ACTIVITY_SECONDS)),
        await sweep(players.c.id, _forgotten_guest(now), _scores_of),
        await sweep(clubs.c.id, _unused_club(now), remains_of),
        await sweep(tournaments.c.id, _old_tournament(now), _players_of),
    ]
    return any(full)


async def _prune_rounds(database: Database, before: float) -> bool:
    query = select(rounds.c.id, rounds.c.table_id, rounds.c.number)
    old = await database.rows(query.where(rounds.c.ended_at < before).limit(BATCH))
    if old:
        await database.execute(
            delete(log).where(
                log.c.table_id.in_({it.table_id for it in old}),
                tuple_(log.c.table_id, log.c.round).in_([(it.table_id, it.number) for it in old]),
            ),
            delete(rounds).where(rounds.c.id.in_([it.id for it in old])),
        )
    return len(old) == BATCH


async def _prune_tables(database: Database, before: float) -> bool:
    query = select(tables.c.id).where(tables.c.closed_at < before)
    if ids := [row.id for row in await database.rows(query.limit(BATCH))]:
        await database.execute(
            delete(rounds).where(rounds.c.table_id.in_(ids)),
            delete(log).where(log.c.table_id.in_(ids)),
            delete(attendance).where(attendance.c.table_id.in_(ids)),
            delete(tables).where(tables.c.id.in_(ids)),
        )
    return len(ids) == BATCH


def _forgotten_guest(now: float) -> ColumnElement[bool]:
    """A guest with no session left and no place at any table."""
    guest = players.c.password_hash.is_(None) & (players.c.created_at < now - DAY)
    for mention in (sessions.c.player_id, attendance.c.player_id):
        guest &= ~exists().where(mention == players.c.id)
    # A ban reaches the account that they signed in to only through this row.
    guest &= players.c.merged_into.is_(None) | ~exists().where(bans.c.player_id == players.c.id)
    return guest & players.c.id.not_in(select(imports.c.player_id))


def _scores_of(guests: Keys) -> list[Executable]:
    return [
        delete(it).where(
            it.c.player_id.in_(guests), ~exists().where(players.c.id == it.c.player_id)
        )
        for it in (*PERSONAL, bans)
    ]


def _unused_club(now: float) -> ColumnElement[bool]:
    unused = (clubs.c.rounds == 0) | (clubs.c.used_at < now - CLUB_SECONDS)
    return unused & (clubs.c.used_at < now - UNPLAYED_CLUB_SECONDS)


def _old_tournament(now: float) -> ColumnElement[bool]:
    unplayed = tournaments.c.progress == Progress.GATHERING.value
    old = unplayed | (tournaments.c.changed_at < now - TOURNAMENT_SECONDS)
    return old & (tournaments.c.changed_at < now - UNPLAYED_TOURNAMENT_SECONDS)


def _players_of(ids: Keys) -> list[Executable]:
    theirs = tournament_players.c.tournament_id
    gone = ~exists().where(tournaments.c.id == theirs)
    return [delete(tournament_players).where(theirs.in_(ids), gone)]
