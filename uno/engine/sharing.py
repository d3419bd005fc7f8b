"""Work out once what all of a table's readers ask for, one after another."""

from collections.abc import Callable
from typing import Any, TypeVar

A = TypeVar("A")
T = TypeVar("T")


def shared(function: Callable[[A], T]) -> Callable[[A], T]:
    """Remember the last call alone, by identity: hashing a round would cost more than the work."""
    last: tuple[object, Any] = object(), None

    def remembering(frozen: A) -> T:
        nonlocal last
        if (known := last)[0] is not frozen:
            known = last = frozen, function(frozen)
        result: T = known[1]
        return result

    return remembering
