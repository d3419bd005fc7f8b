"""The regions of a round in play."""

from collections import Counter
from typing import NamedTuple

from uno.engine.cards import Color, Face
from uno.engine.state import Evidence
from uno.engine.view import SeatView
from uno.table.model import Line, Reacted
from uno.table.view import Profile
from uno.web.render.regions.registry import drawn_by

_FAN_SIZES = (0, 1, 2, 3, 4, 7, 9, 13, 17, 22)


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


@drawn_by("round/sentence.html", own_cache=8192)
class Sentence(NamedTuple):
    """Cached apart from the story, which changes with every move. One is shown for several."""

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


@drawn_by("round/story.html", own_cache=0)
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
    suggested: Color | int | None = None
    """By a lesson's coach: a colour, or a member's id."""


@drawn_by("round/hand.html", own_cache=0)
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
    next_up: bool = False
    """They are watching, and sure of a seat at the next deal."""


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
