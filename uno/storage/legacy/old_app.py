"""Read what the older Flask app stored. Nothing here writes."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

import asyncpg
from cryptography.fernet import Fernet, InvalidToken
from sqlalchemy import URL, ColumnClause, Connection, column, exc, inspect, select, table
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from uno.storage.address import database_url
from uno.storage.postgresql import Connector

_USER = ("id", "username", "password_hash")
_STATS = ("games", "wins", "wins_normal", "wins_no_mercy", "points", "bot_games", "bot_wins")
_LARGEST_COUNT = 10**12
_LARGEST_FILE = 64 * 1024 * 1024
# What editors, shells and Python's own `print` put around a key or a token.
_WRAPPING = re.compile(r"""^b?(['"])(.*)\1$|\s""")


class SourceError(Exception):
    """One line that says what is wrong with the source."""


class OldPlayer(NamedTuple):
    key: str
    """The same each time that this player is imported."""
    username: str
    password_hash: str
    stats: dict[str, int]


class OldScore(NamedTuple):
    wins: int
    points: int


def holds_accounts(connection: Connection) -> bool:
    return set(_USER) <= _columns(connection, "user")


def read_players(connection: Connection) -> list[OldPlayer]:
    if not holds_accounts(connection):
        raise SourceError("there is no table user(id, username, password_hash) in that database")
    stats: dict[Any, dict[str, int]] = {}
    if present := _columns(connection, "player_stats"):
        if "user_id" not in present:
            raise SourceError("the table player_stats has no column user_id")
        wanted: list[ColumnClause[Any]] = [
            column(name) for name in ("user_id", *_STATS) if name in present
        ]
        for row in connection.execute(select(table("player_stats", *wanted))).mappings():
            whose = f"user {row['user_id']}"
            stats[row["user_id"]] = {it: _count(row.get(it), f"{it} of {whose}") for it in _STATS}
    users = table("user", *map(column, _USER))
    return [
        OldPlayer(
            f"{number}:{_text(name)}",
            _text(name),
            _text(stored),
            stats.get(number) or dict.fromkeys(_STATS, 0),
        )
        for number, name, stored in connection.execute(select(users).order_by(users.c.id))
    ]


async def read_accounts(source: str) -> list[OldPlayer]:
    """`source` is the path of a SQLite file, or a database's URL."""
    engine = _engine_for(source)
    try:
        async with engine.connect() as connection:
            if connection.dialect.name == "postgresql":
                await connection.exec_driver_sql("SET TRANSACTION READ ONLY")
            return await connection.run_sync(read_players)
    except (exc.DBAPIError, OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise SourceError(f"cannot read that database: {cause}") from None
    finally:
        await engine.dispose()


def read_scores(scores_file: Path, key_file: Path) -> dict[str, OldScore]:
    try:
        fernet = Fernet(_unwrapped(key_file))
    except ValueError:
        raise SourceError(f"{key_file} does not hold a Fernet key") from None
    token = _unwrapped(scores_file)
    if not (token.startswith("gAAAA") and token.isascii()):
        raise SourceError(f"{scores_file} is not a Fernet-encrypted file")
    try:
        scores = json.loads(fernet.decrypt(token))
    except InvalidToken:
        problem = f"the key in {key_file} does not open {scores_file}: wrong key, or a damaged file"
        raise SourceError(problem) from None
    except ValueError:
        scores = None
    if not isinstance(scores, dict) or not all(isinstance(it, dict) for it in scores.values()):
        raise SourceError(f"{scores_file} does not hold wins and points by username")
    return {
        _text(name): OldScore(
            *(_count(it.get(field), f"{field} of {name!r}") for field in OldScore._fields)
        )
        for name, it in scores.items()
    }


def _engine_for(source: str) -> AsyncEngine:
    path = source.strip()
    if "://" in source:
        try:
            url = database_url(source)
            if url.get_backend_name() != "sqlite":
                connector = Connector(source, {})
                connector.warn_of_ignored_options("SOURCE")
                return connector.create_engine(hide_parameters=True)
        except ValueError as error:
            raise SourceError(f"the URL {error}") from None
        path = str(url.database)
    if not Path(path).is_file():
        raise SourceError(f"there is no file {path}")
    query = {"mode": "ro", "uri": "true"}
    url = URL.create("sqlite+aiosqlite", database=Path(path).resolve().as_uri(), query=query)
    return create_async_engine(url, hide_parameters=True)


def _unwrapped(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise SourceError(f"cannot read {path}: {error.strerror}") from None
    if len(raw) > _LARGEST_FILE:
        raise SourceError(f"{path} is over 64 MiB, so it is not a scores or key file")
    encoding = "utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    return _WRAPPING.sub(r"\2", raw.decode(encoding, "replace").strip().rstrip("\x1a"))


def _columns(connection: Connection, name: str) -> set[str]:
    inspector = inspect(connection)
    return (
        {it["name"] for it in inspector.get_columns(name)} if inspector.has_table(name) else set()
    )


def _text(value: object) -> str:
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value or "")
    return text.replace("\0", "").encode(errors="replace").decode()


def _count(value: object, what: str) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None:
        return 0
    if type(value) is not int or not 0 <= value <= _LARGEST_COUNT:
        raise SourceError(f"the {what} should be a whole number from 0 up, not {value!r:.40}")
    return value
