"""What is deleted in time, and what never is."""

import pytest
from sqlalchemy import insert, select

from uno.storage import schema
from uno.storage.pruning import BATCH, DAY, prune

NOW = 1000 * DAY
_FILLER = {str: "", int: 0, float: 0, bool: False}


def ago(days):
    return NOW - days * DAY


async def add(database, kind, /, **values):
    table = schema.metadata.tables[kind]
    required = {it.name: _FILLER[it.type.python_type] for it in table.c if not it.nullable}
    await database.execute(insert(table).values(required | values))


async def left(database, *columns):
    return sorted(row[0] if len(row) == 1 else row for row in await database.rows(select(*columns)))


async def test_a_round_can_be_replayed_for_thirty_days_whatever_its_table_does(database):
    await add(database, "tables", id="open", code="A")
    await add(database, "tables", id="closed", code="B", closed_at=ago(28))
    await add(database, "tables", id="old", code="C", closed_at=ago(31))
    ended = {("open", 1): 31, ("open", 2): 29, ("closed", 1): 31, ("closed", 2): 29, ("old", 1): 32}
    for (table, number), days in ended.items():
        key = f"{table}{number}"
        await add(database, "rounds", id=key, table_id=table, number=number, ended_at=ago(days))
    for table, number in [*ended, ("open", 3), ("old", 2)]:
        await add(database, "log", table_id=table, version=number, round=number)

    await prune(database, NOW)

    assert await left(database, schema.tables.c.id) == ["closed", "open"]
    assert await left(database, schema.rounds.c.id) == ["closed2", "open2"]
    logs = await left(database, schema.log.c.table_id, schema.log.c.round)
    assert logs == [("closed", 2), ("open", 2), ("open", 3)]


async def test_a_guest_goes_with_their_last_session_and_an_account_never_does(database):
    await add(database, "tables", id="table")
    for name in ("active", "stale", "revoked", "seated", "imported", "account", "new"):
        password = "hash" if name == "account" else None
        created = NOW if name == "new" else ago(500)
        await add(database, "players", id=name, password_hash=password, created_at=created)
        for kind in ("records", "level_records", "win_streaks", "daily_streaks"):
            await add(database, kind, player_id=name)
        await add(database, "daily_entries", player_id=name, day=999)
        await add(database, "results", round_id=name, player_id=name, ended_at=ago(200))
    await add(database, "sessions", id="1", player_id="active", used_at=ago(179))
    await add(database, "sessions", id="2", player_id="stale", used_at=ago(181))
    await add(
        database, "sessions", id="3", player_id="revoked", used_at=ago(40), revoked_at=ago(31)
    )
    await add(database, "sessions", id="4", player_id="account", used_at=ago(181))
    await add(database, "sessions", id="5", player_id="active", used_at=NOW, revoked_at=ago(1))
    await add(database, "attendance", id="place", table_id="table", player_id="seated")
    await add(database, "imports", source_key="old", player_id="imported")

    await prune(database, NOW)

    assert await left(database, schema.sessions.c.id) == ["1", "5"]
    kinds = ("records", "results", "level_records", "win_streaks", "daily_entries", "daily_streaks")
    owners = [schema.metadata.tables[kind].c.player_id for kind in kinds]
    for column in (schema.players.c.id, *owners):
        assert await left(database, column) == ["account", "active", "imported", "new", "seated"]


async def test_counters_outages_and_results_expire(database):
    for name, days in (("old", 401), ("new", -1)):
        await add(database, "attempts", scope="shared", item=name, expires_at=ago(days))
        await add(database, "outages", started_at=ago(days), ended_at=ago(days))
        await add(database, "results", round_id=name, ended_at=ago(days))
    await prune(database, NOW)
    assert await left(database, schema.attempts.c.item) == ["new"]
    assert await left(database, schema.outages.c.ended_at) == [ago(-1)]
    assert await left(database, schema.results.c.round_id) == ["new"]


async def test_a_running_server_works_through_a_backlog(process, clock):
    for number in range(2 * BATCH + 1):
        await add(process.database, "tables", id=str(number), closed_at=0)
    # An idle server prunes before it first rests.
    await clock.advance(8)
    assert len(await left(process.database, schema.tables.c.id)) == BATCH + 1
    await clock.advance(4)
    assert await left(process.database, schema.tables.c.id) == []


async def test_daily_deals_and_entries_expire_and_a_streak_outlasts_them(database):
    for day in (599, 600):
        await add(database, "daily_deals", day=day)
        await add(database, "daily_entries", day=day, table_id=str(day))
    await add(database, "daily_streaks", first_day=1, last_day=599)
    await prune(database, NOW)
    assert await left(database, schema.daily_deals.c.day) == [600]
    assert await left(database, schema.daily_entries.c.day) == [600]
    assert await left(database, schema.daily_streaks.c.last_day) == [599]


@pytest.mark.parametrize(
    ("kind", "key", "time", "days"),
    [
        ("rating_changes", "round_id", "at", 400),
        ("meetings", "other_id", "at", 400),
        ("reports", "id", "at", 90),
        ("bans", "player_id", "until", 0),
        ("shutouts", "scope", "until", 0),
        ("sightings", "player_id", "at", 30),
        ("operator_log", "id", "at", 400),
    ],
)
async def test_what_a_public_server_keeps_goes_on_time(database, kind, key, time, days):
    await add(database, kind, **{key: "old", time: ago(days) - 1})
    await add(database, kind, **{key: "new", time: ago(days) + 1})
    await prune(database, NOW)
    assert await left(database, schema.metadata.tables[kind].c[key]) == ["new"]


async def test_activity_is_kept_for_thirty_days(database):
    for days in (29, 31):
        await add(database, "activity", at=ago(days))
    await prune(database, NOW + 0.5)
    assert await left(database, schema.activity.c.at) == [ago(29)]


async def test_a_ban_with_no_end_lasts_as_long_as_anyone_is_under_it(database):
    await add(database, "players", id="account", password_hash="hash")
    await add(database, "players", id="signed in", merged_into="account")
    await add(database, "players", id="gone")
    for name in ("account", "signed in", "gone"):
        await add(database, "bans", player_id=name)
    await prune(database, NOW)
    for column in (schema.players.c.id, schema.bans.c.player_id):
        assert await left(database, column) == ["account", "signed in"]
