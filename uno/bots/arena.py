"""Play rounds between policies, with no table around them, and add up the results."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from uno.bots.policy import Policy, pick_catcher, pick_jump
from uno.engine.actions import CatchUno
from uno.engine.deal import deal
from uno.engine.play import apply
from uno.engine.position import Standing
from uno.engine.rules import Rules
from uno.engine.state import Over, Round
from uno.engine.view import view


@dataclass(frozen=True, slots=True)
class Result:
    winner: int
    points: int
    turns: int
    knockouts: int
    partner: int | None = None
    """The winner's, who wins too."""


@dataclass(frozen=True, slots=True)
class Summary:
    rounds: int
    mean_turns: float
    mean_points: float
    mean_knockouts: float
    wins: list[int]


def walk_round(
    rules: Rules, policies: Sequence[Policy], first: int, rng: Random
) -> Iterator[Round]:
    """The round as dealt, and then after each move and any catch. The last one is over."""
    state, _ = deal(rules, len(policies), first, rng)
    yield state
    everyone = dict(enumerate(policies))
    while not isinstance(state.phase, Over):
        if jump := pick_jump(state, everyone, rng):
            state, _ = apply(state, *jump, rng)
        else:
            seat = state.position.turn
            for action in policies[seat].decide(view(state, seat), rng):
                state, _ = apply(state, seat, action, rng)
        if (exposed := state.exposed) is not None:
            rivals = {it: policies[it] for it in state.rivals_of(exposed)}
            if (catcher := pick_catcher(rivals, rng)) is not None:
                state, _ = apply(state, catcher, CatchUno(exposed), rng)
        yield state


def play_round(rules: Rules, policies: Sequence[Policy], first: int, rng: Random) -> Result:
    (state,) = deque(walk_round(rules, policies, first, rng), maxlen=1)
    assert isinstance(state.phase, Over)
    knockouts = state.position.standings.count(Standing.KNOCKED_OUT)
    winner = state.phase.winner
    return Result(winner, state.phase.points, state.turns, knockouts, state.partner_of(winner))


def play_rounds(
    rules: Rules, policies: Sequence[Policy], rounds: int, rng: Random
) -> Iterator[Result]:
    """The first player rotates, so that no seat has the advantage."""
    for number in range(rounds):
        yield play_round(rules, policies, number % len(policies), rng)


def summarise(results: Iterator[Result], seats: int) -> Summary:
    wins = [0] * seats
    rounds = turns = points = knockouts = 0
    for result in results:
        rounds += 1
        wins[result.winner] += 1
        if result.partner is not None:
            wins[result.partner] += 1
        turns += result.turns
        points += result.points
        knockouts += result.knockouts
    return Summary(rounds, turns / rounds, points / rounds, knockouts / rounds, wins)
