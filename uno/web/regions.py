"""The small frozen input of each region. Its template in `templates/regions` sees nothing else."""

from typing import Any, NamedTuple

from uno.engine.cards import Color, Face
from uno.engine.history import Note
from uno.engine.position import Standing
from uno.engine.state import Evidence
from uno.engine.view import SeatView
from uno.table.model import ChatLine, Status
from uno.table.powers import Power
from uno.table.results import Ranking
from uno.table.view import Profile, Setup, Timer

Region = tuple[Any, ...]
Regions = dict[str, Region]
"""By the id of the element that each one replaces."""


class Stage(NamedTuple):
    """The frame that the main regions sit in. When it changes, they are all sent inside it."""

    page: str
    """A page that finds this changed reloads itself, since it is from another build.

    Its template adds the language, for the same reason.
    """
    scene: str
    two_sided: bool = False
    left: tuple[str, ...] = ()
    top: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    watching: bool = False


class Felt(NamedTuple):
    """Carries the turn for the seats to pick up in CSS, so that they need not be sent again."""

    color: Color | None = None
    turn: int | None = None
    reversed: bool = False
    dark: bool = False
    paused: bool = False
    champion: bool = False


class Heading(NamedTuple):
    setup: Setup
    new_host: bool = False
    """The reader hosts a table that someone else opened."""
    watchers: tuple[str, ...] = ()


class Seat(NamedTuple):
    number: int
    who: Profile
    hand: SeatView
    near_knockout: bool = False


class Deck(NamedTuple):
    cards: int
    back: Face | None


class Discard(NamedTuple):
    top: Face
    color: Color
    penalty: int = 0


class Underside(NamedTuple):
    face: Face | None


class Ask(NamedTuple):
    """The one sentence that says what the table is waiting for."""

    status: Status
    topic: str
    mine: bool = False
    name: str = ""
    color: Color | None = None
    top: Face | None = None
    total: int = 0
    at_least: int = 0
    soon: bool = False
    """A bot is about to move, so a long silence means that the stream has stalled."""


class Countdown(NamedTuple):
    timer: Timer | None


class Held(NamedTuple):
    id: str
    face: Face
    playable: bool = False
    picker: int | None = None
    """The prompt, if this card opens a picker."""
    new: bool = False


class Picker(NamedTuple):
    face: Face
    colors: tuple[Color, ...]
    targets: tuple[tuple[Profile, int], ...]
    """Each with the size of their hand."""


class Hand(NamedTuple):
    code: str
    cards: tuple[Held, ...]
    size: int
    prompt: int | None
    """None unless one of the cards can be played, so that others' moves leave this alone."""
    on_turn: bool
    pickers: tuple[Picker, ...]
    roulette: tuple[Color, ...]
    suspect: tuple[str, Color] | None
    """The name of the player who can be challenged, and the colour that they should not hold."""


class Shown(NamedTuple):
    """The hand that this seat challenged."""

    name: str = ""
    evidence: Evidence | None = None


class Move(NamedTuple):
    """The big button: draw, take a penalty, or pass."""

    code: str
    action: str | None = None
    prompt: int | None = None
    penalty: int = 0
    urged: bool = False
    fatal: bool = False
    """It is sure to knock its player out."""


class Call(NamedTuple):
    code: str
    legal: bool
    called: bool


class Catch(NamedTuple):
    code: str
    target: Profile | None


class Notice(NamedTuple):
    code: str
    topic: str | None = None
    name: str = ""


class Plight(NamedTuple):
    """The last thing done to the reader, and their hand's size if it is near the `limit`."""

    note: Note | None = None
    name: str | None = None
    target: str | None = None
    held: int = 0
    limit: int = 0


class Line(NamedTuple):
    """One of the log's slots. Notes take them in rotation, so a move sends only its own."""

    slot: int
    note: Note | None = None
    name: str | None = None
    target: str | None = None


class Invite(NamedTuple):
    setup: Setup
    link: str


class Roster(NamedTuple):
    code: str
    members: tuple[Profile, ...]
    me: int
    powers: frozenset[Power]


class Score(NamedTuple):
    who: Profile
    standing: Standing
    cards: tuple[Face, ...]
    points: int
    score: int
    won: bool
    mine: bool


class Scores(NamedTuple):
    rows: tuple[Score, ...]
    target: int
    final: bool = False


class Next(NamedTuple):
    """The way on from the waiting room or the end of a round."""

    code: str
    rematch: bool
    may_start: bool
    may_arrange: bool
    seated: int
    ranking: Ranking | None
    guest: bool
    match: str | None
    """At a table with a target score, whether the match is `on` or `won`."""
    replay: str | None


class Chat(NamedTuple):
    lines: tuple[ChatLine, ...]
    me: int
    free_text: bool


class Menu(NamedTuple):
    setup: Setup
    me: int
    powers: frozenset[Power]
    members: tuple[Profile, ...]
    """Empty in the waiting room, which lists them itself."""
    guest: bool


class Leave(NamedTuple):
    code: str
    in_round: bool
