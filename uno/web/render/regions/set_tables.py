"""The regions of a lesson, a daily deal and a Play now table."""

from typing import NamedTuple

from uno.engine.actions import Action
from uno.engine.rules import Mode
from uno.lessons.topics import LessonTopic
from uno.table.model import Reacted
from uno.table.view import Profile
from uno.web.render.regions.registry import drawn_by


@drawn_by("solo/coach.html")
class Coach(NamedTuple):
    code: str
    topic: LessonTopic | None
    move: Action | None
    target: str
    penalty: int
    goes_out: bool
    forced: bool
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
