"""Turn a member's view of the table into the inputs of the regions on their screen."""

from functools import lru_cache
from typing import NamedTuple

from uno.engine.history import RECENT_NOTES
from uno.engine.rules import MAX_SEATS, MIN_SEATS
from uno.engine.state import Penalty
from uno.engine.view import View
from uno.table import avatars
from uno.table.dealer import SEATS
from uno.table.model import Status, Topic
from uno.table.powers import Power
from uno.table.view import TableView, Timer
from uno.web.render import controls, lesson, round_end, telling
from uno.web.render import regions as r
from uno.web.render.regions import Regions
from uno.web.render.telling import name_at, near_knockout, reaction_of
from uno.web.text.hints import hint

LOG_SLOTS = tuple(f"l{slot}" for slot in range(RECENT_NOTES))
_SEATS = tuple(f"s{seat}" for seat in range(MAX_SEATS))
# How many of the other seats sit down each side, by their number. The rest sit along the top.
_AT_EACH_SIDE = (0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3)
# Every stream keeps the lines that it last sent, and a table's readers have most in common.
_log_line = lru_cache(128)(r.LogLine)


class Layout(NamedTuple):
    stage: r.Stage | r.ScreenStage
    on_stage: Regions
    around: Regions
    """The regions outside the stage, which are there in every scene."""


def present(view: TableView, build: str, origin: str, now: float) -> Layout:
    state = view.round
    if state is None:
        stage = r.Stage(build, "waiting-room", on_tv=bool(view.screens))
        on_stage = _waiting_room(view, origin)
    elif view.result:
        stage = r.Stage(build, "over", paired=state.rules.partners, seal=view.seal)
        on_stage = round_end.regions(view, state, view.result)
    else:
        on_stage = _playing(view, state)
        stage = _playing_stage(build, view, state, on_stage)
    in_round = bool(state and state.hand) and view.status is not Status.OVER
    typing_off = view.setup.private and not (view.setup.free_text or view.setup.scheduled)
    around: Regions = {
        "heading": _heading(view),
        "news": _news(view),
        "chat": r.Chat(view.chat, view.me.id, view.setup.free_text, typing_off),
        "menu": _menu(view),
        "seat-order": _seat_order(view),
        "leave": r.LeaveButton(
            view.setup.code, in_round, view.setup.scheduled, view.setup.solo, view.setup.play_now
        ),
        "felt": _felt(view),
        "countdown": _countdown(view.timer, now),
        **_log(view),
    }
    return Layout(stage, on_stage, around)


def _countdown(timer: Timer | None, now: float) -> r.Countdown:
    if timer is None:
        return r.Countdown()
    return r.Countdown(timer.seconds, round(timer.spent(now), 1), timer.prompt)


def _heading(view: TableView) -> r.Heading | r.HeatHeading:
    if view.time_left:
        over = view.status is Status.OVER
        return r.HeatHeading(view.setup.title, view.time_left, over, round_end.way_back(view))
    watchers = tuple([it.name for it in view.members if not it.seated and it.id != view.me.id])
    new_host = view.host_changed and view.leader.id == view.me.id
    podium = bool(view.setup.target_score or (view.result and view.result.won_match))
    one_room = (
        view.hand_only
        or Power.ARRANGE in view.powers
        or any(it.helped or it.team is not None for it in view.members)
        or bool(view.round and view.round.rules.partners)
        or bool(view.result and any(it.helped for it in view.result.placings))
    )
    return r.Heading(view.setup, new_host, watchers, podium, one_room, bool(view.screens))


def _news(view: TableView) -> r.News:
    """The latest about the host, the latest about anything else, and people's reactions."""
    if not (view.news or view.reactions):
        return r.News(())
    names = {it.id: it.name for it in view.members if not it.level}
    on_stage = {it.id for it in (view.lineup if view.round else view.members)}
    latest = {it.topic is Topic.HOST: it for it in view.news if it.member in names}
    return r.News(
        tuple(
            r.NewsItem(it.version, it.topic, names[it.member], it.member == view.me.id)
            for it in latest.values()
        ),
        view.setup.pace,
        tuple(
            (it, names[it.member], it.member in on_stage)
            for it in view.reactions
            if it.member in names and not (it.member == view.me.id and it.member in on_stage)
        ),
    )


def _felt(view: TableView) -> r.Felt:
    if (state := view.round) is None:
        return r.Felt(company=True)
    company = sum(not it.level for it in view.lineup) > 1
    if view.result and view.result.won_match:
        return r.Felt(champion=True, company=company)
    return r.Felt(
        color=state.color,
        turn=state.turn if view.status is Status.PLAYING else None,
        reversed=state.direction < 0,
        dark=state.dark,
        paused=view.status is Status.PAUSED,
        harsh=state.rules.knockout_at is not None,
        company=company,
    )


def _menu(view: TableView) -> r.Menu:
    members = view.members if view.round else tuple(it for it in view.members if not it.level)
    guest = not view.me.account
    return r.Menu(
        view.setup,
        view.me,
        _in_the_menu(view.powers),
        members,
        guest,
        view.screens,
        view.hand_only,
        view.seal,
        view.muted,
        view.round is not None,
    )


@lru_cache(256)
def _in_the_menu(powers: frozenset[Power]) -> frozenset[Power]:
    return powers - {Power.CALL_STAND_IN, Power.SKIP_TO_RESULT}


def _seat_order(view: TableView) -> r.SeatOrder:
    if Power.ARRANGE not in view.powers:
        return r.SeatOrder(view.setup.code)
    seated = tuple(it for it in view.members if it.seated)
    return r.SeatOrder(view.setup.code, seated, view.setup.house_rules, view.new_teams)


def _log(view: TableView) -> Regions:
    """Newest first, which is the order that a page lists them in."""
    if (state := view.round) is None:
        return {name: _log_line(slot) for slot, name in enumerate(LOG_SLOTS)}

    lines: Regions = {}
    for age in range(RECENT_NOTES):
        slot = (state.recent[-1].number - age) % RECENT_NOTES
        if age < len(state.recent):
            note = state.recent[-1 - age]
            lines[LOG_SLOTS[slot]] = _log_line(
                slot, note, name_at(view, state, note.seat), name_at(view, state, note.target)
            )
        else:
            lines[LOG_SLOTS[slot]] = _log_line(slot)
    return lines


def _waiting_room(view: TableView, origin: str) -> Regions:
    if view.dealing_in is not None:
        return {
            "roster": r.Gathering(view.setup.code, view.members, view.me, view.reactions, SEATS),
            "status": r.StatusLine(view.status, "looking"),
            "next": r.NextDeal(view.setup.code, view.dealing_in, view.idle, None),
        }
    next_round = round_end.next_round(view)
    guests = [it for it in view.members if it.seated and not it.level and it.id != view.me.id]
    if view.is_screen and view.leader == view.me:
        status = r.StatusLine(view.status, "no_host")
    elif not next_round.may_start:
        status = r.StatusLine(view.status, "waiting_for_start", name=view.leader.name)
    elif view.seats_short:
        status = r.StatusLine(view.status, "uneven")
    elif guests and all(it.ready for it in guests):
        status = r.StatusLine(view.status, "all_ready")
    else:
        status = r.StatusLine(view.status, "ready" if next_round.seated >= MIN_SEATS else "alone")
    next_avatar = avatars.after(view.me.avatar, (it.avatar for it in view.members))
    return {
        "invite": r.Invite(view.setup, origin + view.setup.invitation),
        "roster": r.Roster(
            view.setup.code,
            view.members,
            view.me,
            view.powers,
            next_avatar,
            view.reactions,
            view.hand_only if view.screens else None,
        ),
        "status": status,
        "next": next_round,
    }


def _playing_stage(build: str, view: TableView, state: View, regions: Regions) -> r.Stage:
    """The others in turn order, clockwise from the viewer: up the left, across, down the right."""
    count, first = len(state.seats), 0 if state.seat is None else state.seat + 1
    others = [_SEATS[(first + step) % count] for step in range(count - (state.seat is not None))]
    side = _AT_EACH_SIDE[len(others)]
    return r.Stage(
        page=build,
        scene="playing",
        two_sided=bool(state.rules.deck.dark),
        left=tuple(others[:side]),
        top=tuple(others[side : len(others) - side]),
        right=tuple(others[len(others) - side :]),
        watching=state.seat is None,
        scored="scores" in regions,
        open_partner="partner-hand" in regions,
        hand_only=view.hand_only and bool(state.hand),
        seal=view.seal,
        hints_from=view.setup.code
        if Power.HINT in view.powers and state.hand and not view.lesson
        else "",
    )


def _playing(view: TableView, state: View) -> Regions:
    regions: Regions = {}
    for number, who in enumerate(view.lineup):
        seat = state.seats[number]
        reaction = reaction_of(view, who.id)
        if number == state.seat:
            regions["my-seat"] = r.MySeat(who, reaction)
        else:
            doomed = near_knockout(seat.cards, state)
            partner = number == state.partner
            if partner and state.rules.open_partners:
                regions["partner-hand"] = r.PartnerHand(who, seat.shown)
                seat = seat._replace(shown=())
            regions[_SEATS[number]] = r.Seat(number, who, seat, doomed, reaction, partner)
    penalty = state.phase.total if isinstance(state.phase, Penalty) else 0
    regions["deck"] = r.DrawPile(state.draw_pile, state.next_back)
    regions["discard"] = r.DiscardPile(
        state.top, state.color, penalty, hint(state.top, state.rules)
    )
    regions["underside"] = r.Underside(state.underside)
    regions["alert"] = telling.alert(view, state)
    regions["story"] = telling.story(view, state)
    if tally := telling.tally(view):
        regions["scores"] = tally
    regions |= controls.regions(view, state)
    return lesson.coached(regions, view, state, view.lesson) if view.lesson else regions
