"""Everything that is kept about one player, in a form that they can read and take away.

Columns are listed by name, so that a new one is left out until someone has thought about it.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Select, Table, case, exists, or_, select

from uno.daily.deals import begins_at, day_at
from uno.storage import schema as s
from uno.storage import tables as stored_tables
from uno.storage.codec import UnreadableError
from uno.storage.database import Database
from uno.storage.moderation.shutouts import SITE
from uno.storage.tournaments import rows as stored_tournaments
from uno.table.solo import opens_at
from uno.table.telling.chat import in_english

MOST_ROWS = 10_000
"""Of each kind, the latest first."""
MOST_SNAPSHOTS = 20
"""Of tables, and of tournaments, that are opened to find the player in them."""

Fields = dict[str, Any]
Query = Select[Any]

_LEFT_OUT = (
    "Hashes of your password, recovery code, cookies and address.",
    "Anything about other people, such as who reported you or whom you met.",
    "Cards. While a finished round has a replay, it is at /r/ and its round_id.",
    "A daily deal, until 01:00 UTC after its day.",
)


async def collect(database: Database, player_id: str, now: float) -> Fields:
    """Each list is named for its table. `cut_short` names those that met a limit."""
    data: Fields = {}
    cut_short = []
    for name, query in queries(player_id, now).items():
        most = MOST_SNAPSHOTS if name in ("tables", "tournaments") else MOST_ROWS
        rows = await database.rows(query.limit(most + 1))
        data[name] = [row._asdict() for row in rows[:most]]
        if len(rows) > most:
            cut_short.append(name)
    for it in data["tables"]:
        it |= await _place_at_table(database, it.pop("id"), player_id)
    for it in data["tournaments"]:
        it |= await _place_in_tournament(database, it.pop("id"), player_id)
    return {"made_at": now, "left_out": _LEFT_OUT, "cut_short": cut_short, **data}


def as_json(data: Fields) -> str:
    """With times in ISO 8601. It can take a while, so call it off the event loop."""
    return json.dumps(_readable("", data), ensure_ascii=False, indent=1)


def queries(player_id: str, now: float) -> dict[str, Query]:
    """They also find what is still kept under the guests that signed in to this account."""
    person = s.players.alias()
    ids = select(person.c.id).where(
        or_(person.c.id == player_id, person.c.merged_into == player_id)
    )
    return {
        **_identity(ids),
        **_play(ids, now),
        **_ratings(ids),
        **_clubs_and_tournaments(ids),
        **_moderation(ids),
    }


def _identity(ids: Query) -> dict[str, Query]:
    is_account = s.players.c.password_hash.is_not(None).label("account")
    was_shown = s.recovery_codes.c.code_hash.is_not(None).label("shown")
    return {
        "players": select(*s.players.c["id", "name", "avatar", "created_at"], is_account)
        .where(s.players.c.id.in_(ids))
        .order_by(is_account.desc()),
        "sessions": _theirs(s.sessions, ids, "used_at", "revoked_at"),
        "recovery_codes": _theirs(s.recovery_codes, ids, "made_at").add_columns(was_shown),
        "operators": _theirs(s.operators, ids, "granted_at"),
        "imports": _theirs(s.imports, ids, "source_key"),
    }


def _play(ids: Query, now: float) -> dict[str, Query]:
    today, entries = day_at(now), s.daily_entries.c
    still_shut = entries.day >= (today - 1 if now < opens_at(today - 1) else today)
    shut = select(entries.round_id).where(entries.player_id.in_(ids), still_shut)
    places = select(s.attendance.c.table_id).where(s.attendance.c.player_id.in_(ids))
    result = ("round_id", "mode", "ranked", "seats", "seat", "team", "place", "won", "points")
    score = ("round_id", "ended_at", "place", "turns", "points", "standing")
    return {
        "tables": select(*s.tables.c["id", "code", "changed_at"])
        .where(s.tables.c.id.in_(places))
        .where(s.tables.c.id.not_in(shut.with_only_columns(entries.table_id)))
        .order_by(s.tables.c.changed_at.desc()),
        "records": _theirs(s.records, ids, "mode", "ranked", "rounds", "wins", "points"),
        "results": _theirs(s.results, ids, "ended_at", *result).where(
            s.results.c.round_id.not_in(shut)
        ),
        "level_records": _theirs(s.level_records, ids, "level", "rounds", "wins"),
        "win_streaks": _theirs(s.win_streaks, ids, "wins", "best"),
        "daily_entries": _theirs(s.daily_entries, ids, "day", *score).where(~still_shut),
        "daily_streaks": _theirs(s.daily_streaks, ids, "first_day", "last_day"),
    }


def _ratings(ids: Query) -> dict[str, Query]:
    change = ("round_id", "before", "after", "weight")
    return {
        "ratings": _theirs(s.ratings, ids, "mu", "sigma", "rounds", "on_board"),
        "rating_changes": _theirs(s.rating_changes, ids, "at", *change),
        "meetings": _theirs(s.meetings, ids, "at", "times"),
    }


def _clubs_and_tournaments(ids: Query) -> dict[str, Query]:
    club, member, result = s.clubs.c.address.label("club"), s.clubmates.c, s.club_results.c
    as_member = select(s.club_players.c.clubmate_id).where(s.club_players.c.player_id.in_(ids))
    event, entrant = s.tournaments.c, s.tournament_players.c
    entered = select(entrant.tournament_id).where(entrant.player_id.in_(ids))
    played = ("ended_at", "round_id", "season", "evening", "mode", "place", "won", "points")
    return {
        "clubs": select(club, s.clubs.c.used_at).where(s.clubs.c.founder.in_(ids)),
        "clubmates": select(club, *member["name", "avatar", "belonging", "joined_at"]).where(
            member.id.in_(as_member), member.club_id == s.clubs.c.id
        ),
        "club_results": select(club, *result[played])
        .where(result.clubmate_id.in_(as_member), result.club_id == s.clubs.c.id)
        .order_by(result.ended_at.desc()),
        "tournaments": select(*event["id", "code", "progress", "changed_at"])
        .add_columns(event.organiser.in_(ids).label("organiser"))
        .where(event.id.in_(entered))
        .order_by(event.changed_at.desc()),
    }


def _moderation(ids: Query) -> dict[str, Query]:
    report, deed = s.reports.c, s.operator_log.c
    me = ids.subquery()
    # The log names a player as "name (id)".
    about_me = exists().where(deed.subject.endswith("(" + me.c.id + ")"))
    shut_out_of = case((s.shutouts.c.scope == SITE, "public play"), else_="a table or a club")
    return {
        "reports_made": select(*report["at", "code", "reason", "remark", "closed_at"])
        .where(report.reporter_id.in_(ids))
        .order_by(report.at.desc()),
        # Neither its table nor its time of day, which could give away who made it.
        "reports_about_me": select(report.at.label("on"), *report["target_name", "reason", "lines"])
        .where(report.target_id.in_(ids))
        .order_by(report.at.desc()),
        "bans": _theirs(s.bans, ids, "at", "until", "name", "reason"),
        "operator_log": select(*deed["at", "deed", "subject", "detail"])
        .where(about_me)
        .order_by(deed.at.desc()),
        "sightings": _theirs(s.sightings, ids, "at"),
        "shutouts": _theirs(s.shutouts, ids, "at", "until").add_columns(shut_out_of.label("from")),
    }


def _theirs(table: Table, ids: Query, *columns: str) -> Query:
    """In falling order of the first column."""
    query = select(*table.c[columns]).where(table.c.player_id.in_(ids))
    return query.order_by(table.c[columns[0]].desc())


async def _place_at_table(database: Database, table_id: str, player_id: str) -> Fields:
    with suppress(UnreadableError, KeyError):
        table = await stored_tables.load(database, table_id)
        if me := table.person(player_id):
            said = [
                {"at": it.at, "text": in_english(it)} for it in table.chat if it.member == me.id
            ]
            place = {"name": me.name, "seated": me.seated, "score": me.score, "wins": me.wins}
            return {**place, "people_muted": len(me.muted), "chat": said}
    return {}


async def _place_in_tournament(database: Database, tournament_id: str, player_id: str) -> Fields:
    with suppress(UnreadableError):
        tournament = await stored_tournaments.load(database, tournament_id)
        if tournament and (me := tournament.entry_of(player_id)):
            places = [
                bout.finishes[bout.entries.index(me.number)].place
                for heat in tournament.heats
                for bout in heat.bouts
                if bout.finishes and me.number in bout.entries
            ]
            return {"name": me.name, "part": me.part.value, "places": places}
    return {}


def _readable(name: str, value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _readable(key, it) for key, it in value.items()}
    if isinstance(value, list):
        return [_readable("", it) for it in value]
    if value is None:
        return None
    if name in ("at", "until") or name.endswith("_at"):
        return _moment(value).isoformat(timespec="seconds")
    if name == "day" or name.endswith("_day"):
        return _moment(begins_at(value)).date().isoformat()
    if name == "on":
        return _moment(value).date().isoformat()
    return json.loads(value) if name == "lines" else value


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
