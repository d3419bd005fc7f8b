"""Describe the shape of everything that is stored as JSON, one line for each value."""

from dataclasses import is_dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

from uno.engine.cards import FACES, Card, Face
from uno.engine.decks import DECKS, Deck
from uno.engine.events import Event
from uno.table.model import Table
from uno.table.results import RoundSummary
from uno.table.telling.chat import PHRASES
from uno.table.view import Listing
from uno.tournaments.model import Tournament

STORED = {
    "snapshot": Table,
    "log": Event,
    "summary": RoundSummary,
    "listing": Listing,
    "tournament": Tournament,
}


def shape():
    lines = [f"faces: {' '.join(sorted(FACES))}", f"decks: {' '.join(sorted(DECKS))}"]
    lines.append(f"quick phrases, stored by number: {len(PHRASES)}")
    return lines + [line for name, kind in STORED.items() for line in _describe(name, kind)]


def _describe(path, kind):
    parts = [it for it in get_args(kind) if it is not ...]
    if get_origin(kind) in (Union, UnionType):
        others = [it for it in parts if it is not NoneType]
        path += "?" if NoneType in parts else ""
        for it in others:  # Where there is a choice of classes, the class's name is stored.
            yield from _describe(f"{path}<{it.__name__}>" if others[1:] else path, it)
    elif parts:
        for it in parts:
            yield from _describe(f"{path}[]", it)
    elif kind in (Face, Card, Deck, int, float, bool, str):
        yield f"{path}: {kind.__name__}"
    elif issubclass(kind, Enum):
        yield f"{path}: {' '.join(sorted(str(it.value) for it in kind))}"
    else:
        assert is_dataclass(kind) or issubclass(kind, tuple), kind
        fields = get_type_hints(kind)
        if not fields:
            yield path
        for place, (name, it) in enumerate(fields.items()):
            key = name if is_dataclass(kind) else f"{place}-{name}"  # A tuple's order is stored.
            yield from _describe(f"{path}.{key}", it)
