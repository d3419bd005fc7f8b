"""The regions of a table's page that are there in every scene."""

from typing import NamedTuple

from uno.engine.cards import Color, Face
from uno.engine.history import Note
from uno.table.model import ChatLine, Pace, Reacted, Solo, Status, Topic
from uno.table.powers import Power
from uno.table.view import Profile, Setup, TimeLeft
from uno.web.render.regions.registry import drawn_by


@drawn_by("page/stage.html")
class Stage(NamedTuple):
    """The layout of the page's main regions. When it changes, they are all sent inside it."""

    page: str
    """What only a reload can change: the build."""
    scene: str
    two_sided: bool = False
    left: tuple[str, ...] = ()
    top: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    watching: bool = False
    scored: bool = False
    open_partner: bool = False
    hand_only: bool = False
    paired: bool = False
    """At the end of a round of partners, whose scores need more room."""
    on_tv: bool = False
    """In the waiting room. The screen shows the invitation, so here the people come first."""
    seal: str = ""
    hints_from: str = ""
    """The table's code, if the reader may ask for hints."""


@drawn_by("page/felt.html")
class Felt(NamedTuple):
    """The background. CSS lights a seat from its `turn`, so a new turn sends no seat again."""

    color: Color | None = None
    turn: int | None = None
    reversed: bool = False
    dark: bool = False
    paused: bool = False
    champion: bool = False
    harsh: bool = False
    """No Mercy has a look of its own."""
    company: bool = False
    """There is, or may soon be, someone to talk to, so a wide screen keeps the chat open."""


@drawn_by("page/heading.html")
class Heading(NamedTuple):
    setup: Setup
    new_host: bool = False
    """The role has changed hands, and is the reader's now."""
    watchers: tuple[str, ...] = ()
    podium: bool = False
    """A match is being played, or its end is showing."""
    one_room: bool = False
    """The page may show teams, a helping hand, only the hand, or the order of seats."""
    on_tv: bool = False


@drawn_by("page/heat_heading.html")
class HeatHeading(NamedTuple):
    """In place of `Heading`, at a tournament's table."""

    title: str
    time_left: TimeLeft
    over: bool
    onward: str
    """The path that the page goes on to, once the scores have shown."""


class NewsItem(NamedTuple):
    version: int
    topic: Topic
    name: str
    mine: bool


@drawn_by("page/news.html")
class News(NamedTuple):
    items: tuple[NewsItem, ...]
    pace: Pace | None = None
    reactions: tuple[tuple[Reacted, str, bool], ...] = ()
    """Other people's, each with its sender's name and whether they have a seat to show it."""


@drawn_by("page/site_notice.html")
class SiteNotice(NamedTuple):
    """From the operator, to everyone. With no text it is an empty place for the next one."""

    text: str = ""
    number: int = 0
    """Differs from one notice to the next."""


@drawn_by("page/status_line.html")
class StatusLine(NamedTuple):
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
    exposed: bool = False
    """The reader can be caught for not calling UNO."""
    partner: str = ""
    """Who has won together with `name`, or with the reader."""


@drawn_by("page/countdown.html")
class Countdown(NamedTuple):
    seconds: int = 0
    """The length of a turn, or 0 if this one is not timed."""
    spent: float = 0
    prompt: int = 0
    """It makes each turn's region differ, so that the page restarts its timer."""


@drawn_by("page/log_line.html")
class LogLine(NamedTuple):
    """The log has twelve of these. A new note replaces the oldest, so a move sends one line."""

    slot: int
    note: Note | None = None
    name: str | None = None
    target: str | None = None


@drawn_by("page/chat.html")
class Chat(NamedTuple):
    lines: tuple[ChatLine, ...]
    me: int
    free_text: bool
    turned_off: bool
    """By the host, at a table that could have typed messages."""


@drawn_by("page/menu.html", own_cache=0)
class Menu(NamedTuple):
    setup: Setup
    me: Profile
    powers: frozenset[Power]
    members: tuple[Profile, ...]
    """Only the people in the waiting room, which lists everyone itself."""
    guest: bool
    screens: tuple[int, ...]
    hand_only: bool
    seal: str
    muted: frozenset[int]
    in_play: bool
    """The first deal has been made."""


@drawn_by("page/leave_button.html")
class LeaveButton(NamedTuple):
    code: str
    in_round: bool
    scheduled: bool = False
    solo: Solo | None = None
    play_now: bool = False
