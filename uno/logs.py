"""One line for each log record, as `key=value` text or as JSON.

Values are passed in `extra` and quoted here, so nothing that a user typed can forge a line.
"""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="seconds"),
            "level": record.levelname.lower(),
            # asyncio's further lines quote the exception of the task that failed.
            "message": record.getMessage().partition("\n")[0],
            **{key: value for key, value in vars(record).items() if key not in _STANDARD},
        }
        if record.exc_info and record.exc_info[0]:
            # An exception's own text is left out: it could quote a hand or a password.
            frames = traceback.extract_tb(record.exc_info[2])
            fields["exception"] = record.exc_info[0].__name__
            fields["trace"] = " > ".join(f"{it.filename}:{it.lineno} {it.name}" for it in frames)
        if self._as_json:
            return json.dumps(fields, default=str)
        return " ".join(f"{key}={_quoted(str(value))}" for key, value in fields.items())


def configure_logs(log_format: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Formatter(as_json=log_format == "json"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("uno").setLevel(logging.INFO)


def _quoted(value: str) -> str:
    plain = value and value.isascii() and value.isprintable() and not set(value) & set(' "=\\')
    return value if plain else json.dumps(value)
