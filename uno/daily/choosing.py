"""Choose a deal on which skill matters, by playing each candidate with care and without.

The work comes as generators that yield after every move, so that the caller can spread it out.
"""

from collections.abc import Generator
from random import Random

from uno.bots.policy import POLICIES, STAND_IN, Level, Policy
from uno.daily.deals import BOTS, Deal, mode_of
from uno.daily.par import play_for_par
from uno.daily.scores import SEAT, score_of
from uno.engine import play
from uno.engine.deal import deal
from uno.engine.rules import Mode, rules_for
from uno.engine.shuffling import SEED_BYTES, SeededShuffler
from uno.engine.state import Over
from uno.engine.view import view

EXPERT = POLICIES[Level.HARD]
SENSIBLE = STAND_IN
"""The medium bot, but that it never forgets to call."""
CARELESS = POLICIES[Level.RANDOM]

_MOST_CANDIDATES = 200
_TRIALS = (
    *(SENSIBLE, CARELESS, CARELESS, EXPERT, CARELESS, SENSIBLE),
    *(CARELESS, CARELESS, EXPERT, CARELESS, SENSIBLE, CARELESS),
)
"""An upset is a trial that careless play wins, or that any other play loses."""


class Search:
    """Looks for the deal with the fewest upsets. It can be stopped once it has a `best`."""

    def __init__(self, day: int, secret_rng: Random) -> None:
        self.best: Deal | None = None
        self._upsets = len(_TRIALS) + 1
        self._day = day
        self._secret_rng = secret_rng
        self._luck = Random(secret_rng.getrandbits(64))

    def moves(self) -> Generator[None, None, None]:
        for _ in range(_MOST_CANDIDATES):
            yield from self._consider(self._secret_rng.randbytes(SEED_BYTES).hex())
            if self._upsets == 0:
                return

    def _consider(self, seed: str) -> Generator[None, None, None]:
        mode, upsets = mode_of(self._day), 0
        if not (yield from trial(mode, seed, EXPERT, self._luck)):
            return
        if self.best is None:  # So that a search that is short of time has one to settle for.
            self.best = yield from with_par(self._day, seed)
            if self.best is None:
                return
        for policy in _TRIALS:
            won = yield from trial(mode, seed, policy, self._luck)
            upsets += won == (policy is CARELESS)
            if upsets >= self._upsets:
                return
        if found := (yield from with_par(self._day, seed)):
            self.best, self._upsets = found, upsets


def trial(mode: Mode, seed: str, policy: Policy, luck: Random) -> Generator[None, None, bool]:
    """Whether `policy` wins this deal. Close choices and reshuffles are left to `luck`."""
    policies = [policy, *(POLICIES[level] for level in BOTS)]
    state, _ = deal(rules_for(mode), len(policies), SEAT, SeededShuffler(bytes.fromhex(seed)))
    while not isinstance(state.phase, Over):
        seat = state.position.turn
        for action in policies[seat].decide(view(state, seat), luck):
            state, _ = play.apply(state, seat, action, luck)
        yield
    return state.phase.winner == SEAT


def with_par(day: int, seed: str) -> Generator[None, None, Deal | None]:
    """The deal from this seed, unless par would be a loss."""
    for table in play_for_par(day, seed):
        if table.result and (par := score_of(table, table.result)) and par.won:
            return Deal(mode_of(day), seed, tuple(it.name for it in table.lineup if it.bot), par)
        yield
    return None
