"""Which template draws each kind of region."""

from collections.abc import Callable
from typing import Any, TypeVar

Region = tuple[Any, ...]
Regions = dict[str, Region]
"""By the id of the element that each one replaces."""
Kind = TypeVar("Kind", bound=type)

TEMPLATE_OF: dict[type, str] = {}
SELDOM_REPEATED: set[type] = set()
"""Caching these would only push out the regions that are."""


def drawn_by(template: str, *, repeated: bool = True) -> Callable[[Kind], Kind]:
    def register(kind: Kind) -> Kind:
        TEMPLATE_OF[kind] = f"regions/{template}"
        if not repeated:
            SELDOM_REPEATED.add(kind)
        return kind

    return register
