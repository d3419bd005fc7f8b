"""Turn tables, tournaments and events into JSON and back.

What this writes is a stored format: see `formats.py` before changing any class that it stores.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, get_type_hints

import orjson
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.cols import namedtuple_dict_structure_factory, namedtuple_dict_unstructure_factory
from cattrs.strategies import configure_tagged_union

from uno.engine.cards import FACES, Card, Face, Pile, card_of
from uno.engine.decks import DECKS, Deck
from uno.engine.events import Event
from uno.engine.history import Memory, Note
from uno.engine.position import Position
from uno.engine.state import Phase
from uno.storage import formats
from uno.table.deadlines import due_at
from uno.table.model import Table
from uno.table.results import with_result
from uno.table.telling import story
from uno.table.view import Listing, table_view
from uno.tournaments.model import Tournament

T = TypeVar("T")

_FACE_NAMES = {face: name for name, face in FACES.items()}


class UnreadableError(Exception):
    """This build cannot wholly read something stored. The message never quotes it."""


@cache
def _card_name(card: Card) -> str:
    return f"{card.face.name}/{card.back.name}" if card.back else card.face.name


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
    """A named tuple is stored as a list. Fields that the list lacks take their defaults."""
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
    """Raises `UnreadableError`, unless saving the table again would keep all that is stored."""
    table = _decode_whole(snapshot, format_number, Table)
    with _reading():
        table = with_result(story.brought_up_to_date(table))
        # Well-formed JSON can still be nonsense, such as a turn on a seat that is not there.
        due_at(table)
        for person in table.people[:1]:
            table_view(table, person, table.updated_at)
    return table


def decode_tournament(snapshot: str, format_number: int) -> Tournament:
    """As `decode_table`."""
    return _decode_whole(snapshot, format_number, Tournament)


def _decode_whole(snapshot: str, format_number: int, kind: type[T]) -> T:
    if format_number > formats.FORMAT:
        raise UnreadableError(f"format {format_number}; this build reads up to {formats.FORMAT}")
    with _reading():
        stored = orjson.loads(snapshot)
        if kind is Table:  # A tournament has had only one shape.
            formats.upgrade(stored, format_number)
        value = converter.structure(stored, kind)
        whole = _keeps(orjson.loads(dumps(value)), stored)
    if not whole:
        raise UnreadableError("a field or a value that this build would lose")
    return value


def _keeps(written: Any, stored: Any) -> bool:
    """Whether `written` has every value of `stored` in the same place. It may have more fields."""
    if written == stored:
        return True
    if isinstance(written, dict) and isinstance(stored, dict):
        return all(key in written and _keeps(written[key], it) for key, it in stored.items())
    if isinstance(written, list) and isinstance(stored, list):
        return len(written) >= len(stored) and all(map(_keeps, written, stored))
    return False


def encode_events(events: Sequence[Event]) -> str:
    return dumps(events, list[Event])


def loads(stored: str, kind: type[T]) -> T:
    """For what is only shown and never saved again. Raises `UnreadableError`."""
    with _reading():
        return converter.structure(orjson.loads(stored), kind)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise UnreadableError(_describe(error)) from None


def _describe(error: Exception) -> str:
    """The kind of error, and the field if it is known. An error's own text could quote a hand."""
    if isinstance(error, BaseValidationError):
        return transform_error(error, format_exception=lambda it, _: type(it).__name__)[0]
    return type(error).__name__
