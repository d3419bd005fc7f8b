"""Read a database address in any of the spellings that hosts and guides hand out."""

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

_EXPECTED = "should look like sqlite:///instance/uno.db or postgresql://user:password@host/name"
_ASYNCPG_OPTIONS = {"ssl", "host", "port", "target_session_attrs", "passfile"}
_SSL_MODES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable"}


def database_url(address: str) -> URL:
    """The address with our async driver. Raises `ValueError`, without quoting the address."""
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
            # asyncpg calls `sslmode` `ssl`, and rejects libpq's other options.
            query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
            known = {key: value for key, value in query.items() if key in _ASYNCPG_OPTIONS}
            if "ssl" in known:
                known["ssl"] = _SSL_MODES.get(str(known["ssl"]).lower(), known["ssl"])
            return url.set(drivername="postgresql+asyncpg", query=known)
    raise ValueError(_EXPECTED)
