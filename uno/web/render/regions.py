"""A region is a part of the table's page that a frame can replace. These are their inputs.

Each template has a macro `draw(it)`, which sees its input and nothing else of the table. A region
is sent again when its input changes, so an input should hold no more than its template shows.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from uno.engine.actions import Action
from uno.engine.cards import Color, Face
from uno.engine.history import Note
from uno.engine.position import Standing
from uno.engine.rules import HouseRule, Mode
from uno.engine.state import Evidence
from uno.engine.view import SeatView
from uno.lessons.topics import Topic as LessonTopic
from uno.table.model import ChatLine, Highlight, Line, Pace, Ranking, Reacted, Solo, Status, Topic
from uno.table.powers import Power
from uno.table.view import Profile, Setup, TimeLeft

Region = tuple[Any, ...]
Regions = dict[str, Region]
"""By the id of the element that each one replaces."""
Kind = TypeVar("Kind", bound=type)

TEMPLATE_OF: dict[type, str] = {}
_FAN_SIZES = (0, 1, 2, 3, 4, 7, 9, 13, 17, 22)


def drawn_by(template: str) -> Callable[[Kind], Kind]:
    def register(kind: Kind) -> Kind:
        TEMPLATE_OF[kind] = f"regions/{template}"
        return kind

    return register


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


@drawn_by("round/seat.html")
class Seat(NamedTuple):
    number: int
    who: Profile
    hand: SeatView
    near_knockout: bool = False
    reaction: Reacted | None = None
    partner: bool = False
    """Of the reader."""

    @property
    def back_colors(self) -> list[tuple[Color | None, int]]:
        """How many of the backs have each colour, the commonest first. Wilds have none."""
        return Counter(face.color for face in self.hand.backs).most_common()

    @property
    def fan(self) -> int:
        """The most cards, up to the hand's own number, that the artwork has a fan of."""
        return max(size for size in _FAN_SIZES if size <= self.hand.cards)


@drawn_by("round/my_seat.html")
class MySeat(NamedTuple):
    who: Profile
    reaction: Reacted | None


@drawn_by("round/partner_hand.html")
class PartnerHand(NamedTuple):
    who: Profile
    cards: tuple[Face, ...]


@drawn_by("round/sentence.html")
class Sentence(NamedTuple):
    """Cached apart from the story, which changes with every move."""

    line: Line
    names: tuple[tuple[int | None, str | None], ...]
    """By seat, as `narrate` wants them."""
    avatar: str | None


class StoryLine(NamedTuple):
    sentence: Sentence
    hit: bool
    """It was done to the reader."""
    rank: int
    """From 0. Where there is not room for every line, the lowest ranks stay in view."""


@drawn_by("round/story.html")
class Story(NamedTuple):
    lines: tuple[StoryLine, ...]
    seal: str = ""
    """Shown with the line about the deal."""


@drawn_by("round/tally.html")
class Tally(NamedTuple):
    """The scores, while a round is being played."""

    rows: tuple[tuple[tuple[Profile, ...], int, bool], ...]
    """A player or two partners, their score, and whether it is the reader's."""
    target: int


@drawn_by("round/draw_pile.html")
class DrawPile(NamedTuple):
    cards: int
    back: Face | None


@drawn_by("round/discard_pile.html")
class DiscardPile(NamedTuple):
    top: Face
    color: Color
    penalty: int = 0
    hint: str = ""


@drawn_by("round/underside.html")
class Underside(NamedTuple):
    """In Flip, the card that would be on top if the table turned over."""

    face: Face | None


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
    """Not shown. It makes each turn's input differ, so that the page restarts its timer."""


@drawn_by("round/hand_card.html")
class HandCard(NamedTuple):
    """Cached apart from its hand, which holds a code and a prompt and so is seldom seen twice."""

    id: str
    face: Face
    hint: str
    playable: bool = False
    picker: int | None = None
    """The prompt, if this card opens a picker."""
    new: bool = False
    suggested: bool = False
    """By a lesson's coach."""


class Picker(NamedTuple):
    face: Face
    colors: tuple[Color, ...]
    targets: tuple[tuple[Profile, int], ...]
    """Each with the size of their hand."""


@drawn_by("round/hand.html")
class Hand(NamedTuple):
    code: str
    cards: tuple[HandCard, ...]
    prompt: int | None
    """None unless one of the cards can be played, so that others' moves leave this alone."""
    on_turn: bool
    pickers: tuple[Picker, ...]
    roulette: tuple[Color, ...]
    asking: tuple[str, Face] | None
    """Who played the card that the reader has to answer, and that card."""
    suspect: tuple[str, Color] | None
    """The name of the player who can be challenged, and the colour that they should not hold."""


@drawn_by("round/challenged_hand.html")
class ChallengedHand(NamedTuple):
    """The hand that this seat challenged."""

    name: str = ""
    evidence: Evidence | None = None


@drawn_by("round/draw_button.html")
class DrawButton(NamedTuple):
    """The big button: draw, take a penalty, or pass."""

    code: str
    action: str | None = None
    prompt: int | None = None
    penalty: int = 0
    urged: bool = False
    fatal: bool = False
    """It is sure to knock its player out."""


@drawn_by("round/uno_button.html")
class UnoButton(NamedTuple):
    code: str
    legal: bool
    called: bool


@drawn_by("round/catch_button.html")
class CatchButton(NamedTuple):
    code: str
    target: Profile | None


@drawn_by("round/notice.html")
class Notice(NamedTuple):
    """Why the reader is not playing as usual, such as a pause, with the button that ends it."""

    code: str
    topic: str | None = None
    name: str = ""
    may_skip: bool = False
    tournament: str = ""
    """The path of its page."""


@drawn_by("round/alert.html")
class Alert(NamedTuple):
    """The size of the reader's hand, if it is near the `limit` that knocks them out."""

    held: int = 0
    limit: int = 0
    explains_backs: bool = False
    """Until their first move in Flip."""
    partner: str = ""
    """Their partner's name, until their first move."""
    explains_goal: bool = False
    """Until their first move at this table."""


@drawn_by("page/log_line.html")
class LogLine(NamedTuple):
    """The log has twelve of these. A new note replaces the oldest, so a move sends one line."""

    slot: int
    note: Note | None = None
    name: str | None = None
    target: str | None = None


@drawn_by("between_rounds/invite.html")
class Invite(NamedTuple):
    setup: Setup
    link: str


@drawn_by("between_rounds/roster.html")
class Roster(NamedTuple):
    code: str
    members: tuple[Profile, ...]
    me: Profile
    powers: frozenset[Power]
    next_avatar: str
    reactions: tuple[Reacted, ...]
    hand_only: bool | None = None
    """Whether the reader has chosen that view. None unless there is a shared screen."""


@drawn_by("between_rounds/seat_order.html")
class SeatOrder(NamedTuple):
    code: str
    seated: tuple[Profile, ...] = ()
    """Empty unless the reader can move them."""
    house_rules: tuple[HouseRule, ...] = ()
    new_teams: bool = False


@drawn_by("between_rounds/winner.html")
class Winner(NamedTuple):
    avatars: tuple[str, ...]


class ScoreRow(NamedTuple):
    who: Profile
    standing: Standing
    cards: tuple[Face, ...]
    points: int
    score: int
    place: int
    mine: bool
    reaction: Reacted | None
    outlasted: bool
    """They won with nobody else left."""

    @property
    def won(self) -> bool:
        return self.place == 1


@drawn_by("between_rounds/scores.html")
class Scores(NamedTuple):
    rows: tuple[ScoreRow, ...]
    target: int
    points: int
    highlights: tuple[tuple[Highlight, Profile, str], ...]
    """Each with who it is about, and the name of its target."""
    rounds_won: int
    final: bool
    by_place: bool = False
    """In a tournament, where the score is what the place earned, and in its final the place."""
    decider: bool = False

    @property
    def sides(self) -> list[list[ScoreRow]]:
        """Those who stayed to the end, the best first, with partners together."""
        sides: dict[int, list[ScoreRow]] = {}
        for number, row in enumerate(self.rows):
            if row.standing is not Standing.LEFT:
                sides.setdefault(number if row.who.team is None else row.who.team, []).append(row)
        return list(sides.values())


@drawn_by("between_rounds/since.html")
class Since(NamedTuple):
    """How the table differs from the round whose scores are showing."""

    joined: tuple[str, ...]
    renamed: tuple[tuple[str, str], ...]
    away: tuple[str, ...]
    left: tuple[str, ...]
    ready: tuple[str, ...]
    terms: Setup | None
    sitting_out: tuple[str, ...]
    helped: tuple[str, ...]
    """Those who have been given a helping hand since."""
    order: tuple[Profile, ...]
    """The next round's seats, if anyone has moved or has a new partner."""
    new_teams: bool
    """They would cut the match short."""
    uneven: bool
    dealer: str = ""
    """Who is to deal, for a shared screen, which has no buttons to show that."""


@drawn_by("between_rounds/next_round.html")
class NextRound(NamedTuple):
    """The buttons that start a round, in the waiting room or after the last one."""

    code: str
    rematch: bool
    may_start: bool
    may_arrange: bool
    seated: int
    ranking: Ranking | None
    """Of the next round."""
    counted: str | None
    """Whether the last round was ranked, or why not."""
    guest: bool
    match: str | None
    """At a table with a target score, whether the match is `on` or `won`."""
    replay: str | None
    ready: bool
    sitting_out: bool
    seats_short: int
    spare_bot: Profile | None
    """Removing it would make up the pairs."""
    club: str
    """The path of its page, at a club's table."""


@drawn_by("between_rounds/next_heat.html")
class NextHeat(NamedTuple):
    """In place of `NextRound`, at a tournament's table."""

    onward: str
    final: bool
    out_of_time: bool


@drawn_by("solo/coach.html")
class Coach(NamedTuple):
    code: str
    topic: LessonTopic | None
    move: Action | None
    target: str
    penalty: int
    goes_out: bool
    learnt: int
    topics: int


@drawn_by("solo/after_lesson.html")
class AfterLesson(NamedTuple):
    """In place of `NextRound`."""

    mode: Mode
    missed: tuple[LessonTopic, ...]
    following: Mode | None


@drawn_by("solo/after_daily.html")
class AfterDaily(NamedTuple):
    """In place of `NextRound`."""

    onward: str
    late: bool


@drawn_by("play_now/gathering.html")
class Gathering(NamedTuple):
    """In place of `Roster`."""

    code: str
    members: tuple[Profile, ...]
    me: Profile
    reactions: tuple[Reacted, ...]
    seats: int


@drawn_by("play_now/next_deal.html")
class NextDeal(NamedTuple):
    """In place of `NextRound`."""

    code: str
    seconds: int
    idle: bool
    """The reader will lose their seat unless they say that they are back."""
    replay: str | None


@drawn_by("play_now/rating_change.html")
class RatingChange(NamedTuple):
    """In place of `Since`, for someone who played the round."""

    round_id: str
    account: bool
    code: str


@drawn_by("page/chat.html")
class Chat(NamedTuple):
    lines: tuple[ChatLine, ...]
    me: int
    free_text: bool
    turned_off: bool
    """By the host, at a table that could have typed messages."""


@drawn_by("page/menu.html")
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


@drawn_by("screen/stage.html")
class ScreenStage(NamedTuple):
    """The seats go clockwise from the left, so that partners face each other."""

    page: str
    scene: str
    two_sided: bool
    scored: bool
    left: tuple[str, ...]
    top: tuple[str, ...]
    right: tuple[str, ...]
    bottom: tuple[str, ...]
    seal: str


@drawn_by("screen/invite.html")
class ScreenInvite(NamedTuple):
    setup: Setup
    origin: str
    number: int | None
    """Which of the table's screens this is, if it has several."""


@drawn_by("screen/roster.html")
class ScreenRoster(NamedTuple):
    members: tuple[Profile, ...]
    reactions: tuple[Reacted, ...]
