"""The table's side of a round: dealing it, passing moves to the engine, and keeping score."""

from dataclasses import replace

from uno.bots.policy import POLICIES, STAND_IN
from uno.engine import play
from uno.engine.actions import Action, CatchUno, Play, TurnAction
from uno.engine.deal import deal
from uno.engine.refusal import N_, InvalidError, NotAllowedError, NotNowError
from uno.engine.rules import MIN_SEATS, rules_for
from uno.engine.state import Over, Round
from uno.engine.view import view
from uno.table.model import Entrant, Member, Status, Step, Table

_NO_SEAT = -1


def start(table: Table, step: Step) -> Table:
    if len(table.seated) < MIN_SEATS:
        raise NotNowError(N_("A round needs two players. Invite a friend or add a bot."))
    lineup = tuple(Entrant(member.id, member.name) for member in table.seated)
    first = _first_seat(table, lineup, step)
    last_number = table.round.recent[-1].number if table.round else 0
    rules = rules_for(table.options.mode)
    dealt = deal(rules, len(lineup), first, step.rng, numbered_from=last_number + 1)
    table = replace(table, lineup=lineup, first_seat=first, round_number=table.round_number + 1)
    return _record(table, dealt, step)


def act(table: Table, member: Member, action: Action, prompt: int | None, step: Step) -> Table:
    if table.round is None:
        raise NotNowError(N_("The cards have not been dealt yet."))
    if table.status is Status.PAUSED:
        raise NotNowError(N_("The game is paused."))
    seat = table.seat_of(member.id)
    if seat is None:
        raise NotAllowedError(N_("You are watching this round."))
    if isinstance(action, TurnAction) and table.running and seat == table.round.position.turn:
        if prompt is None:
            raise InvalidError(N_("That move was incomplete. Reload the page and try again."))
        if prompt != table.round.prompt:
            raise NotNowError(N_("The table has moved on since that tap. Have another look."))
    if isinstance(action, Play | CatchUno) and action.target is not None:
        target = table.seat_of(action.target)
        action = replace(action, target=_NO_SEAT if target is None else target)
    if member.timeouts:
        table = table.with_member(replace(member, timeouts=0))
    return move(table, seat, action, step)


def move(table: Table, seat: int, action: Action, step: Step) -> Table:
    assert table.round is not None
    return _record(table, play.apply(table.round, seat, action, step.rng), step)


def decide_for(table: Table, state: Round, step: Step) -> Table:
    """Answer the pending decision as the bot on turn, or as a person's stand-in."""
    seat = state.position.turn
    level = on_turn(table, state).level
    policy = POLICIES[level] if level else STAND_IN
    for action in policy.decide(view(state, seat), step.rng):
        table = move(table, seat, action, step)
    return table


def time_out(table: Table, state: Round, step: Step) -> Table:
    """Finish the turn of a person who took too long, and count it against them."""
    member = on_turn(table, state)
    table = table.with_member(replace(member, timeouts=member.timeouts + 1))
    while (current := table.running) and current.turns == state.turns:
        table = decide_for(table, current, step)
    return table


def withdraw(table: Table, member: Member, step: Step) -> Table:
    seat = table.seat_of(member.id)
    if table.running is None or seat is None:
        return table
    return _record(table, play.leave(table.running, seat, step.rng), step)


def on_turn(table: Table, state: Round) -> Member:
    member = table.at_seat(state.position.turn)
    assert member is not None, "the turn never rests on a seat whose member has left"
    return member


def _first_seat(table: Table, lineup: tuple[Entrant, ...], step: Step) -> int:
    if not table.lineup:
        return step.rng.randrange(len(lineup))
    # Go back round from the last opener to someone who is still here, then one seat along.
    seats = {entrant.member: seat for seat, entrant in enumerate(lineup)}
    for back in range(len(table.lineup)):
        if (member := table.lineup[table.first_seat - back].member) in seats:
            return (seats[member] + 1) % len(lineup)
    return 0


def _record(table: Table, outcome: play.Outcome, step: Step) -> Table:
    state, events = outcome
    step.events += events
    table = replace(table, round=state)
    if isinstance(state.phase, Over):
        table = replace(table, paused_at=None, clock=None)
        if winner := table.at_seat(state.phase.winner):
            score = winner.score + state.phase.points
            table = table.with_member(replace(winner, score=score, wins=winner.wins + 1))
    return table
