"""Cut a member's view of the table into the inputs of its regions."""

from typing import NamedTuple

from uno.engine.history import RECENT_NOTES
from uno.engine.position import Standing
from uno.engine.rules import KNOCKOUT_POINTS, MAX_SEATS, MIN_SEATS
from uno.engine.state import Over, Penalty
from uno.engine.view import View
from uno.table.model import Status
from uno.table.powers import Power
from uno.table.view import TableView
from uno.web import controls
from uno.web import regions as r
from uno.web.plight import name_at, near_knockout, plight
from uno.web.regions import Regions

LOG_SLOTS = tuple(f"l{slot}" for slot in range(RECENT_NOTES))
_SEATS = tuple(f"s{seat}" for seat in range(MAX_SEATS))
# How many of the other seats sit down each side, by their number. The rest sit along the top.
_AT_EACH_SIDE = (0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3)
_OPENER = 1
"""Members are numbered as they come."""


class Scene(NamedTuple):
    stage: r.Stage
    inner: Regions
    """The regions inside the stage."""
    outer: Regions


def scene(view: TableView, build: str, origin: str) -> Scene:
    # Whether there is a box to type in is settled when the page loads, like its build.
    page = f"{build}{'p' if view.setup.private else ''}"
    state = view.round
    if state is None:
        stage, inner = r.Stage(page, "lobby"), _lobby(view, origin)
    elif isinstance(state.phase, Over):
        stage, inner = r.Stage(page, "over"), _over(view, state, state.phase)
    else:
        stage, inner = _playing_stage(page, state), _playing(view, state)
    in_round = bool(state and state.hand) and view.status is not Status.OVER
    outer: Regions = {
        "heading": _heading(view),
        "chat": r.Chat(view.chat, view.me.id, view.setup.free_text),
        "menu": _menu(view),
        "leave": r.Leave(view.setup.code, in_round),
    }
    return Scene(stage, inner, outer | _moving(view, RECENT_NOTES))


def moved(before: TableView, view: TableView) -> Regions:
    """Those regions that moves alone can change. The rest, and the stage, stay as they were."""
    assert before.round is not None
    assert view.round is not None
    news = view.round.recent[-1].number - before.round.recent[-1].number
    return _playing(view, view.round, before) | _moving(view, min(news, RECENT_NOTES))


def _moving(view: TableView, lines: int) -> Regions:
    return {"felt": _felt(view), "countdown": r.Countdown(view.timer), **_log(view, lines)}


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


def _log(view: TableView, count: int) -> Regions:
    """The newest `count` lines, newest first, which is the order that a page lists them in."""
    if (state := view.round) is None:
        return {name: r.Line(slot) for slot, name in enumerate(LOG_SLOTS)}

    lines: Regions = {}
    for age in range(count):
        slot = (state.recent[-1].number - age) % RECENT_NOTES
        if age < len(state.recent):
            note = state.recent[-1 - age]
            lines[LOG_SLOTS[slot]] = r.Line(
                slot, note, name_at(view, state, note.seat), name_at(view, state, note.target)
            )
        else:
            lines[LOG_SLOTS[slot]] = r.Line(slot)
    return lines


def _lobby(view: TableView, origin: str) -> Regions:
    following = _next(view)
    if not following.may_start:
        ask = r.Ask(view.status, "waiting_for_start", name=view.leader.name)
    else:
        ask = r.Ask(view.status, "ready" if following.seated >= MIN_SEATS else "alone")
    return {
        "invite": r.Invite(view.setup, f"{origin}/t/{view.setup.code}"),
        "roster": r.Roster(view.setup.code, view.members, view.me.id, view.powers),
        "status": ask,
        "next": following,
    }


def _next(view: TableView) -> r.Next:
    return r.Next(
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
        r.Score(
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
        "discard": r.Discard(state.top, state.color),
        "status": r.Ask(view.status, topic, over.winner == state.seat, winner.name, total=total),
        "scores": r.Scores(tuple(rows), view.setup.target_score, final=bool(view.champion)),
        "next": _next(view),
    }


def _playing_stage(page: str, state: View) -> r.Stage:
    """The others in turn order, clockwise from the viewer: up the left, across, down the right."""
    count, first = len(state.seats), 0 if state.seat is None else state.seat + 1
    others = [_SEATS[(first + step) % count] for step in range(count - (state.seat is not None))]
    side = _AT_EACH_SIDE[len(others)]
    return r.Stage(
        page=page,
        scene="playing",
        two_sided=bool(state.rules.deck.dark),
        left=tuple(others[:side]),
        top=tuple(others[side : len(others) - side]),
        right=tuple(others[len(others) - side :]),
        watching=state.seat is None,
    )


def _playing(view: TableView, state: View, before: TableView | None = None) -> Regions:
    was = before and before.round
    regions: Regions = {}
    for number, seat in enumerate(state.seats):
        if number != state.seat and (was is None or seat != was.seats[number]):
            regions[_SEATS[number]] = r.Seat(
                number, view.lineup[number], seat, near_knockout(seat.cards, state)
            )
    penalty = state.phase.total if isinstance(state.phase, Penalty) else 0
    regions["deck"] = r.Deck(state.draw_pile, state.next_back)
    regions["discard"] = r.Discard(state.top, state.color, penalty)
    regions["underside"] = r.Underside(state.underside)
    regions["plight"] = plight(view, state)
    return regions | controls.regions(view, state, before)
