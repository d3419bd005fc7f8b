"""A table at one moment, as its snapshot stores it, and what a command is given to change it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple

from uno.bots.policy import Level
from uno.engine.cards import Color, Face
from uno.engine.events import Event
from uno.engine.history import Note
from uno.engine.position import Standing
from uno.engine.rules import HouseRule, Mode, Rules, rules_for
from uno.engine.state import Over, Round
from uno.lessons.topics import LessonProgress
from uno.table.avatars import Reaction

TURN_SECONDS = (0, 15, 30, 60)
TIMEOUTS_TO_IDLE = 2

Line = tuple[Note, ...]
"""One line of a round's story: a move, and what came of it."""


class Status(StrEnum):
    WAITING = "lobby"
    """In the waiting room, before the first deal. The value is public, in `data-status`."""
    PLAYING = "playing"
    PAUSED = "paused"
    OVER = "over"
    CLOSED = "closed"


class Pace(StrEnum):
    """How quickly bots and stand-ins move."""

    RELAXED = "relaxed"
    NORMAL = "normal"
    FAST = "fast"


@dataclass(frozen=True, slots=True)
class Options:
    """What the host chooses."""

    mode: Mode
    title: str = ""
    turn_seconds: int = 30
    private: bool = False
    password_hash: str | None = None
    free_text: bool = True
    locked: bool = False
    house_rules: tuple[HouseRule, ...] = ()
    target_score: int = 0
    """What wins a match. With 0 the scores are just the evening's tally."""
    pace: Pace = Pace.NORMAL
    auto_draw: bool = False
    """For someone who is alone with bots: a draw that they cannot avoid is made for them."""

    @property
    def rules(self) -> Rules:
        return rules_for(self.mode, self.house_rules)


class Role(StrEnum):
    """What someone comes to a table for. The values are public, in the field `role`."""

    PLAY = "play"
    WATCH = "watch"
    SCREEN = "screen"


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who comes to a table. `player` is their identity across tables, or a screen's."""

    player: str
    name: str
    account: bool = False
    avatar: str = "fox"
    role: Role = Role.PLAY


@dataclass(frozen=True, slots=True)
class Screen:
    """A TV or a laptop that shows the table to a room. It is no member, so it can do nothing."""

    id: int
    """Numbered with the members, so that the host can name it as a `target`."""
    browser: str


@dataclass(frozen=True, slots=True)
class Muted:
    member: int
    player: str


@dataclass(frozen=True, slots=True)
class Member:
    """A person or a bot at this table, seated or watching."""

    id: int
    """Shown in forms as `target`. Never used again at this table."""
    name: str
    player: str | None = None
    level: Level | None = None
    seated: bool = True
    key: str = ""
    """The secret that moves this place to another browser."""
    absent_since: float | None = None
    timeouts: int = 0
    score: int = 0
    wins: int = 0
    account: bool = False
    avatar: str = "fox"
    ready: bool = False
    """They have asked for the next deal."""
    sitting_out: bool = False
    """They would rather watch. A round that they were dealt into is still theirs to finish."""
    has_played: bool = False
    helped: bool = False
    """UNO is called for them, and their turns have no clock."""
    hand_only: bool = False
    """Their page shows little but their cards, since the table is on a shared screen."""
    muted: tuple[Muted, ...] = ()
    """Those whose messages and reactions they are not shown."""

    @property
    def is_bot(self) -> bool:
        return self.player is None

    @property
    def absent(self) -> bool:
        return self.absent_since is not None

    @property
    def idle(self) -> bool:
        return self.timeouts >= TIMEOUTS_TO_IDLE

    @property
    def away(self) -> bool:
        """A stand-in plays this person's turns."""
        return self.absent or self.idle


@dataclass(frozen=True, slots=True)
class Entrant:
    """Who was dealt a seat of the round. It outlasts the member, who may leave."""

    member: int
    name: str
    account: bool = False
    """As it was at the deal."""
    bot: bool = False
    left_as: str | None = None
    """If they left in mid-round, the player whose record gets the loss."""
    removed_someone: bool = False
    avatar: str = "fox"
    helped: bool = False
    """As it was at the deal."""
    level: Level | None = None
    """A bot's. None also in a round dealt by format 1."""


@dataclass(frozen=True, slots=True)
class Tally:
    """The score of someone who has gone, kept in case they come back."""

    player: str
    score: int
    wins: int


class Ranking(StrEnum):
    """Whether a round counts towards the leaderboard, or why not."""

    RANKED = "ranked"
    HAS_BOTS = "has_bots"
    TOO_FEW_ACCOUNTS = "too_few_accounts"
    PARTNERS = "partners"
    HELPED = "helped"


@dataclass(frozen=True, slots=True)
class Placing:
    """How one seat finished a round."""

    member: int
    name: str
    player: str | None
    """Whose record it goes on. None for a bot, and for someone who was removed."""
    bot: bool
    account: bool
    place: int
    """From 1. Partners share a place, as do seats that tie."""
    standing: Standing
    in_hand: int
    """The points that this hand was worth to the winner."""
    score: int
    """At this table, with this round counted."""
    ranked: bool
    avatar: str
    team: int | None = None
    """From 0, in a round of partners."""
    helped: bool = False


class Feat(StrEnum):
    """What a round can be remembered for, the most memorable first."""

    COMEBACK = "comeback"
    HIT = "hit"
    KNOCKOUT = "knockout"
    CATCH = "catch"
    BLUFF_CALLED = "bluff_called"
    ONE_SHORT = "one_short"
    SWAP = "swap"
    LENGTH = "length"


@dataclass(frozen=True, slots=True)
class Highlight:
    feat: Feat
    seat: int | None
    target: int | None = None
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Result:
    """A finished round, and the terms that it was played on."""

    winner: int | None
    """A seat. None if the table closed before anyone had won."""
    points: int
    placings: tuple[Placing, ...]
    """By seat."""
    ranking: Ranking
    mode: Mode
    house_rules: tuple[HouseRule, ...]
    turn_seconds: int
    target_score: int
    won_match: bool
    rounds_won: int
    """By the winner, in this match or evening."""
    highlights: tuple[Highlight, ...]
    out_of_time: bool = False

    @property
    def winners(self) -> list[int]:
        """The winner's seat, then that of a partner who stayed, or of anyone who tied on time."""
        if self.winner is None:
            return []
        first = (seat for seat, it in enumerate(self.placings) if it.place == 1)
        return sorted(first, key=lambda seat: seat != self.winner)


class Topic(StrEnum):
    """What a piece of `News` is about."""

    HOST = "host"
    SETTINGS = "settings"
    PUBLIC = "public"
    PACE = "pace"
    LOCKED = "locked"
    UNLOCKED = "unlocked"
    TYPING_ON = "typing_on"
    TYPING_OFF = "typing_off"


@dataclass(frozen=True, slots=True)
class News:
    version: int
    at: float
    topic: Topic
    member: int
    """Who made the change or, for `HOST`, who has the role now."""


@dataclass(frozen=True, slots=True)
class PlannedCatch:
    """A bot's plan to catch someone who has not called UNO."""

    seat: int
    at: float


@dataclass(frozen=True, slots=True)
class PlannedJump:
    """A bot's plan to jump in."""

    seat: int
    at: float
    face: Face
    color: Color | None
    target: int | None


@dataclass(frozen=True, slots=True)
class RoundClock:
    """The times of a running round. `turn`, `prompt` and `exposed` say what they were set for."""

    turn: int
    prompt: int
    exposed: int | None
    started_at: float
    move_at: float
    """When a bot or a stand-in moves, if this turn is one of theirs."""
    catch: PlannedCatch | None = None
    frozen_at: float | None = None
    jump: PlannedJump | None = None


@dataclass(frozen=True, slots=True)
class ChatLine:
    number: int
    member: int
    name: str
    at: float
    phrase: int | None = None
    text: str = ""
    account: bool = False
    avatar: str = ""


@dataclass(frozen=True, slots=True)
class Reacted:
    number: int
    member: int
    reaction: Reaction
    at: float


@dataclass(frozen=True, slots=True)
class Parent:
    """What a table belongs to. That decides who may sit, and is where its members go afterwards."""

    path: str
    club: str = ""
    """The id of the club whose standings its rounds count in."""
    tournament: str = ""
    day: int = 0
    """Of a daily deal, counted in UTC from 1 January 1970."""


class Solo(StrEnum):
    """A table that deals one set round to one person."""

    LESSON = "lesson"
    DAILY = "daily"


@dataclass(frozen=True, slots=True)
class Schedule:
    """Runs a table that has no host. It plays one round, with a time limit, for a given list."""

    heat: int
    """From 1."""
    final: bool
    """A final is seated by standing, and any tie in it goes to the lower seat."""
    seconds: int
    began_at: float
    """Moved on by each pause and outage."""
    ended_at: float | None = None
    out_of_time: bool = False
    orders: int = 0
    """The number of the last orders that it obeyed, so that older ones arriving late do nothing."""


@dataclass(frozen=True, slots=True)
class Dealer:
    """Runs a Play now table, which has no host."""

    opened_at: float
    deal_at: float | None = None
    """None during a round."""


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    code: str
    options: Options
    chosen_code: bool = False
    version: int = 0
    updated_at: float = 0
    members: tuple[Member, ...] = ()
    """Those who are seated are in the order of play."""
    members_ever: int = 0
    host: int = 0
    """0 while there is only a shared screen, and at a table with a schedule or a dealer."""
    banned: tuple[str, ...] = ()
    round: Round | None = None
    round_number: int = 0
    lineup: tuple[Entrant, ...] = ()
    first_seat: int = 0
    clock: RoundClock | None = None
    paused_at: float | None = None
    chat: tuple[ChatLine, ...] = ()
    closed: bool = False
    round_id: str = ""
    """Names the round's results and, since it cannot be guessed, its replay."""
    ranked: bool = False
    turns_had: tuple[int, ...] = ()
    champion: int | None = None
    """The member who has won the match. The next deal starts a new one."""
    departed: tuple[Tally, ...] = ()
    knocked_out: tuple[int, ...] = ()
    """The round's seats, in the order that they went out."""
    result: Result | None = None
    """From the end of a round until the next deal."""
    news: tuple[News, ...] = ()
    network: str = ""
    """Stands for the address that the table was opened from, whose share of the server it uses."""
    story: tuple[Line, ...] = ()
    acted_at: tuple[int, ...] = ()
    """For each seat, the number of the first note of the last move that its person made."""
    highlights: tuple[Highlight, ...] = ()
    peaks: tuple[int, ...] = ()
    """For each seat, the most cards that it has held in this round."""
    reactions: tuple[Reacted, ...] = ()
    hurried: bool = False
    """The only person is out of this round, and has asked for its result."""
    reseated: bool = False
    """The host has changed the order of seats since the last deal."""
    screens: tuple[Screen, ...] = ()
    vacant_since: float | None = None
    """While a shared screen waits for the first person."""
    parent: Parent | None = None
    schedule: Schedule | None = None
    to_adopt: Options | None = None
    """Its club's new settings, until the round ends."""
    seed: str = ""
    """In hex, and as secret as a hand. Empty in a lesson, and in a round dealt by format 1."""
    shuffles: int = 0
    """How many the round has had."""
    lesson: LessonProgress | None = None
    dealer: Dealer | None = None

    @property
    def status(self) -> Status:
        if self.closed:
            return Status.CLOSED
        if self.round is None:
            return Status.WAITING
        if isinstance(self.round.phase, Over):
            return Status.OVER
        return Status.PLAYING if self.paused_at is None else Status.PAUSED

    @property
    def running(self) -> Round | None:
        """The round, while it is being played or paused."""
        state = self.round
        return None if self.closed or state is None or isinstance(state.phase, Over) else state

    @property
    def solo(self) -> Solo | None:
        if self.lesson:
            return Solo.LESSON
        return Solo.DAILY if self.parent and self.parent.day else None

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if member.player is not None]

    @property
    def seated(self) -> list[Member]:
        return [member for member in self.members if member.seated]

    @property
    def asleep(self) -> bool:
        """A table that runs itself plays on, since standings or ratings wait for its result."""
        return not (self.schedule or self.dealer) and all(person.absent for person in self.people)

    # Plain loops, because each move asks these a dozen times and a generator costs thrice as much.
    def member(self, member_id: int) -> Member | None:
        for member in self.members:
            if member.id == member_id:
                return member
        return None

    def person(self, player: str) -> Member | None:
        for member in self.members:
            if member.player == player:
                return member
        return None

    def screen(self, browser: str) -> Screen | None:
        return next((it for it in self.screens if it.browser == browser), None)

    def viewer(self, identity: str) -> Member | Screen | None:
        return self.person(identity) or self.screen(identity)

    def seat_of(self, member_id: int) -> int | None:
        """This member's seat in the current or last round."""
        for seat, entrant in enumerate(self.lineup):
            if entrant.member == member_id:
                return seat
        return None

    def is_playing(self, player: str) -> bool:
        """They hold cards in a round that is not over."""
        member, state = self.person(player), self.running
        return bool(member and state and self.seat_of(member.id) in state.position.playing)

    def at_seat(self, seat: int) -> Member | None:
        return self.member(self.lineup[seat].member)

    def with_entrant(self, member_id: int, **changes: Any) -> "Table":
        lineup = (replace(it, **changes) if it.member == member_id else it for it in self.lineup)
        return replace(self, lineup=tuple(lineup))

    def with_member(self, member: Member) -> "Table":
        members = tuple(member if it.id == member.id else it for it in self.members)
        return replace(self, members=members)


class Outage(NamedTuple):
    """A time when no server was running, which counts against nobody."""

    start: float
    end: float


@dataclass(slots=True)
class Step:
    """What one command is given (the time, randomness, outages), and the events that it logs."""

    now: float
    rng: Random
    bot_delay: float = 1
    outages: Sequence[Outage] = ()
    events: list[Event] = field(default_factory=list)
