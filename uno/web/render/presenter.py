"""Turn a member's view of the table into the inputs of the regions on their screen."""

from typing import NamedTuple

from uno.engine.history import RECENT_NOTES
from uno.engine.position import Standing
from uno.engine.rules import KNOCKOUT_POINTS, MAX_SEATS, MIN_SEATS
from uno.engine.state import Over, Penalty
from uno.engine.view import View
from uno.table.model import Status
from uno.table.powers import Power
from uno.table.view import TableView, Timer
from uno.web.render import controls
from uno.web.render import regions as r
from uno.web.render.alerts import alert, name_at, near_knockout
from uno.web.render.regions import Regions

LOG_SLOTS = tuple(f"l{slot}" for slot in range(RECENT_NOTES))
_SEATS = tuple(f"s{seat}" for seat in range(MAX_SEATS))
# How many of the other seats sit down each side, by their number. The rest sit along the top.
_AT_EACH_SIDE = (0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3)
_OPENER = 1
"""The id of the member who opened the table."""


class Screen(NamedTuple):
    stage: r.Stage
    on_stage: Regions
    around: Regions
    """The regions outside the stage, which are there in every scene."""


def present(view: TableView, build: str, origin: str, now: float) -> Screen:
    state = view.round
    if state is None:
        stage, on_stage = r.Stage(build, "waiting-room"), _waiting_room(view, origin)
    elif isinstance(state.phase, Over):
        stage, on_stage = r.Stage(build, "over"), _over(view, state, state.phase)
    else:
        stage, on_stage = _playing_stage(build, state), _playing(view, state)
    in_round = bool(state and state.hand) and view.status is not Status.OVER
    around: Regions = {
        "heading": _heading(view),
        "chat": r.Chat(view.chat, view.me.id, view.setup.free_text),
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
    return r.Heading(view.setup, view.me.host and view.me.id != _OPENER, watchers)


def _felt(view: TableView) -> r.Felt:
    if (state := view.round) is None:
        return r.Felt()
    if view.champion and view.status is Status.OVER:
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
    next_round = _next_round(view)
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


def _next_round(view: TableView) -> r.NextRound:
    return r.NextRound(
        code=view.setup.code,
        rematch=view.round is not None,
        may_start=Power.START in view.powers,
        may_arrange=Power.ARRANGE in view.powers,
        seated=sum(member.seated for member in view.members),
        ranking=view.ranking,
        guest=not view.me.account,
        match="won" if view.champion else "on" if view.setup.target_score else None,
        replay=view.replay,
    )


def _over(view: TableView, state: View, over: Over) -> Regions:
    rows = [
        r.ScoreRow(
            who=who,
            standing=seat.standing,
            cards=seat.shown,
            points=KNOCKOUT_POINTS
            if seat.standing is Standing.KNOCKED_OUT
            else state.rules.deck.points(seat.shown),
            score=view.scores.get(who.id, 0),
            won=number == over.winner,
            mine=number == state.seat,
        )
        for number, (who, seat) in enumerate(zip(view.lineup, state.seats, strict=True))
    ]
    rows.sort(
        key=lambda row: (not row.won, not row.mine, row.standing is Standing.LEFT, row.points)
    )
    if view.setup.target_score:
        rows.sort(key=lambda row: -row.score)
    winner = view.lineup[over.winner]
    topic, total = (
        ("won_match", view.scores.get(winner.id, 0)) if view.champion else ("won", over.points)
    )
    return {
        "discard": r.DiscardPile(state.top, state.color),
        "status": r.StatusLine(
            view.status, topic, over.winner == state.seat, winner.name, total=total
        ),
        "scores": r.Scores(tuple(rows), view.setup.target_score, final=bool(view.champion)),
        "next": _next_round(view),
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
