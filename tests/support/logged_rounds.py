"""Rounds that bots play out with no table, stored as if people had played them at one."""

from random import Random
from typing import NamedTuple

from sqlalchemy import insert

from uno.bots.policy import POLICIES, Level
from uno.engine import play
from uno.engine.actions import Draw
from uno.engine.deal import deal
from uno.engine.rules import HouseRule, Mode, rules_for
from uno.engine.state import Over
from uno.engine.view import view
from uno.storage import codec
from uno.storage.schema import log, rounds
from uno.table.avatars import AVATARS
from uno.table.results import RoundSummary

NAMES = ("Sam", "Otto", "Wolfgang Maximilian1", "Bea", "Inês", "Kit", "Noor", "Paz", "Yuki", "Zed")


class Logged(NamedTuple):
    summary: RoundSummary
    moves: list
    """The events of each step."""

    def inserts(self, round_id, now):
        """The statements that store it."""
        entries = [
            {"table_id": round_id, "version": n, "round": 1, "events": codec.encode_events(move)}
            for n, move in enumerate(self.moves)
        ]
        row = {"id": round_id, "table_id": round_id, "number": 1, "ended_at": now}
        return (
            insert(log).values(entries),
            insert(rounds).values(**row, summary=codec.dumps(self.summary)),
        )


def logged(
    mode="normal", seats=2, rules=(), *, seed=0, people=1, level="easy", leaves_at=None, lasts=0
):
    """The first seats are people, who play at `level`. The last seat leaves at step `leaves_at`.

    Until step `lasts`, whoever is close to going out draws instead.
    """
    bots = tuple(range(people, seats))
    house_rules = tuple(map(HouseRule, rules))
    summary = RoundSummary(Mode(mode), house_rules, NAMES[:seats], bots, AVATARS[:seats])
    rng = Random(seed)
    state, events = deal(rules_for(summary.mode, house_rules), seats, 0, rng)
    moves = [list(events)]
    while not isinstance(state.phase, Over):
        if len(moves) == leaves_at:
            state, events = play.leave(state, seats - 1, rng)
            moves.append(list(events))
            continue
        seat = state.position.turn
        policy = POLICIES[Level.NORMAL if seat in bots else Level(level)]
        moves.append([])
        seen = view(state, seat)
        stalls = len(moves) < lasts and len(seen.hand) < 4 and Draw() in seen.legal
        for action in [Draw()] if stalls else policy.decide(seen, rng):
            state, events = play.apply(state, seat, action, rng)
            moves[-1] += events
    return Logged(summary, moves)


def finish(work):
    """The result of work that pauses between its pieces."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            return finished.value
