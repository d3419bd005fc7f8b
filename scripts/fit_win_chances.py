"""Fit the win-chance model to rounds between bots: `python -m scripts.fit_win_chances --help`.

A round has one winner, which says little about any one of its positions. So each position is fitted
to a blend of the result and of the model's own estimates later in the round, which is TD(lambda).
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from uno.bots import win_chances
from uno.bots.arena import walk_round
from uno.bots.policy import POLICIES, Level
from uno.bots.win_chances import Describer, Network, describe, describe_sizes
from uno.engine.position import Position
from uno.engine.rules import EXCLUSIVE, MAX_SEATS, OFFERED_IN, HouseRule, Mode, Rules, rules_for
from uno.engine.state import Over, Penalty
from uno.engine.teams import PARTNER_RULES, PARTNER_SEATS, team_of

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

MODEL_PATH = Path(win_chances.__file__).with_name(win_chances.MODEL_FILE)
DESCRIBERS: dict[str, Describer] = {"model": describe, "baseline": describe_sizes}

TABLE_SIZES = {2: 30, 3: 12, 4: 32, 5: 5, 6: 7, 7: 1, 8: 2, 9: 1, 10: 10}
"""How many rounds in a hundred have each number of seats."""
LEVELS = {Level.RANDOM: 1, Level.EASY: 3, Level.NORMAL: 4, Level.HARD: 2}
"""How many seats in ten play at each level."""
PARTNER_SHARE = 0.3
"""Of the rounds whose number of seats allows partners."""
HOUSE_RULE_SHARE = 0.08
"""For each of the other house rules."""
KEPT_SHARE = 0.25
"""Of a round's positions. One is much like the next, so more rounds teach more than all of them."""

UNITS = 16
EPOCHS = 30
BATCH = 512
STEP = 0.02
DECAY = 0.02
TRACE = 0.85
"""Lambda: how much of a position's target comes from beyond the next position that was kept."""


class Sample(NamedTuple):
    """Some of a round's positions, each with its pending penalty, and how the round ended."""

    rules: Rules
    seats: int
    moments: list[tuple[Position, int]]
    winning_team: int


def some_rules(mode: Mode, seats: int, rng: Random) -> Rules:
    offered = [it for it in HouseRule if mode in OFFERED_IN[it] and it not in PARTNER_RULES]
    chosen = [rule for rule in offered if rng.random() < HOUSE_RULE_SHARE]
    for pair in EXCLUSIVE:
        if set(pair) <= set(chosen):
            chosen.remove(rng.choice(pair))
    if seats in PARTNER_SEATS and rng.random() < PARTNER_SHARE:
        chosen.append(rng.choice(PARTNER_RULES))
    return rules_for(mode, chosen)


def sample(mode: Mode, seed: str) -> Sample:
    """Play one round, with its table size, bots and house rules picked at random."""
    rng = Random(f"{mode} {seed}")
    (seats,) = rng.choices(list(TABLE_SIZES), list(TABLE_SIZES.values()))
    levels = rng.choices(list(LEVELS), list(LEVELS.values()), k=seats)
    rules, moments = some_rules(mode, seats, rng), []
    for state in walk_round(rules, [POLICIES[it] for it in levels], rng.randrange(seats), rng):
        if not isinstance(state.phase, Over) and rng.random() < KEPT_SHARE:
            pending = state.phase.total if isinstance(state.phase, Penalty) else 0
            moments.append((state.position, pending))
    assert isinstance(state.phase, Over)
    return Sample(rules, seats, moments, team_of(rules, seats, state.phase.winner))


class Batch(NamedTuple):
    """Some positions, with a row for each seat that is still in the round."""

    numbers: Floats
    position: Indices
    """For each row, its position's place in this batch."""
    cell: Indices
    """For each row, its place in a flattened grid of all positions by teams."""


def batches(samples: Sequence[Sample], describer: Describer, rng: Random) -> list[Batch]:
    described: list[tuple[Floats, list[int]]] = []
    for rules, seats, moments, _ in samples:
        for at, pending in moments:
            rows = describer(rules, at, pending)
            cells = [len(described) * MAX_SEATS + team_of(rules, seats, seat) for seat in rows]
            described.append((np.array(list(rows.values()), dtype=np.float32), cells))
    rng.shuffle(described)
    made = []
    for start in range(0, len(described), BATCH):
        numbers, grouped = zip(*described[start : start + BATCH], strict=True)
        position = np.repeat(np.arange(len(grouped)), [len(it) for it in grouped])
        made.append(Batch(np.concatenate(numbers), position, np.concatenate(grouped)))
    return made


class Learner:
    """A `Network` in numpy, trained by Adam with weight decay."""

    def __init__(self, inputs: int, rng: Random) -> None:
        drawn = np.random.default_rng(rng.getrandbits(64)).normal(0, 0.1, (UNITS, inputs + 1))
        self._weights: Floats = drawn.astype(np.float32)
        self._units, self._outputs = self._weights[:, :-1], self._weights[:, -1]
        self._mean: Floats = np.zeros_like(self._weights)
        self._spread: Floats = np.zeros_like(self._weights)
        self._steps = 0

    def forward(self, batch: Batch) -> tuple[Floats, Floats, Floats]:
        """For each row: its units' levels, its seat's chance and its team's chance."""
        levels = np.maximum(batch.numbers @ self._units.T, 0)
        odds = np.exp(np.clip(levels @ self._outputs, -40, 40))
        own = odds / np.bincount(batch.position, odds)[batch.position]
        team = batch.position * MAX_SEATS + batch.cell % MAX_SEATS
        return levels, own.astype(np.float32), np.bincount(team, own)[team].astype(np.float32)

    def learn(self, batch: Batch, targets: Floats, step: float) -> None:
        """Take one step down the cross-entropy between the teams' chances and their targets."""
        levels, own, team = self.forward(batch)
        error = own * (1 - targets.ravel()[batch.cell] / team) / BATCH
        by_unit = np.outer(error, self._outputs) * (levels > 0)
        slope: Floats = np.column_stack((by_unit.T @ batch.numbers, error @ levels))
        self._steps += 1
        self._mean += 0.1 * (slope - self._mean)
        self._spread += max(0.001, 1 / self._steps) * (slope**2 - self._spread)
        self._weights -= step * (self._mean / np.sqrt(self._spread + 1e-12) + DECAY * self._weights)

    def network(self) -> Network:
        rounded = self._weights.astype(float).round(3) + 0.0
        return Network(rounded[:, :-1].tolist(), rounded[:, -1].tolist())


def targets_for(samples: Sequence[Sample], estimates: Floats, trace: float) -> Floats:
    """For each position and team, a blend of the later estimates and the result."""
    lengths = np.array([len(it.moments) for it in samples])
    ends = np.cumsum(lengths)
    ahead = np.eye(MAX_SEATS, dtype=np.float32)[[it.winning_team for it in samples]]
    targets = np.zeros_like(estimates)
    for back in range(1, lengths.max() + 1):
        (rounds,) = np.nonzero(lengths >= back)
        rows = ends[rounds] - back
        targets[rows] = ahead[rounds]
        ahead[rounds] = trace * ahead[rounds] + (1 - trace) * estimates[rows]
    return targets


def fit(samples: Sequence[Sample], data: list[Batch], rng: Random) -> Network:
    learner = Learner(data[0].numbers.shape[1], rng)
    estimates = np.zeros((sum(len(it.moments) for it in samples), MAX_SEATS), dtype=np.float32)
    for epoch in range(EPOCHS):
        # The first pass has no estimates to go on, and learns from results alone.
        targets = targets_for(samples, estimates, TRACE if epoch else 1)
        for batch in rng.sample(data, len(data)):
            learner.learn(batch, targets, STEP * (1 - epoch / EPOCHS) ** 2)
        for batch in data:
            estimates.ravel()[batch.cell] = learner.forward(batch)[2]
    return learner.network()


def save(deck: str, fitted: dict[str, Network], path: Path) -> None:
    """Replace one deck's networks. Each list of weights gets one line."""
    stored = json.loads(path.read_text()) if path.exists() else {}
    stored[deck] = {kind: network._asdict() for kind, network in fitted.items()}
    text = json.dumps(stored, indent=1, sort_keys=True)
    path.write_text(re.sub(r"\[[^\[\]]*\]", lambda it: "".join(it[0].split()), text) + "\n")


@click.command()
@click.option("--mode", "modes", multiple=True, type=click.Choice([mode.value for mode in Mode]))
@click.option("--rounds", default=15000, show_default=True, help="For each mode.")
@click.option("--seed", default=1, show_default=True)
@click.option("--out", type=Path, default=MODEL_PATH, help="Write here instead of in place.")
def main(modes: tuple[str, ...], rounds: int, seed: int, out: Path) -> None:
    """Fit each mode's model, and on the same rounds a baseline that sees only hand sizes."""
    for mode in map(Mode, modes or Mode):
        samples = [sample(mode, f"fitting {seed} {number}") for number in range(rounds)]
        fitted = {}
        for kind, describer in DESCRIBERS.items():
            data = batches(samples, describer, Random(seed))
            fitted[kind] = fit(samples, data, Random(seed))
        save(rules_for(mode).deck.name, fitted, out)
        click.echo(f"{mode}: fitted to {sum(len(it.moments) for it in samples):,} positions")


if __name__ == "__main__":
    main()
