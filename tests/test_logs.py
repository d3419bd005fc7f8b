"""Log lines can be parsed, cannot be forged, and quote no exception."""

import json
import logging
import sys

from uno.logs import Formatter


def line(as_json=False, **fields):
    return Formatter(as_json=as_json).format(logging.makeLogRecord({"levelname": "INFO"} | fields))


def test_a_value_cannot_start_a_line_or_a_field_of_its_own():
    assert line(msg="joined", who="Sam\nlevel=error").endswith(
        'level=info message=joined who="Sam\\nlevel=error"'
    )


def test_an_exception_is_named_and_located_but_not_quoted():
    hand = "red-7 wild"
    try:
        raise ValueError(hand)
    except ValueError as error:
        message = f"Task exception was never retrieved\nfuture: <Task exception={error!r}>"
        written = line(as_json=True, msg=message, exc_info=sys.exc_info())
    assert hand not in written
    assert json.loads(written)["exception"] == "ValueError"
    assert "test_logs.py" in json.loads(written)["trace"]
