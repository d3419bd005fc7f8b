"""Turn tables and events into JSON and back.

Class names, and the names and order of fields, are the stored format. Adding a last field with a
default is safe; anything else needs a new `FORMAT`, and a step in `decode_table` to upgrade.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, get_type_hints

import orjson
from cattrs import Converter
from cattrs.cols import namedtuple_dict_structure_factory, namedtuple_dict_unstructure_factory
from cattrs.strategies import configure_tagged_union

from uno.engine.cards import FACES, Card, Face, Pile, card_of
from uno.engine.decks import DECKS, Deck
from uno.engine.events import Event
from uno.engine.history import Memory, Note
from uno.engine.position import Position
from uno.engine.state import Phase
from uno.table.deadlines import due_at
from uno.table.model import Table
from uno.table.view import Listing, table_view

FORMAT = 1
_FACE_NAMES = {face: name for name, face in FACES.items()}


class DamagedError(Exception):
    """A stored snapshot cannot be read."""


class NewerFormatError(Exception):
    """A stored snapshot was written by a later build, and must be left for that build."""


class _CardNames(dict[Card, str]):
    """Asked a hundred times for each snapshot, so it spares `functools.cache`'s call."""

    def __missing__(self, card: Card) -> str:
        self[card] = f"{card.face.name}/{card.back.name}" if card.back else card.face.name
        return self[card]


_card_name = _CardNames().__getitem__


@cache
def _card(name: str) -> Card:
    face, _, back = name.partition("/")
    return card_of(FACES[face], FACES[back] if back else None)


def _note(note: Note) -> tuple[Any, ...]:
    number, kind, seat, target, faces, amount, color = note
    return number, kind, seat, target, [_FACE_NAMES[face] for face in faces], amount, color


def _memory(memory: Memory) -> tuple[Any, ...]:
    played, drew_on, room = memory
    return list(map(_FACE_NAMES.__getitem__, played)), list(map(sorted, drew_on)), room


def _from_list(kind: Any, made: Converter) -> Callable[[list[Any], Any], Any]:
    """For a named tuple, which may have gained or not yet have a last field."""
    hooks = [(made.get_structure_hook(it), it) for it in get_type_hints(kind).values()]
    return lambda values, _: kind(
        *[hook(v, it) for v, (hook, it) in zip(values, hooks, strict=False)]
    )


def _make_converter() -> Converter:
    made = Converter(unstruct_collection_overrides={frozenset: sorted})
    made.register_unstructure_hook(Face, _FACE_NAMES.__getitem__)
    made.register_structure_hook(Face, lambda name, _: FACES[name])
    made.register_unstructure_hook(Card, _card_name)
    made.register_structure_hook(Card, lambda name, _: _card(name))
    made.register_unstructure_hook(Deck, lambda deck: deck.name)
    made.register_structure_hook(Deck, lambda name, _: DECKS[name])
    made.register_unstructure_hook_func(
        lambda kind: kind == Pile, lambda pile: " ".join(map(_card_name, pile))
    )
    made.register_structure_hook_func(
        lambda kind: kind == Pile, lambda names, _: tuple(map(_card, names.split()))
    )
    made.register_unstructure_hook(Position, namedtuple_dict_unstructure_factory(Position, made))
    made.register_structure_hook(Position, namedtuple_dict_structure_factory(Position, made))
    # These are most of a snapshot's values, and cattrs would call a hook for each.
    made.register_unstructure_hook(Note, _note)
    made.register_unstructure_hook(Memory, _memory)
    for kind in (Note, Memory, Listing):
        made.register_structure_hook(kind, _from_list(kind, made))
    configure_tagged_union(Phase, made, tag_name="is")
    configure_tagged_union(Event, made, tag_name="is")
    return made


converter = _make_converter()


def dumps(value: Any, kind: Any = None) -> str:
    return orjson.dumps(converter.unstructure(value, kind)).decode()


def encode_table(table: Table) -> str:
    return dumps(table)


def decode_table(snapshot: str, format_number: int) -> Table:
    if format_number > FORMAT:
        raise NewerFormatError(f"format {format_number}; this build reads up to {FORMAT}")
    try:
        table = converter.structure(orjson.loads(snapshot), Table)
        # Well-formed JSON can still be nonsense, such as a turn on a seat that is not there.
        due_at(table)
        for person in table.people[:1]:
            table_view(table, person, table.updated_at)
    except Exception as error:
        # Only the kind of error is kept: its text could quote a hand.
        raise DamagedError(type(error).__name__) from None
    return table


def encode_events(events: Sequence[Event]) -> str:
    return dumps(events, list[Event])


def decode_events(stored: str) -> list[Event]:
    return converter.structure(orjson.loads(stored), list[Event])
