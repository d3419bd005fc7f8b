"""CSV that a spreadsheet opens with every name as the text that it is."""

import csv
import io
from collections.abc import Iterable

import regex

_MONTHS = (
    "jan|feb|mar|mär|apr|abr|may|mai|jun|jul|aug|ago|sep|set|oct|okt|out|nov|dec|dic|dez|ene|fev"
)
# A formula, a number, a truth value, or a date such as the second Jan's name, "Jan 2".
_NOT_TEXT = regex.compile(
    rf"[\p{{N}}\p{{P}}\p{{Sm}}\p{{Sc}}]|(true|false)$|({_MONTHS})\p{{L}}*\W*\d+$", regex.IGNORECASE
)
# Where lists are split at semicolons, what follows one starts a cell of its own.
_FORMULA_INSIDE = regex.compile(r"(?<=;\s*)(?=[=+@-])")


def as_csv(rows: Iterable[Iterable[str | int | None]]) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(it) for it in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: str | int | None) -> str | int | None:
    if not isinstance(value, str):
        return value
    return "'" * bool(_NOT_TEXT.match(value)) + _FORMULA_INSIDE.sub("'", value)
