"""Database addresses, as hosts and guides spell them."""

import pytest

from uno.storage.address import database_url


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("postgres://u:p@db/uno", "postgresql+asyncpg://u:p@db/uno"),
        (
            " POSTGRESQL+psycopg2://u:p%40ss@db:6543/uno\n",
            "postgresql+asyncpg://u:p%40ss@db:6543/uno",
        ),
        (
            "postgresql://db/uno?sslmode=require&channel_binding=require",
            "postgresql+asyncpg://db/uno?ssl=require",
        ),
        ("postgres://db/uno?ssl=true", "postgresql+asyncpg://db/uno?ssl=require"),
        ("postgres://db/uno?sslmode=verify-full", "postgresql+asyncpg://db/uno?ssl=verify-full"),
        ("sqlite:////data/uno.db", "sqlite+aiosqlite:////data/uno.db"),
    ],
)
def test_usual_spellings_are_understood(given, meant):
    assert database_url(given).render_as_string(hide_password=False) == meant


@pytest.mark.parametrize(
    "given", ["mysql://u:hunter2@db/uno", "hunter2", "sqlite://", "postgres://u:hunter2@db:port/x"]
)
def test_anything_else_is_refused_without_being_quoted(given):
    with pytest.raises(ValueError, match="should") as refusal:
        database_url(given)
    assert "hunter2" not in str(refusal.value)
