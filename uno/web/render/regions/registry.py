"""Which template draws each kind of region."""

from collections.abc import Callable
from typing import Any, TypeVar

Region = tuple[Any, ...]
Regions = dict[str, Region]
"""By the id of the element that each one replaces."""
Kind = TypeVar("Kind", bound=type)

TEMPLATE_OF: dict[type, str] = {}
OWN_CACHE_OF: dict[type, int] = {}
"""The size of a kind's own cache, or 0 if it is seldom seen twice. The other kinds share one."""


def drawn_by(template: str, *, own_cache: int | None = None) -> Callable[[Kind], Kind]:
    def register(kind: Kind) -> Kind:
        TEMPLATE_OF[kind] = f"regions/{template}"
        if own_cache is not None:
            OWN_CACHE_OF[kind] = own_cache
        return kind

    return register
