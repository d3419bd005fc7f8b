"""Read a database address in any of the spellings that hosts and guides hand out."""

from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_EXPECTED = "should look like sqlite:///instance/uno.db or postgresql://user:password@host/name"
_URL_PARTS = {"user": "username", "password": "password", "dbname": "database"}
"""Options that libpq lets stand in for a part of the URL."""
_SSL_OPTIONS = ("sslmode", "ssl", "requiressl")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_OTHER_SSL_NAMES = {
    **dict.fromkeys(("true", "1", "no-verify"), "require"),
    "false": "disable",
    "0": "prefer",
}


def database_url(address: str) -> URL:
    """The address with our async driver. Raises `ValueError`, without quoting the address.

    For PostgreSQL it keeps only where to connect, as whom, and the TLS mode. See `other_options`.
    """
    try:
        url = make_url(address.strip())
    except (ArgumentError, ValueError):
        raise ValueError(_EXPECTED) from None
    match url.drivername.lower().partition("+")[0]:
        case "sqlite" if url.database in (None, "", ":memory:"):
            raise ValueError("should name a file, since games must outlast the process")
        case "sqlite":
            return url.set(drivername="sqlite+aiosqlite")
        case "postgres" | "postgresql":
            return _for_asyncpg(url)
    raise ValueError(_EXPECTED)


def other_options(address: str) -> dict[str, str]:
    """The options of a PostgreSQL address that `database_url` leaves out."""
    taken = {"host", "port", *_URL_PARTS, *_SSL_OPTIONS}
    options = _options(make_url(address.strip()))
    return {name: value for name, value in options.items() if name not in taken}


def _for_asyncpg(url: URL) -> URL:
    options = _options(url)
    # These two may be repeated, to name several servers.
    query: dict[str, str | tuple[str, ...]] = {
        name: it for name, it in url.query.items() if it and name in ("host", "port")
    }
    if given := next((name for name in _SSL_OPTIONS if name in options), None):
        mode = options[given].lower()
        query["ssl"] = mode = _OTHER_SSL_NAMES.get(mode, mode.replace("_", "-"))
        if mode not in _SSL_MODES:
            raise ValueError(f"{given} should be one of {', '.join(_SSL_MODES)}")
    parts = {part: options.get(name) for name, part in _URL_PARTS.items()}
    return url.set(
        drivername="postgresql+asyncpg",
        username=parts["username"],
        password=parts["password"],
        host=url.host and unquote(url.host),  # A socket's folder is written with %2F.
        database=parts["database"],
        query=query,
    )


def _options(url: URL) -> dict[str, str]:
    """As in libpq, the last of a repeated option counts, and an empty one is not given."""
    return {name: values[-1] for name, values in url.normalized_query.items() if values[-1]}
