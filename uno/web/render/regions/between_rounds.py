"""The regions of the waiting room, and of the end of a round."""

from typing import NamedTuple

from uno.engine.cards import Face
from uno.engine.position import Standing
from uno.engine.rules import HouseRule
from uno.table.model import Highlight, Ranking, Reacted
from uno.table.powers import Power
from uno.table.view import Profile, Setup
from uno.web.render.regions.registry import drawn_by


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
