"""Bring the older app's players and scores in. Each function is one part of one transaction."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from uno.engine.rules import Mode
from uno.storage.database import Database
from uno.storage.legacy import old_app
from uno.storage.people.accounts import name_key
from uno.storage.people.players import new_id
from uno.storage.people.records import ALL_MODES, Record, add, line
from uno.storage.schema import config, imports, players, records

_ADOPTED = "imported_in_place"
_NO_PASSWORD = "!"


class AccountsReport(NamedTuple):
    imported: int
    already_here: int
    namesakes: list[str]
    locked_out: list[str]


class ScoresReport(NamedTuple):
    raised: int
    unchanged: int
    no_account: list[str]
    ambiguous: list[str]
    newcomers: list[str]
    """Left out, since their accounts were made here and anyone could have taken the name."""


async def import_accounts(
    database: Database, connection: AsyncConnection, old: Sequence[old_app.OldPlayer], now: float
) -> AccountsReport:
    done = set(await connection.scalars(select(imports.c.source_key)))
    named = select(players.c.name_key).where(players.c.name_key.is_not(None))
    holders = Counter(await connection.scalars(named))
    new = [it for it in old if it.key not in done]
    rows, marks, gains, locked_out = [], [], [], []
    for it in new:
        player_id, key = new_id(), name_key(it.username)
        usable = it.password_hash.startswith(("pbkdf2:", "scrypt:"))
        if not usable:
            locked_out.append(it.username)
        rows.append(
            {"id": player_id, "name": it.username, "created_at": now, "name_key": key}
            | {"name_claim": None if holders[key] else key}
            | {"password_hash": it.password_hash if usable else _NO_PASSWORD}
        )
        holders[key] += 1
        marks.append({"source_key": it.key, "player_id": player_id})
        gains += _records(player_id, it.stats)
    if new:
        await connection.execute(insert(players), rows)
        await connection.execute(insert(imports), marks)
        await add(database, connection, gains)
    namesakes = [it.username for it in new if holders[name_key(it.username)] > 1]
    return AccountsReport(len(new), len(old) - len(new), namesakes, locked_out)


async def adopt(
    database: Database, connection: AsyncConnection, now: float
) -> AccountsReport | None:
    """If this database is itself the older app's, import it: once, leaving its tables alone."""
    if await connection.scalar(select(config.c.value).where(config.c.name == _ADOPTED)):
        return None
    if not await connection.run_sync(old_app.holds_accounts):
        return None
    old = await connection.run_sync(old_app.read_players)
    await connection.execute(insert(config).values(name=_ADOPTED, value=str(now)))
    return await import_accounts(database, connection, old, now)


async def import_scores(
    database: Database,
    connection: AsyncConnection,
    scores: Mapping[str, old_app.OldScore],
    *,
    credit_new_accounts: bool,
) -> ScoresReport:
    accounts = defaultdict(list)
    imported = players.c.id.in_(select(imports.c.player_id)).label("imported")
    query = select(players.c.id, players.c.name, players.c.name_key, imported)
    for row in await connection.execute(query.where(players.c.name_key.is_not(None))):
        accounts[row.name_key].append(row)
    overall = select(records).where(records.c.ranked, records.c.mode == ALL_MODES)
    held = {
        it.player_id: Record(it.rounds, it.wins, it.points)
        for it in await connection.execute(overall)
    }

    no_account: list[str] = []
    ambiguous: list[str] = []
    newcomers: list[str] = []
    wanted: dict[str, Record] = {}
    for name, score in scores.items():
        alike = accounts[name_key(name)]
        alike = [it for it in alike if it.imported] or alike
        closest = [it for it in alike if it.name == name] or alike
        if len(closest) != 1:
            (ambiguous if closest else no_account).append(name)
            continue
        if not (closest[0].imported or credit_new_accounts):
            newcomers.append(name)
            continue
        player_id = closest[0].id
        so_far = wanted.get(player_id) or held.get(player_id, Record())
        wanted[player_id] = Record(*map(max, so_far, (score.wins, score.wins, score.points)))

    gains = []
    for player_id, record in wanted.items():
        gain = Record(*(a - b for a, b in zip(record, held.get(player_id, Record()), strict=True)))
        if any(gain):
            gains.append(line(player_id, True, ALL_MODES, gain))
    await add(database, connection, gains)
    return ScoresReport(len(gains), len(wanted) - len(gains), no_account, ambiguous, newcomers)


def _records(player_id: str, stats: dict[str, int]) -> list[dict[str, Any]]:
    """The older app counted only wins by mode, so each mode gets as many rounds as wins."""
    wins = {Mode.NORMAL: stats["wins_normal"], Mode.NO_MERCY: stats["wins_no_mercy"]}
    wins[Mode.FLIP] = max(0, stats["wins"] - sum(wins.values()))
    ranked = Record(max(stats["games"], stats["wins"]), stats["wins"], stats["points"])
    casual = Record(max(stats["bot_games"], stats["bot_wins"]), stats["bot_wins"], 0)
    found = [(True, ALL_MODES, ranked), (False, ALL_MODES, casual)]
    found += [(True, mode.value, Record(count, count, 0)) for mode, count in wins.items()]
    return [line(player_id, *it) for it in found if any(it[2])]
