"""Database addresses, as hosts and guides spell them."""

import pytest

from uno.storage.address import database_url
from uno.storage.libpq import read_options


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


def test_options_may_stand_in_for_parts_of_the_address():
    arguments = read_options("postgres://a:b@%2Frun/c?user=u&password=p&dbname=d").arguments
    assert [arguments[it] for it in ("user", "password", "host", "database")] == [
        "u",
        "p",
        "/run",
        "d",
    ]


@pytest.mark.parametrize(
    ("query", "ignored"),
    [
        ("sslmode=Require&gssencmode=disable&client_encoding=UTF8&pgbouncer=true&sslcert=", []),
        ("keepalives=1&hostaddr=192.0.2.1&schema=x", ["keepalives", "hostaddr", "schema"]),
        ("options=endpoint%3Dep-1", ["options"]),
        (f"sslrootcert={__file__}", ["sslrootcert"]),
        ("sslmode=require&sslrootcert=no.crt&sslcert=no.crt", ["sslrootcert", "sslcert"]),
    ],
    ids=["none", "unknown", "not a setting", "no TLS asked for", "no such files"],
)
def test_options_that_have_no_effect_are_listed(query, ignored):
    found = read_options(f"postgres://db/uno?{query}").ignored
    assert [it.split()[0] for it in found] == ignored


def test_settings_are_read_as_postgresql_reads_them():
    address = r"postgres://db/uno?options=-c search_path=a,\ b --Work-Mem=1MB -cx.y=1=2"
    assert read_options(address).settings == {
        "search_path": "a, b",
        "work_mem": "1MB",
        "x.y": "1=2",
    }


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=hunter2",
        "connect_timeout=hunter2",
        "port=hunter2",
        "sslrootcert=hunter2&sslmode=verify-full",
        "sslrootcert=system&sslmode=require",
    ],
)
def test_a_bad_option_is_named_without_its_value(query):
    with pytest.raises(ValueError, match=query.partition("=")[0]) as refusal:
        read_options(f"postgres://db/uno?{query}")
    assert "hunter2" not in str(refusal.value)
