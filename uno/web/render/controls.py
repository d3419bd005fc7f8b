"""A seat's legal actions as the regions that offer them: the hand, its pickers and the buttons."""

from functools import lru_cache
from string import ascii_lowercase

from uno.engine.actions import Action, CallUno, CatchUno, Challenge, Draw, Pass, Play, SpinRoulette
from uno.engine.cards import FACES, Face
from uno.engine.history import Kind
from uno.engine.position import Standing
from uno.engine.state import Drawn, Penalty, Roulette
from uno.engine.view import View
from uno.table.model import Status
from uno.table.powers import Power
from uno.table.view import TableView
from uno.web.render import regions as r
from uno.web.render.regions import Regions
from uno.web.text.hints import hint

_SHORT_IDS = {face: f"{number:x}" for number, face in enumerate(FACES.values())}


def regions(view: TableView, state: View) -> Regions:
    code = view.setup.code
    legal = state.legal if view.status is Status.PLAYING else ()
    plays = [action for action in legal if isinstance(action, Play)]
    target = next((view.lineup[it.target] for it in legal if isinstance(it, CatchUno)), None)
    status = _status_line(view, state, legal, can_play=bool(plays))
    if CallUno() in legal and state.exposed == state.seat:
        status = status._replace(exposed=True)
    return {
        "status": status,
        "notice": _notice(view, state)._replace(
            tournament=view.setup.parent if view.time_left else ""
        ),
        "shown": _challenged_hand(view, state),
        "hand": _hand(view, state, legal, plays),
        "move": _draw_button(code, state, legal, can_play=bool(plays)),
        "call": r.UnoButton(code, CallUno() in legal, _called(state)),
        "catch": r.CatchButton(code, target),
    }


def _challenged_hand(view: TableView, state: View) -> r.ChallengedHand:
    seen = state.evidence
    return r.ChallengedHand(view.lineup[seen.seat].name, seen) if seen else r.ChallengedHand()


def _called(state: View) -> bool:
    return state.seat is not None and state.seats[state.seat].called


def _hand(view: TableView, state: View, legal: tuple[Action, ...], plays: list[Play]) -> r.Hand:
    playable = {play.face for play in plays}
    choosing = dict.fromkeys(it.face for it in plays if it.color or it.target is not None)
    cards, copy, last = [], 0, None
    for face in state.hand:
        copy, last = copy + 1 if face == last else 0, face
        new = face in state.newest and state.hand.count(face) - copy <= state.newest.count(face)
        picker = state.prompt if face in choosing else None
        does = hint(face, state.rules)
        cards.append(_hand_card(face, copy, does, face in playable, picker, new))
    roulette = tuple(it.color for it in legal if isinstance(it, SpinRoulette))
    suspect = None
    if isinstance(state.phase, Penalty) and Challenge() in legal:
        assert state.phase.suspect is not None
        assert state.disputed is not None
        suspect = view.lineup[state.phase.suspect].name, state.disputed
    return r.Hand(
        code=view.setup.code,
        cards=tuple(cards),
        prompt=state.prompt if plays or roulette or suspect else None,
        on_turn=state.turn == state.seat and view.status is Status.PLAYING,
        pickers=tuple(_picker(view, state, face, plays) for face in choosing),
        roulette=roulette,
        asking=_last_played(view, state) if roulette or suspect else None,
        suspect=suspect,
    )


@lru_cache(2048)
def _hand_card(
    face: Face, copy: int, does: str, playable: bool, picker: int | None, new: bool
) -> r.HandCard:
    """Cached, because every stream keeps the hand that it last sent."""
    # The id follows the card, so that focus stays on it when its neighbours come and go.
    element_id = f"{ascii_lowercase[copy]}-{_SHORT_IDS[face]}"
    return r.HandCard(element_id, face, does, playable, picker, new)


def _last_played(view: TableView, state: View) -> tuple[str, Face] | None:
    for note in reversed(state.recent):
        if note.kind is Kind.PLAYED and note.seat is not None:
            return view.lineup[note.seat].name, note.faces[0]
    return None


def _picker(view: TableView, state: View, face: Face, plays: list[Play]) -> r.Picker:
    ways = [play for play in plays if play.face == face]
    seats = [way.target for way in ways if way.target is not None]
    targets = tuple((view.lineup[seat], state.seats[seat].cards) for seat in seats)
    return r.Picker(face, tuple(way.color for way in ways if way.color), targets)


def _draw_button(
    code: str, state: View, legal: tuple[Action, ...], *, can_play: bool
) -> r.DrawButton:
    if Draw() in legal:
        penalty = state.phase.total if isinstance(state.phase, Penalty) else 0
        limit = state.rules.knockout_at
        fatal = limit is not None and len(state.hand) + (penalty or 1) >= limit
        return r.DrawButton(code, "draw", state.prompt, penalty, urged=not can_play, fatal=fatal)
    if Pass() in legal:
        return r.DrawButton(code, "pass", state.prompt, urged=not can_play)
    return r.DrawButton(code)


def _status_line(
    view: TableView, state: View, legal: tuple[Action, ...], *, can_play: bool
) -> r.StatusLine:
    status, phase = view.status, state.phase
    if status is Status.PAUSED:
        return r.StatusLine(status, "paused")
    if state.turn != state.seat:
        who, total = view.lineup[state.turn], phase.total if isinstance(phase, Penalty) else 0
        topic = "their_roulette" if isinstance(phase, Roulette) else "theirs"
        if can_play:
            topic = "jump"
        return r.StatusLine(status, topic, name=who.name, total=total, soon=who.level is not None)
    match phase:
        case Penalty(total, until=until) if Challenge() in legal and not can_play:
            return r.StatusLine(status, "challenge", True, color=until, total=total)
        case Penalty(until=until) if until:
            return r.StatusLine(status, "take_until", True, color=until)
        case Penalty(total, 0):
            return r.StatusLine(status, "take_plainly", True, total=total)
        case Penalty(total, at_least):
            topic = "stack" if can_play else "take"
            return r.StatusLine(status, topic, True, total=total, at_least=at_least)
        case Roulette():
            return r.StatusLine(status, "roulette", True)
        case Drawn():
            return r.StatusLine(status, "drawn" if Pass() in legal else "must_play_drawn", True)
    if not can_play:
        return r.StatusLine(status, "draw" if Draw() in legal else "pass", True)
    only_wilds = all(it.face.is_wild for it in legal if isinstance(it, Play))
    topic = "must_play" if Draw() not in legal else "play_wild" if only_wilds else "play"
    return r.StatusLine(status, topic, True, color=state.color, top=state.top)


def _notice(view: TableView, state: View) -> r.Notice:
    code = view.setup.code
    if view.status is Status.PAUSED:
        return r.Notice(code, "resume" if Power.RESUME in view.powers else "paused")
    if Power.CALL_STAND_IN in view.powers and not view.idle:
        return r.Notice(code, "slow", view.lineup[state.turn].name)
    if state.seat is None:
        topic = "sitting_out" if view.me.sitting_out else "watching"
        return r.Notice(code, topic, next_up=view.setup.play_now)
    knocked_out = state.seats[state.seat].standing is Standing.KNOCKED_OUT
    if view.idle and not knocked_out:
        return r.Notice(code, "idle")
    if knocked_out:
        partner = ""
        if state.partner is not None and state.seats[state.partner].standing is Standing.PLAYING:
            partner = view.lineup[state.partner].name
        return r.Notice(code, "knocked_out", partner, Power.SKIP_TO_RESULT in view.powers)
    return r.Notice(code)
