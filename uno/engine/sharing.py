"""Cache the last result, since every reader of a table asks for the same one."""

from collections.abc import Callable
from typing import Any, TypeVar

A = TypeVar("A")
T = TypeVar("T")


def shared(function: Callable[[A], T]) -> Callable[[A], T]:
    """The argument is compared by identity, as hashing a round would cost more than the work."""
    last: tuple[object, Any] = object(), None

    def remembering(frozen: A) -> T:
        nonlocal last
        if (known := last)[0] is not frozen:
            known = last = frozen, function(frozen)
        result: T = known[1]
        return result

    return remembering
