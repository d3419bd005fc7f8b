"""Everything that can happen to a tournament. `by` is a player's identity."""

from dataclasses import dataclass

from uno.table.model import Person, Result
from uno.tournaments.model import Terms


@dataclass(frozen=True, slots=True)
class Enter:
    """Again, it changes the name, or brings back someone who left."""

    person: Person


@dataclass(frozen=True, slots=True)
class Withdraw:
    by: str
    forget: bool = False
    """Take one's name along, as a deleted account does."""


@dataclass(frozen=True, slots=True)
class Become:
    """`player` has signed up or in, changed face, or moved their seat to another browser."""

    player: str
    person: Person
    seat_only: bool = False
    """An organiser who moves their seat to a phone goes on running it from where they were."""


@dataclass(frozen=True, slots=True)
class Count:
    """One of its tables has a result."""

    table_id: str
    result: Result
    round_id: str


@dataclass(frozen=True, slots=True)
class Advance:
    """Do whatever is due. Harmless when nothing is."""

    closed: frozenset[str] = frozenset()
    """Tables that were closed without a result, as an unreadable one is by the operator."""


@dataclass(frozen=True, slots=True)
class OrdersGiven:
    number: int


@dataclass(frozen=True, slots=True)
class ByOrganiser:
    by: str


@dataclass(frozen=True, slots=True)
class SetTerms(ByOrganiser):
    terms: Terms


@dataclass(frozen=True, slots=True)
class Begin(ByOrganiser):
    pass


@dataclass(frozen=True, slots=True)
class EndBreak(ByOrganiser):
    pass


@dataclass(frozen=True, slots=True)
class Hold(ByOrganiser):
    on: bool


@dataclass(frozen=True, slots=True)
class Disqualify(ByOrganiser):
    target: int


@dataclass(frozen=True, slots=True)
class End(ByOrganiser):
    pass


TournamentCommand = Enter | Withdraw | Become | Count | Advance | OrdersGiven | ByOrganiser
