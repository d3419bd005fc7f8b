"""Read a long list one page at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import Row, Select

from uno.storage.database import Database

T = TypeVar("T")

PAGE_SIZE = 20
LAST_PAGE = 100_000


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: list[T]
    number: int
    """From 1."""
    more: bool


async def read_page(
    database: Database, query: Select[Any], number: int, convert: Callable[[Row[Any]], T]
) -> Page[T]:
    number = min(max(number, 1), LAST_PAGE)
    rows = await database.rows(query.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1))
    return Page([convert(row) for row in rows[:PAGE_SIZE]], number, len(rows) > PAGE_SIZE)
