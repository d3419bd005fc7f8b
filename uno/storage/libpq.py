"""Turn the options of a PostgreSQL address, which are written for libpq, into asyncpg's terms."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy.dialects.postgresql.asyncpg import dialect
from sqlalchemy.exc import ArgumentError

from uno.storage.address import database_url, other_options

_CERTIFICATES = ("sslrootcert", "sslcrl", "sslcert", "sslkey")
_TLS = (*_CERTIFICATES, "sslpassword", "ssl_min_protocol_version", "ssl_max_protocol_version")
_READ_BY_ASYNCPG = (
    *_TLS,
    *("sslnegotiation", "passfile", "target_session_attrs", "krbsrvname", "gsslib"),
)
_TRUE_ALREADY = {
    "channel_binding": ("disable",),
    "client_encoding": ("utf8", "utf-8", "unicode"),
    "gssencmode": ("disable",),
    "load_balance_hosts": ("disable",),
    "sslcertmode": ("allow",),
    "sslcompression": ("0",),
    "sslsni": ("1",),
}
"""Options that asyncpg lacks, with the values that describe what it does anyway."""
_WORD = re.compile(r"(?:\\.|[^\s\\])+")
_SETTING = re.compile(r"(?:-c|--)([\w.-]+)=(.*)", re.DOTALL)


@dataclass
class Options:
    arguments: dict[str, Any]
    """For `asyncpg.connect`."""
    settings: dict[str, str] = field(default_factory=dict)
    """The server's settings, such as `search_path`."""
    pooled: bool = False
    """Whether the address says that it is a pooler's."""
    ignored: list[str] = field(default_factory=list)
    """What cannot be honoured, by name and never by value."""


def read_options(address: str) -> Options:
    """Raises `ValueError`, with a line that names the option at fault."""
    given = other_options(address)
    try:
        options = Options(dialect().create_connect_args(database_url(address))[1])  # type: ignore[no-untyped-call]
    except ArgumentError:
        raise ValueError("host and port should name each server, and a number for it") from None
    fallback_name = given.pop("fallback_application_name", None)
    if name := given.pop("application_name", fallback_name):
        options.arguments["server_settings"] = {"application_name": name}
    if seconds := given.pop("connect_timeout", None):
        if not re.fullmatch(r"-?[0-9]{1,9}", seconds):
            raise ValueError("connect_timeout should be a whole number of seconds")
        options.arguments["timeout"] = int(seconds) if int(seconds) > 0 else None
    options.pooled = given.pop("pgbouncer", "").lower() in ("true", "1")
    _read_settings(given.pop("options", ""), options)
    _check_certificates(given, options)
    passed_on = {name: given.pop(name) for name in _READ_BY_ASYNCPG if name in given}
    options.arguments["dsn"] = f"postgresql://?{urlencode(passed_on)}"
    options.ignored += [
        name for name, value in given.items() if value.lower() not in _TRUE_ALREADY.get(name, ())
    ]
    return options


def _read_settings(text: str, options: Options) -> None:
    """`options` is a command line: `-c name=value` or `--name=value`, with `\\ ` for a space."""
    words = (re.sub(r"\\(.)", r"\1", word) for word in _WORD.findall(text))
    for word in words:
        if found := _SETTING.fullmatch(word + next(words, "") if word == "-c" else word):
            options.settings[found[1].replace("-", "_").lower()] = found[2]
        elif (rest := "options (other than -c name=value)") not in options.ignored:
            options.ignored.append(rest)


def _check_certificates(given: dict[str, str], options: Options) -> None:
    """Take out of `given` what asyncpg would treat otherwise than libpq does."""

    def ignore(name: str, why: str) -> None:
        if given.pop(name, None):
            options.ignored.append(f"{name} ({why})")

    mode = options.arguments.get("ssl") or os.environ.get("PGSSLMODE")
    if given.get("sslrootcert") == "system":
        if mode not in (None, "verify-full"):
            raise ValueError("sslrootcert=system should go with sslmode=verify-full")
        options.arguments["ssl"] = True  # To asyncpg: verify-full, by the system's authorities.
        del given["sslrootcert"]
        for name in _TLS:
            ignore(name, "not with sslrootcert=system")
    if mode in (None, "allow", "prefer"):
        for name in ("sslrootcert", "sslcrl"):
            ignore(name, "it needs sslmode=require or stricter")
    for name in _CERTIFICATES:
        if name in given and not os.access(Path(given[name]), os.R_OK):
            if name == "sslrootcert" and mode in ("verify-ca", "verify-full"):
                raise ValueError("sslrootcert should name a file that can be read")
            ignore(name, "its file cannot be read")
