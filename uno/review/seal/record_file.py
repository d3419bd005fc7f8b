"""Write a record as JSON, and read one back. docs/shuffle.md describes the format.

Other people's programs read it, so it is kept apart from the way that events are stored.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from cattrs import BaseValidationError, Converter, transform_error
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from uno.engine.cards import FACES, Card, card_of
from uno.engine.events import Event
from uno.engine.shuffling import SEED_BYTES
from uno.review.seal.record import RoundRecord

FORMAT = 1
LARGEST_MEGABYTES = 32
"""A round of 150 moves takes about 30 kB, and one of 5,000 about 1 MB."""
LARGEST_BYTES = LARGEST_MEGABYTES * 1_000_000

_KINDS = {kind.__name__: kind for kind in get_args(Event)}
_HEX_DIGITS = 2 * SEED_BYTES


class NotARecordError(Exception):
    """The message says what is wrong. It never quotes the file, which could hold anything."""


def lines(record: RoundRecord) -> Iterator[str]:
    """The file, with a line for each event, so that a long one can be written a piece at a time."""
    heading = {"format": FORMAT} | _write_heading(record)
    yield "{\n"
    for key, value in heading.items():
        yield f'  "{key}": {json.dumps(value)},\n'
    yield '  "events": [\n'
    for number, event in enumerate(record.events, start=1):
        entry = {"number": number, "event": type(event).__name__} | _converter.unstructure(event)
        yield f"    {json.dumps(entry)}{',' if number < len(record.events) else ''}\n"
    yield "  ]\n}\n"


def read(content: bytes) -> RoundRecord:
    written = _json_object(content)
    if type(number := written.get("format")) is not int or not {"seal", "events"} <= written.keys():
        raise NotARecordError('It is JSON, but lacks a "format" number, a "seal" or "events".')
    if number != FORMAT:
        raise NotARecordError(f"This version of uno reads only format {FORMAT}. Try a newer one.")
    if not isinstance(written["events"], list):
        raise NotARecordError('Its "events" are not a list.')
    try:
        record = _read_heading(written, RoundRecord)
    except BaseValidationError as error:
        raise NotARecordError(f"It has {_fault(error)}.") from None
    return replace(
        record,
        seal=_hex(record.seal, "seal"),
        seed=_hex(record.seed, "seed"),
        events=tuple(_event(it, number) for number, it in enumerate(written["events"], start=1)),
    )


def _json_object(content: bytes) -> dict[str, Any]:
    if len(content) > LARGEST_BYTES:
        raise NotARecordError(f"It is over {LARGEST_MEGABYTES} MB, far more than a round takes.")
    if not content.strip():
        raise NotARecordError("It is empty.")
    try:
        written = json.loads(content)
    except json.JSONDecodeError as error:
        if error.doc.lstrip().startswith("<"):
            raise NotARecordError("It looks like a saved web page.") from None
        where = f"line {error.lineno}, column {error.colno}"
        raise NotARecordError(f"It is not JSON, or is cut short: see {where}.") from None
    except UnicodeDecodeError:
        raise NotARecordError("It is not text in UTF-8, UTF-16 or UTF-32.") from None
    except (RecursionError, ValueError):
        raise NotARecordError("It is nested too deeply, or has too long a number.") from None
    if not isinstance(written, dict):
        raise NotARecordError("It is JSON, but not an object.")
    return written


def _hex(digits: str | None, field: str) -> str | None:
    if digits is not None and not re.fullmatch(f"[0-9a-fA-F]{{{_HEX_DIGITS}}}", digits):
        raise NotARecordError(f"Its {field} is not {_HEX_DIGITS} hex digits.")
    return digits and digits.lower()


def _event(entry: Any, number: int) -> Event:
    if not isinstance(entry, dict) or str(entry.get("event")) not in _KINDS:
        raise NotARecordError(f"Event {number} is of no known kind.")
    if entry.get("number") != number:
        raise NotARecordError(f"Event {number} is missing, or another is in its place.")
    try:
        event: Event = _converter.structure(entry, _KINDS[entry["event"]])
    except BaseValidationError as error:
        raise NotARecordError(f"Event {number} has {_fault(error)}.") from None
    return event


def _fault(error: BaseValidationError) -> str:
    """cattrs gives each fault as "reason @ $.path"."""
    path = transform_error(error, format_exception=lambda *_: "")[0].partition("$.")[2]
    return f"a missing or impossible value for {path}"


def _card(name: str, _: type) -> Card:
    face, slash, back = name.partition("/")
    return card_of(FACES[face], FACES[back] if slash else None)


def _exactly(value: Any, kind: type) -> Any:
    """By itself cattrs would take 2.5 for 2, and "no" for true."""
    if type(value) is not kind:
        raise TypeError(kind)
    return value


_converter = Converter()
_converter.register_unstructure_hook(Card, lambda card: "/".join(it.name for it in card if it))
_converter.register_structure_hook(Card, _card)
_converter.register_structure_hook(int, _exactly)
_converter.register_structure_hook(bool, _exactly)
_write_heading = make_dict_unstructure_fn(RoundRecord, _converter, events=override(omit=True))
_read_heading = make_dict_structure_fn(RoundRecord, _converter, events=override(omit=True))
