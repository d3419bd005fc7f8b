"""What a member, a shared screen or the public may know of a table: no identity or secret."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

from uno.bots.policy import Level
from uno.engine import view as engine
from uno.engine.rules import MAX_SEATS, HouseRule, Mode
from uno.engine.sharing import shared
from uno.engine.shuffling import seal_of
from uno.engine.teams import seats_short
from uno.lessons.topics import LessonProgress
from uno.table import seat_order
from uno.table.match import is_cut_short, next_deal_starts_afresh
from uno.table.model import (
    ChatLine,
    Entrant,
    Line,
    Member,
    News,
    Pace,
    Ranking,
    Reacted,
    Result,
    Screen,
    Solo,
    Status,
    Table,
    Topic,
)
from uno.table.parents import SCORES_SECONDS
from uno.table.powers import Power, leader, powers
from uno.table.results import ranking
from uno.table.rounds import on_turn
from uno.table.solo import is_late
from uno.table.telling import muting, reactions, story
from uno.table.telling.chat import allows_free_text
from uno.table.telling.news import FRESH_SECONDS

_OPENER = 1
"""The id of whoever opened the table. If a screen did, its first host counts as a new one."""


class Profile(NamedTuple):
    id: int
    name: str
    level: Level | None = None
    host: bool = False
    seated: bool = False
    away: bool = False
    account: bool = False
    avatar: str = "fox"
    ready: bool = False
    sitting_out: bool = False
    helped: bool = False
    team: int | None = None


class Setup(NamedTuple):
    code: str
    title: str
    mode: Mode
    turn_seconds: int
    private: bool
    has_password: bool
    free_text: bool
    locked: bool
    house_rules: tuple[HouseRule, ...]
    target_score: int
    pace: Pace
    auto_draw: bool
    parent: str
    """The path of the page of what it belongs to, such as its club, or else empty."""
    scheduled: bool
    solo: Solo | None
    play_now: bool
    late: bool
    """A daily round that no longer counts."""

    @property
    def invitation(self) -> str:
        """The path to give to friends. A club's lasts longer than its table's."""
        return self.parent or f"/t/{self.code}"


class Listing(NamedTuple):
    """What the list of open tables says about one of them."""

    code: str
    title: str
    host: str
    mode: Mode
    turn_seconds: int
    seated: int
    """Counting those who are waiting for a seat."""
    playing: bool
    house_rules: tuple[HouseRule, ...] = ()
    target_score: int = 0
    avatar: str = ""
    """The host's. Empty in a row from before there were faces."""

    @property
    def full(self) -> bool:
        return self.seated == MAX_SEATS

    @property
    def rank(self) -> int:
        """Lowest first: tables that a newcomer can sit down at, and among those the liveliest."""
        return 100 * (2 * self.playing + self.full) - self.seated


class Timer(NamedTuple):
    prompt: int
    seconds: int
    started_at: float
    frozen_at: float | None

    def spent(self, now: float) -> float:
        return min(self.seconds, max(0, (self.frozen_at or now) - self.started_at))


class TimeLeft(NamedTuple):
    """At a scheduled table: of the round or, once that is over, until its players move on."""

    heat: int
    final: bool
    seconds: int
    running: bool


_NOBODY = Profile(0, "")


class TableView(NamedTuple):
    """The fields with defaults depend on the reader or the time."""

    status: Status
    setup: Setup
    members: tuple[Profile, ...]
    lineup: tuple[Profile, ...]
    """Who holds each seat of `round`."""
    scores: dict[int, int]
    """By member, and apart from the profiles so that those stay the same from round to round."""
    hurried: bool
    timer: Timer | None
    ranking: Ranking | None
    """Of the next round, between rounds."""
    new_match: bool
    """The next deal starts everyone at 0."""
    returned: dict[int, int]
    """Those who left the finished round's table and came back: their ids now, and then."""
    result: Result | None
    replay: str | None
    host_changed: bool
    screens: tuple[int, ...]
    """The ids of the shared screens. `me` has one of them if this view is a screen's."""
    new_teams: bool
    """A match that is under way will start again, because its teams have changed."""
    seats_short: int
    """How many more players the next round needs to make up its pairs."""
    seal: str
    """Of the round's seed. Empty if it has none."""
    lesson: LessonProgress | None
    me: Profile = _NOBODY
    idle: bool = False
    powers: frozenset[Power] = frozenset()
    leader: Profile = _NOBODY
    round: engine.View | None = None
    story: tuple[Line, ...] = ()
    reactions: tuple[Reacted, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    news: tuple[News, ...] = ()
    """What has just changed, other than by this member's own hand."""
    hand_only: bool = False
    time_left: TimeLeft | None = None
    dealing_in: int | None = None
    """Seconds, between the rounds of a Play now table."""
    muted: frozenset[int] = frozenset()

    @property
    def is_screen(self) -> bool:
        return self.me.id in self.screens


def table_view(table: Table, viewer: Member | Screen, now: float) -> TableView:
    """A screen has no seat and no powers, so it is shown what any watcher is."""
    profiles = _profiles(table)
    member = viewer if isinstance(viewer, Member) else None
    me, seat = profiles[member.id] if member else Profile(viewer.id, ""), table.seat_of(viewer.id)
    muted = muting.muted_by(table, member) if member else frozenset()
    deal_at = table.dealer.deal_at if table.dealer else None
    return _nobodys_view(table)._replace(
        me=me,
        idle=bool(member and member.idle),
        powers=powers(table, member, now) if member else frozenset(),
        leader=profiles[in_charge.id] if (in_charge := leader(table)) else me,
        round=engine.view(table.round, seat) if table.round else None,
        story=story.for_seat(table, seat) if table.round else (),
        reactions=tuple(it for it in reactions.fresh(table, now) if it.member not in muted),
        chat=tuple(it for it in table.chat if it.member not in muted) if muted else table.chat,
        news=tuple(it for it in table.news if _is_news_to(viewer.id, it, now)),
        hand_only=bool(member and member.hand_only),
        time_left=_time_left(table, now),
        dealing_in=None if deal_at is None else max(0, ceil(deal_at - now)),
        muted=muted,
    )


@shared
def _nobodys_view(table: Table) -> TableView:
    """With only what depends on neither the reader nor the time."""
    profiles, over = _profiles(table), table.status is Status.OVER
    upcoming = None if table.running else seat_order.for_the_deal(table)
    return TableView(
        status=table.status,
        setup=setup(table),
        members=tuple(profiles.values()),
        lineup=tuple(profiles.get(it.member) or _departed(table, it) for it in table.lineup),
        scores={it.id: it.score for it in table.members},
        hurried=table.hurried,
        timer=_timer(table),
        ranking=ranking(upcoming) if upcoming else None,
        new_match=next_deal_starts_afresh(table),
        returned=_returned(table),
        result=_without_identities(table.result) if table.result and over else None,
        replay=table.round_id if over else None,
        host_changed=table.host not in (0, _OPENER)
        or any(it.topic is Topic.HOST for it in table.news),
        screens=tuple(it.id for it in table.screens),
        new_teams=bool(upcoming and is_cut_short(upcoming)),
        seats_short=seats_short(table.options.rules, len(upcoming.seated)) if upcoming else 0,
        seal=seal_of(table.seed) if table.seed else "",
        lesson=table.lesson,
    )


def setup(table: Table) -> Setup:
    options = table.options
    return Setup(
        code=table.code,
        title=options.title,
        mode=options.mode,
        turn_seconds=options.turn_seconds,
        private=options.private,
        has_password=options.password_hash is not None,
        free_text=allows_free_text(options),
        locked=options.locked,
        house_rules=options.house_rules,
        target_score=options.target_score,
        pace=options.pace,
        auto_draw=options.auto_draw,
        parent=table.parent.path if table.parent else "",
        scheduled=table.schedule is not None,
        solo=table.solo,
        play_now=table.dealer is not None,
        late=is_late(table),
    )


def listing(table: Table) -> Listing | None:
    options, host = table.options, table.member(table.host)
    if host is None or options.private or options.locked or table.asleep:
        return None
    return Listing(
        code=table.code,
        title=options.title,
        host=host.name,
        mode=options.mode,
        turn_seconds=options.turn_seconds,
        seated=min(sum(it.seated or not it.sitting_out for it in table.members), MAX_SEATS),
        playing=table.running is not None,
        house_rules=options.house_rules,
        target_score=options.target_score,
        avatar=host.avatar,
    )


def _is_news_to(reader: int, news: News, now: float) -> bool:
    return now - news.at < FRESH_SECONDS and (news.topic is Topic.HOST or news.member != reader)


def _returned(table: Table) -> dict[int, int]:
    then = {it.player: it.member for it in table.result.placings} if table.result else {}
    newcomers = (it for it in table.people if table.seat_of(it.id) is None)
    return {it.id: then[it.player] for it in newcomers if it.player in then}


def _without_identities(result: Result) -> Result:
    return replace(result, placings=tuple(replace(it, player=None) for it in result.placings))


@shared
def _profiles(table: Table) -> dict[int, Profile]:
    teams = seat_order.teams(table)
    return {it.id: _profile(table, it, teams.get(it.id)) for it in table.members}


def _profile(table: Table, it: Member, team: int | None) -> Profile:
    return Profile(
        it.id,
        it.name,
        it.level,
        it.id == table.host,
        it.seated,
        it.away,
        it.account,
        it.avatar,
        it.ready,
        it.sitting_out,
        it.helped,
        team,
    )


def _departed(table: Table, it: Entrant) -> Profile:
    # Pages know a bot by its having a level, which format 1 did not note.
    level = (it.level or Level.NORMAL) if it.bot else None
    team = seat_order.teams(table).get(it.member)
    return Profile(it.member, it.name, level, avatar=it.avatar, team=team)


def _time_left(table: Table, now: float) -> TimeLeft | None:
    if (it := table.schedule) is None:
        return None
    until = it.began_at + it.seconds if it.ended_at is None else it.ended_at + SCORES_SECONDS
    seconds = max(0, ceil(until - (table.paused_at or now)))
    return TimeLeft(it.heat, it.final, seconds, running=table.paused_at is None)


def _timer(table: Table) -> Timer | None:
    clock, seconds = table.clock, table.options.turn_seconds
    if not (seconds and clock and (state := table.running)):
        return None
    member = on_turn(table, state)
    if member.is_bot or member.away or member.helped:
        return None
    return Timer(state.prompt, seconds, clock.started_at, clock.frozen_at)
