"""Everything that can happen to a table. `by` is a player's identity; `target` is a member's id."""

from dataclasses import dataclass

from uno.bots.policy import Level
from uno.engine.actions import Action
from uno.engine.rules import HouseRule, Mode
from uno.table.avatars import Reaction
from uno.table.model import Options, Pace, Person


@dataclass(frozen=True, slots=True)
class Join:
    person: Person
    formerly: tuple[str, ...] = ()
    """The guests that this account has been."""
    instead_of: str | None = None
    """What this browser stops being: a player that becomes a screen, or the other way round."""


@dataclass(frozen=True, slots=True)
class Assign:
    """Play now has chosen this table for someone. There is no other way to come to it."""

    person: Person


@dataclass(frozen=True, slots=True)
class ForceName:
    """By an operator."""

    player: str
    name: str


@dataclass(frozen=True, slots=True)
class ForceTitle:
    """By an operator."""

    title: str


@dataclass(frozen=True, slots=True)
class SwitchOff:
    """A shared screen leaves."""

    browser: str


@dataclass(frozen=True, slots=True)
class MoveSeat:
    """Take over the place whose private link holds `key`."""

    person: Person
    key: str


@dataclass(frozen=True, slots=True)
class SignIn:
    """The guest `player` turns out to be this account, or has just become it."""

    player: str
    account: Person


@dataclass(frozen=True, slots=True)
class WearAvatar:
    player: str
    avatar: str


@dataclass(frozen=True, slots=True)
class WentAway:
    player: str
    since: float


@dataclass(frozen=True, slots=True)
class Tick:
    """Do whatever is due. Harmless when nothing is."""


@dataclass(frozen=True, slots=True)
class Close:
    pass


@dataclass(frozen=True, slots=True)
class Obey:
    """All that a tournament wants of a table just now. Harmless if it comes twice, or late."""

    number: int
    paused: bool
    dropped: tuple[int, ...]
    """Seats."""
    stop: bool


@dataclass(frozen=True, slots=True)
class MoveOn:
    """The next heat has begun early, so the scores of this one have shown for long enough."""


@dataclass(frozen=True, slots=True)
class Expel:
    """The table's club has removed this player, or an operator has banned them."""

    player: str


@dataclass(frozen=True, slots=True)
class Pardon:
    """The table's club lets this player in, even if the host removed them."""

    player: str


@dataclass(frozen=True, slots=True)
class Adopt:
    """The table's club has new settings, which apply once no round is being played."""

    options: Options


@dataclass(frozen=True, slots=True)
class Request:
    """A command from a member. Making one shows that they are here."""

    by: str


@dataclass(frozen=True, slots=True)
class Appear(Request):
    """Their page has connected."""


@dataclass(frozen=True, slots=True)
class Act(Request):
    action: Action
    """Its target, if it has one, is a member's id here and a seat's number in the engine."""
    prompt: int | None = None


@dataclass(frozen=True, slots=True)
class Leave(Request):
    pass


@dataclass(frozen=True, slots=True)
class Forget(Request):
    """Leave, and take one's name and messages along, as a deleted account does."""


@dataclass(frozen=True, slots=True)
class Rename(Request):
    name: str


@dataclass(frozen=True, slots=True)
class Say(Request):
    phrase: int | None = None
    text: str = ""


@dataclass(frozen=True, slots=True)
class React(Request):
    reaction: Reaction


@dataclass(frozen=True, slots=True)
class Mute(Request):
    target: int
    on: bool


@dataclass(frozen=True, slots=True)
class GetReady(Request):
    on: bool


@dataclass(frozen=True, slots=True)
class SitOut(Request):
    on: bool


@dataclass(frozen=True, slots=True)
class ShowHandOnly(Request):
    on: bool


@dataclass(frozen=True, slots=True)
class Reseat(Request):
    target: int
    place: int
    """From 1, among those who are seated."""


@dataclass(frozen=True, slots=True)
class ShuffleSeats(Request):
    pass


@dataclass(frozen=True, slots=True)
class Help(Request):
    target: int
    on: bool


@dataclass(frozen=True, slots=True)
class SetPace(Request):
    pace: Pace


@dataclass(frozen=True, slots=True)
class AutoDraw(Request):
    on: bool


@dataclass(frozen=True, slots=True)
class SkipToResult(Request):
    pass


@dataclass(frozen=True, slots=True)
class ComeBack(Request):
    """Take one's turns back from the stand-in, after running out of time."""


@dataclass(frozen=True, slots=True)
class CallStandIn(Request):
    pass


@dataclass(frozen=True, slots=True)
class Start(Request):
    pass


@dataclass(frozen=True, slots=True)
class Pause(Request):
    pass


@dataclass(frozen=True, slots=True)
class Resume(Request):
    pass


@dataclass(frozen=True, slots=True)
class AddBot(Request):
    level: Level = Level.NORMAL


@dataclass(frozen=True, slots=True)
class SetLevel(Request):
    target: int
    level: Level


@dataclass(frozen=True, slots=True)
class Remove(Request):
    target: int


@dataclass(frozen=True, slots=True)
class HandOver(Request):
    target: int


@dataclass(frozen=True, slots=True)
class Lock(Request):
    on: bool


@dataclass(frozen=True, slots=True)
class AllowFreeText(Request):
    on: bool


@dataclass(frozen=True, slots=True)
class Configure(Request):
    """None keeps a setting as it is. An empty `password_hash` removes the password."""

    mode: Mode | None = None
    title: str | None = None
    turn_seconds: int | None = None
    private: bool | None = None
    password_hash: str | None = None
    house_rules: tuple[HouseRule, ...] | None = None
    target_score: int | None = None


FromParent = Obey | MoveOn | Expel | Pardon | Adopt
Command = (
    Join
    | Assign
    | ForceName
    | ForceTitle
    | SwitchOff
    | MoveSeat
    | SignIn
    | WearAvatar
    | WentAway
    | Tick
    | Close
    | FromParent
    | Request
)
