"""The table's side of a round: dealing it, passing moves to the engine, and keeping score."""

from dataclasses import replace
from typing import Any

from uno.bots.policy import POLICIES, STAND_IN
from uno.engine import play
from uno.engine.actions import Action, CallUno, CatchUno, Draw, Play, TurnAction
from uno.engine.deal import begin, deal
from uno.engine.events import KnockedOut
from uno.engine.legal import legal_actions
from uno.engine.position import put
from uno.engine.refusal import N_, InvalidError, NotAllowedError, NotNowError
from uno.engine.rules import HAND_SIZE, MIN_SEATS
from uno.engine.shuffling import SEED_BYTES, SeededShuffler, Shuffler
from uno.engine.state import Over, Round
from uno.engine.teams import require_pairs
from uno.engine.view import view
from uno.lessons import classmates, coach
from uno.lessons.deals import set_deal
from uno.table import match
from uno.table.model import Entrant, Member, Ranking, Status, Step, Table
from uno.table.results import entrant_for, ranking
from uno.table.solo import luck
from uno.table.telling import highlights, reactions, story

_NO_SEAT = -1


def start(table: Table, step: Step) -> Table:
    rules = table.options.rules
    require_pairs(rules, len(table.seated))
    if len(table.seated) < MIN_SEATS:
        raise NotNowError(N_("A round needs two players. Invite a friend or add a bot."))
    if match.next_deal_starts_afresh(table):
        table = match.start_afresh(table)
    table = match.share_scores(table)
    lineup = tuple(map(entrant_for, table.seated))
    first = 0 if table.solo else _first_seat(table, lineup, step)
    number = table.round.recent[-1].number + 1 if table.round else 1
    if not table.solo:
        table = replace(table, seed=step.rng.randbytes(SEED_BYTES).hex(), shuffles=0)
    shuffler = _shuffler(table, step)
    if table.lesson:
        dealt = begin(rules, set_deal(table.options.mode), first, shuffler, number)
    else:
        dealt = deal(rules, len(lineup), first, shuffler, numbered_from=number)
    return _record(
        _after_shuffling(table, shuffler),
        dealt,
        step,
        lineup=lineup,
        first_seat=first,
        round_number=table.round_number + 1,
        round_id=f"{step.rng.getrandbits(80):020x}",
        ranked=ranking(table) is Ranking.RANKED,
        turns_had=(0,) * len(lineup),
        knocked_out=(),
        result=None,
        story=(),
        acted_at=(0,) * len(lineup),
        highlights=(),
        peaks=(HAND_SIZE,) * len(lineup),
        hurried=False,
        reseated=False,
        members=tuple(
            replace(it, ready=False, has_played=it.has_played or it.seated) for it in table.members
        ),
    )


def act(table: Table, member: Member, action: Action, prompt: int | None, step: Step) -> Table:
    if table.round is None:
        raise NotNowError(N_("The cards have not been dealt yet."))
    if table.status is Status.PAUSED:
        raise NotNowError(N_("The game is paused."))
    seat = table.seat_of(member.id)
    if seat is None:
        raise NotAllowedError(N_("You are watching this round."))
    state = table.round
    if isinstance(action, TurnAction) and table.running and prompt != state.prompt:
        _refuse_if_stale(state, seat, prompt)
    if isinstance(action, Play | CatchUno) and action.target is not None:
        target = table.seat_of(action.target)
        action = replace(action, target=_NO_SEAT if target is None else target)
    if member.timeouts:
        table = table.with_member(replace(member, timeouts=0))
    return move_in_person(table, seat, action, step)


def move_in_person(table: Table, seat: int, action: Action, step: Step) -> Table:
    """Unlike a move that is made for someone, it starts their story again."""
    state = table.round
    assert state is not None
    if table.lesson:
        progress = coach.after_move(table.options.mode, table.lesson, view(state, seat), action)
        table = replace(table, lesson=progress)
    if isinstance(action, TurnAction):
        start = story.start_of_move(state)
        table = replace(table, acted_at=put(table.acted_at, seat, start))
    return move(table, seat, action, step)


def move(table: Table, seat: int, action: Action, step: Step) -> Table:
    after, outcome = _applied(table, seat, action, step)
    missed_call = outcome[0].exposed == seat and isinstance(action, Play)
    if missed_call and (member := table.at_seat(seat)) and member.helped:
        return _with_a_call(table, seat, action, step)
    return _count_turn(after, seat, outcome, step)


def _with_a_call(table: Table, seat: int, action: Action, step: Step) -> Table:
    """The call comes first, so that the story ends on the card. Out of turn it can only follow."""
    assert table.round is not None
    ahead = CallUno() in legal_actions(table.round, seat)
    for it in (CallUno(), action) if ahead else (action, CallUno()):
        table, outcome = _applied(table, seat, it, step)
        table = _count_turn(table, seat, outcome, step)
    return table


def _applied(table: Table, seat: int, action: Action, step: Step) -> tuple[Table, play.Outcome]:
    """What the engine makes of a move, and the table with any shuffle that it took counted."""
    assert table.round is not None
    shuffler = _shuffler(table, step)
    outcome = play.apply(table.round, seat, action, shuffler)
    return _after_shuffling(table, shuffler), outcome


def _count_turn(table: Table, seat: int, outcome: play.Outcome, step: Step) -> Table:
    assert table.round is not None
    turns_had = table.turns_had
    if outcome[0].turns != table.round.turns:
        turns_had = put(turns_had, seat, turns_had[seat] + 1)
    return _record(table, outcome, step, turns_had=turns_had)


def decide_for(table: Table, state: Round, step: Step) -> Table:
    """Answer the pending decision as the bot on turn, or as a person's stand-in."""
    seat = state.position.turn
    if table.lesson:
        return move(table, seat, classmates.choose(state), step)
    level = on_turn(table, state).level
    policy = POLICIES[level] if level else STAND_IN
    for action in policy.decide(view(state, seat), luck(table, step, "move")):
        table = move(table, seat, action, step)
    return table


def forced_draw(table: Table, state: Round) -> Draw | None:
    """The move of someone who has asked for such draws to be made, and has no other."""
    if not table.options.auto_draw:
        return None
    choices = [it for it in legal_actions(state, state.position.turn) if isinstance(it, TurnAction)]
    return Draw() if choices == [Draw()] else None


def time_out(table: Table, state: Round, step: Step) -> Table:
    """Finish the turn of a person who took too long, and count it against them."""
    member = on_turn(table, state)
    table = table.with_member(replace(member, timeouts=member.timeouts + 1))
    table = _record(table, play.note_timeout(state, step.rng), step)
    while (current := table.running) and current.turns == state.turns:
        table = decide_for(table, current, step)
    return table


def call_time(table: Table, state: Round, step: Step) -> Table:
    assert table.schedule is not None
    schedule = replace(table.schedule, out_of_time=True)
    return _record(table, play.call_time(state, step.rng), step, schedule=schedule)


def withdraw(table: Table, member: Member, step: Step) -> Table:
    seat = table.seat_of(member.id)
    if table.running is None or seat is None:
        return table
    shuffler = _shuffler(table, step)
    outcome = play.leave(table.running, seat, shuffler)
    table = _after_shuffling(table, shuffler)
    return _record(table.with_entrant(member.id, left_as=member.player), outcome, step)


def on_turn(table: Table, state: Round) -> Member:
    member = table.at_seat(state.position.turn)
    assert member is not None, "the turn never rests on a seat whose member has left"
    return member


def _shuffler(table: Table, step: Step) -> Shuffler:
    return SeededShuffler(bytes.fromhex(table.seed), table.shuffles) if table.seed else step.rng


def _after_shuffling(table: Table, used: Shuffler) -> Table:
    if isinstance(used, SeededShuffler) and used.done != table.shuffles:
        return replace(table, shuffles=used.done)
    return table


def _refuse_if_stale(state: Round, seat: int, prompt: int | None) -> None:
    """Refuse a tap on an old prompt. If it is not their turn, the engine will say that instead."""
    if seat != state.position.turn and not (state.rules.jump_in and seat in state.position.playing):
        return
    if prompt is None:
        raise InvalidError(N_("That move was incomplete. Reload the page and try again."))
    raise NotNowError(N_("The table has moved on since that tap. Have another look."))


def _first_seat(table: Table, lineup: tuple[Entrant, ...], step: Step) -> int:
    if not table.lineup:
        return step.rng.randrange(len(lineup))
    # The seat after the last opener's starts. If they have gone, count from whoever was before.
    seats = {it.member: seat for seat, it in enumerate(lineup)}
    for back in range(len(table.lineup)):
        if (member := table.lineup[table.first_seat - back].member) in seats:
            return (seats[member] + 1) % len(lineup)
    return 0


def _record(table: Table, outcome: play.Outcome, step: Step, **changes: Any) -> Table:
    state, events = outcome
    step.events += events
    told = table.round.recent[-1].number if table.round else 0
    notes = [it for it in state.recent if it.number > told]
    table = story.brought_up_to_date(replace(table, round=state, **changes))
    table = reactions.from_bots(highlights.gather(table, notes), notes, step)
    if seats := [it.seat for it in events if isinstance(it, KnockedOut)]:
        table = replace(table, knocked_out=(*table.knocked_out, *seats))
    if isinstance(state.phase, Over):
        table = replace(table, paused_at=None, clock=None)
        seats_won = state.phase.winner, state.partner_of(state.phase.winner)
        winners = (table.at_seat(it) for it in seats_won if it is not None)
        table = match.award(table, [it for it in winners if it], state.phase.points)
    return table
