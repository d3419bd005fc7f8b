"""A round's shuffles, all from one seed. docs/shuffle.md says how anyone can repeat them."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Protocol, TypeVar

T = TypeVar("T")

SEED_BYTES = 32


class Shuffler(Protocol):
    """All that the engine asks of chance. A `random.Random` is one."""

    def sample(self, population: Sequence[T], k: int, /) -> list[T]: ...

    def shuffle(self, cards: list[Any], /) -> None: ...


@dataclass(slots=True)
class SeededShuffler:
    seed: bytes
    done: int = 0
    """How many shuffles the round has had."""

    def sample(self, population: Sequence[T], k: int, /) -> list[T]:
        """Give each place a hash of its own, and sort by those."""
        prefix = self.seed + self.done.to_bytes(4, "big")
        self.done += 1
        places = sorted(
            range(len(population)),
            key=lambda place: sha256(prefix + place.to_bytes(4, "big")).digest(),
        )
        return [population[place] for place in places[:k]]

    def shuffle(self, cards: list[Any], /) -> None:
        cards[:] = self.sample(cards, len(cards))


def seal_of(seed: str) -> str:
    """Both are in hex. The seal can be shown while the seed is secret, and fits no other seed."""
    return sha256(bytes.fromhex(seed)).hexdigest()
