"""Turn a member's view of the table into the inputs of the regions on their screen."""

from typing import NamedTuple

from uno.engine.history import RECENT_NOTES
from uno.engine.rules import MAX_SEATS, MIN_SEATS
from uno.engine.state import Penalty
from uno.engine.view import View
from uno.table.model import Status, Topic
from uno.table.powers import Power
from uno.table.view import TableView, Timer
from uno.web.render import controls, round_end
from uno.web.render import regions as r
from uno.web.render.alerts import alert, name_at, near_knockout
from uno.web.render.regions import Regions

LOG_SLOTS = tuple(f"l{slot}" for slot in range(RECENT_NOTES))
_SEATS = tuple(f"s{seat}" for seat in range(MAX_SEATS))
# How many of the other seats sit down each side, by their number. The rest sit along the top.
_AT_EACH_SIDE = (0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3)


class Screen(NamedTuple):
    stage: r.Stage
    on_stage: Regions
    around: Regions
    """The regions outside the stage, which are there in every scene."""


def present(view: TableView, build: str, origin: str, now: float) -> Screen:
    state = view.round
    if state is None:
        stage, on_stage = r.Stage(build, "waiting-room"), _waiting_room(view, origin)
    elif view.result:
        stage, on_stage = r.Stage(build, "over"), round_end.regions(view, state, view.result)
    else:
        stage, on_stage = _playing_stage(build, state), _playing(view, state)
    in_round = bool(state and state.hand) and view.status is not Status.OVER
    around: Regions = {
        "heading": _heading(view),
        "news": _news(view),
        "chat": r.Chat(view.chat, view.me.id, view.setup.free_text, view.setup.private),
        "menu": _menu(view),
        "leave": r.LeaveButton(view.setup.code, in_round),
        "felt": _felt(view),
        "countdown": _countdown(view.timer, now),
        **_log(view),
    }
    return Screen(stage, on_stage, around)


def _countdown(timer: Timer | None, now: float) -> r.Countdown:
    if timer is None:
        return r.Countdown()
    return r.Countdown(timer.seconds, round(timer.spent(now), 1), timer.prompt)


def _heading(view: TableView) -> r.Heading:
    watchers = tuple([it.name for it in view.members if not it.seated and it.id != view.me.id])
    new_host = view.host_changed and view.leader.id == view.me.id
    podium = bool(view.setup.target_score or (view.result and view.result.won_match))
    return r.Heading(view.setup, new_host, watchers, podium)


def _news(view: TableView) -> r.News:
    """The latest about the host, and the latest about anything else."""
    names = {it.id: it.name for it in view.members} if view.news else {}
    latest = {it.topic is Topic.HOST: it for it in view.news if it.member in names}
    return r.News(
        tuple(
            r.NewsItem(it.version, it.topic, names[it.member], it.member == view.me.id)
            for it in latest.values()
        )
    )


def _felt(view: TableView) -> r.Felt:
    if (state := view.round) is None:
        return r.Felt()
    if view.result and view.result.won_match:
        return r.Felt(champion=True)
    turn = state.turn if view.status is Status.PLAYING else None
    return r.Felt(state.color, turn, state.direction < 0, state.dark, view.status is Status.PAUSED)


def _menu(view: TableView) -> r.Menu:
    members = () if view.round is None else view.members
    powers = view.powers - {Power.CALL_STAND_IN}
    return r.Menu(view.setup, view.me.id, powers, members, guest=not view.me.account)


def _log(view: TableView) -> Regions:
    """Newest first, which is the order that a page lists them in."""
    if (state := view.round) is None:
        return {name: r.LogLine(slot) for slot, name in enumerate(LOG_SLOTS)}

    lines: Regions = {}
    for age in range(RECENT_NOTES):
        slot = (state.recent[-1].number - age) % RECENT_NOTES
        if age < len(state.recent):
            note = state.recent[-1 - age]
            lines[LOG_SLOTS[slot]] = r.LogLine(
                slot, note, name_at(view, state, note.seat), name_at(view, state, note.target)
            )
        else:
            lines[LOG_SLOTS[slot]] = r.LogLine(slot)
    return lines


def _waiting_room(view: TableView, origin: str) -> Regions:
    next_round = round_end.next_round(view)
    if not next_round.may_start:
        status = r.StatusLine(view.status, "waiting_for_start", name=view.leader.name)
    else:
        status = r.StatusLine(view.status, "ready" if next_round.seated >= MIN_SEATS else "alone")
    return {
        "invite": r.Invite(view.setup, f"{origin}/t/{view.setup.code}"),
        "roster": r.Roster(view.setup.code, view.members, view.me.id, view.powers),
        "status": status,
        "next": next_round,
    }


def _playing_stage(build: str, state: View) -> r.Stage:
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
    )


def _playing(view: TableView, state: View) -> Regions:
    regions: Regions = {}
    for number, seat in enumerate(state.seats):
        if number != state.seat:
            regions[_SEATS[number]] = r.Seat(
                number, view.lineup[number], seat, near_knockout(seat.cards, state)
            )
    penalty = state.phase.total if isinstance(state.phase, Penalty) else 0
    regions["deck"] = r.DrawPile(state.draw_pile, state.next_back)
    regions["discard"] = r.DiscardPile(state.top, state.color, penalty)
    regions["underside"] = r.Underside(state.underside)
    regions["alert"] = alert(view, state)
    return regions | controls.regions(view, state)
