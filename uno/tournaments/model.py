"""A tournament at one moment: everything that its snapshot stores."""

from dataclasses import dataclass, replace
from enum import StrEnum

from uno.engine.rules import HouseRule, Mode

FEWEST_ENTRANTS = 4
MOST_ENTRANTS = 200
FINALISTS = 4
BREAK_SECONDS = 20
LONGEST_PAUSE_SECONDS = 15 * 60
"""So that an organiser who pauses and then leaves holds nobody up for good."""


class Progress(StrEnum):
    """The values are public, in `data-status`."""

    GATHERING = "lobby"
    PLAYING = "playing"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Terms:
    """What the organiser chooses."""

    title: str = ""
    mode: Mode = Mode.NORMAL
    house_rules: tuple[HouseRule, ...] = ()
    heats: int = 3
    minutes: int = 8
    turn_seconds: int = 30


class Part(StrEnum):
    """Whether an entrant is still taking part."""

    IN = "in"
    LEFT = "left"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Entry:
    """One person's place in a tournament."""

    number: int
    """Shown in forms as `target`. Never used again in this tournament."""
    player: str
    name: str
    avatar: str
    account: bool
    lot: int
    """Drawn on entering. It is the last tie-break."""
    part: Part = Part.IN


@dataclass(frozen=True, slots=True)
class Finish:
    place: int
    won: bool
    in_hand: int


@dataclass(frozen=True, slots=True)
class Bout:
    """One table's round in a heat."""

    table_id: str
    code: str
    entries: tuple[int, ...]
    """By seat, as are the finishes."""
    finishes: tuple[Finish, ...] = ()
    """Empty until the round is over."""
    replay: str = ""


@dataclass(frozen=True, slots=True)
class Heat:
    bouts: tuple[Bout, ...]
    final: bool = False


@dataclass(frozen=True, slots=True)
class Tournament:
    id: str
    code: str
    terms: Terms
    organiser: str
    club: str = ""
    network: str = ""
    """As a table's, and given to each of its tables."""
    version: int = 0
    updated_at: float = 0
    entries: tuple[Entry, ...] = ()
    entries_ever: int = 0
    heats: tuple[Heat, ...] = ()
    """Those that have begun, the final among them."""
    since: float = 0
    """When this heat or this break began, moved on by each pause and outage."""
    paused_at: float | None = None
    over: bool = False
    orders: int = 0
    """Rises whenever the tables in play have to be told something."""
    orders_given: int = 0
    """Catches up once they all have been. Until then any process may tell them."""

    @property
    def path(self) -> str:
        return f"/e/{self.code}"

    @property
    def progress(self) -> Progress:
        if self.over:
            return Progress.OVER
        return Progress.PLAYING if self.heats else Progress.GATHERING

    @property
    def in_play(self) -> list[Bout]:
        """The bouts that have no result. After an early end they never get one."""
        return [it for heat in self.heats[-1:] for it in heat.bouts if not it.finishes]

    @property
    def in_a_break(self) -> bool:
        return self.progress is Progress.PLAYING and not self.in_play

    @property
    def field(self) -> list[Entry]:
        return [it for it in self.entries if it.part is Part.IN]

    @property
    def in_the_final(self) -> bool:
        """It has begun, or has been played."""
        return any(it.final for it in self.heats)

    @property
    def has_a_heat_to_come(self) -> bool:
        """Other than the final."""
        return not (self.over or self.in_the_final) and len(self.heats) < self.terms.heats

    def entry_of(self, player: str) -> Entry | None:
        return next((it for it in self.entries if player and it.player == player), None)

    def is_in(self, player: str) -> bool:
        """They have entered, and have neither left nor been removed."""
        entry = self.entry_of(player)
        return entry is not None and entry.part is Part.IN

    def bout_of(self, entry: Entry) -> Bout | None:
        """The one that they are in now."""
        if self.over or entry.part is not Part.IN:
            return None
        return next((it for it in self.in_play if entry.number in it.entries), None)

    def with_entry(self, entry: Entry) -> "Tournament":
        entries = tuple(entry if it.number == entry.number else it for it in self.entries)
        return replace(self, entries=entries)
