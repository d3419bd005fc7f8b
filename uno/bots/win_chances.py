"""Estimate each seat's chance of winning from every hand, for the review of a finished round.

Each seat is described as numbers, a small neural network scores them, and a softmax turns the
scores into chances. It sees hidden cards, so no bot or hint may use it.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from math import exp, log
from operator import mul
from typing import NamedTuple

from uno.bots.shape import Hand, Tempo, follows, openers, shape_of, tempo_of
from uno.engine.cards import Face, Pile, Symbol, in_order
from uno.engine.position import Position, Standing
from uno.engine.rules import Rules
from uno.engine.teams import partner_of, team_of

MODEL_FILE = "win_chances.json"
"""Written by scripts/fit_win_chances.py."""
LARGEST_HAND = 30
"""A larger hand counts as this many cards, since fitting sees too few to tell them apart."""

Description = dict[int, list[float]]
"""The numbers that describe each seat still in the round."""
Describer = Callable[[Rules, Position, int], Description]


class Network(NamedTuple):
    """One hidden layer of rectified units."""

    units: Sequence[Sequence[float]]
    """Each unit's weight for each number of a description."""
    outputs: Sequence[float]
    """What each unit adds to the score."""

    def score(self, numbers: Sequence[float]) -> float:
        levels = [sum(map(mul, unit, numbers)) for unit in self.units]
        return sum([it * weight for it, weight in zip(levels, self.outputs, strict=True) if it > 0])


def win_chances(rules: Rules, at: Position, pending: int = 0) -> tuple[float, ...]:
    """One chance for each seat, as the seat on turn is about to move.

    `pending` is the total of the penalty that it faces. A seat that is out gets 0. Partners each
    get their team's chance, unless they have left.
    """
    return estimate(networks("model")[rules.deck.name], describe(rules, at, pending), rules, at)


@cache
def networks(kind: str) -> dict[str, Network]:
    """By deck: the "model", or the "baseline" that it is measured against."""
    stored = json.loads((files("uno.bots") / MODEL_FILE).read_text("utf-8"))
    return {deck: Network(**kinds[kind]) for deck, kinds in stored.items()}


def estimate(
    network: Network, described: Description, rules: Rules, at: Position
) -> tuple[float, ...]:
    scores = {seat: network.score(numbers) for seat, numbers in described.items()}
    best, seats = max(scores.values()), len(at.hands)
    odds = [0.0] * seats
    for seat, score in scores.items():
        odds[team_of(rules, seats, seat)] += exp(score - best)
    total = sum(odds)
    return tuple(
        0.0 if standing is Standing.LEFT else odds[team_of(rules, seats, seat)] / total
        for seat, standing in enumerate(at.standings)
    )


def describe_sizes(rules: Rules, at: Position, pending: int = 0) -> Description:
    """What hand sizes alone say: the seat's own, its neighbours', its partner's and the lowest."""
    order = _in_turn_order(at)
    sizes = {seat: _size(len(at.hands[seat])) for seat in order}
    whole_pace = sum([1 / size for size in sizes.values()])
    described = {}
    for place, seat in enumerate(order):
        own, partner = sizes[seat], partner_of(rules, len(at.hands), seat)
        lead = min([sizes[it] for it in order if it not in (seat, partner)], default=own)
        described[seat] = [
            1,
            log(own) - 1.5,
            own / 10,
            (own / 25) ** 3,
            own == 1,
            own == 2,
            log(lead) - 1.5,
            1 / lead,
            1 / (own * whole_pace),
            1 / sizes[order[place - 1]],
            1 / sizes[order[(place + 1) % len(order)]],
            1 / sizes[partner] if partner in sizes else 0,
            2 / len(order),
            len(order) == 2,
        ]
    return described


def describe(rules: Rules, at: Position, pending: int = 0) -> Description:
    """The sizes, and then each seat's cards, its place in turn and what is about to hit it."""
    described = describe_sizes(rules, at)
    order = list(described)
    tempo = tempo_of(rules, len(order))
    held = [_holding(at.hands[seat], tempo, rules.seven_zero) for seat in order]
    color, top = at.color, at.top
    fitting = [[it for it in own.faces if follows(it, color, top.symbol)] for own in held]
    answers = [rules.stacking and 0 < top.penalty <= own.top_penalty for own in held]
    plays = fitting[0] if not pending else []
    symbols = {face.symbol for face in plays}
    swaps, rotates = (rules.seven_zero and it in symbols for it in (Symbol.SEVEN, Symbol.ZERO))
    hits = any(face.penalty or face.symbol in tempo.again for face in plays)
    smallest = min([own.size for own in held[1:]], default=1)
    facing = _who_takes(answers) if pending else None
    underside = at.discards[0].back

    for place, (seat, own, fits) in enumerate(zip(order, held, fitting, strict=True)):
        on_turn, is_next = place == 0, place == 1
        runs_out = any(follows(face, color, top.symbol) for face in own.openers)
        taken = pending + place * top.penalty if place == facing else 0
        swapped = smallest if on_turn else held[0].size if own.size == smallest else own.size
        described[seat] += own.numbers
        described[seat] += [
            on_turn,
            is_next,
            place / len(order),
            bool(fits),
            sum([face.color is color for face in fits]) / own.size,
            on_turn and bool(plays),
            runs_out,
            runs_out and on_turn and not pending,
            runs_out and is_next and not (pending or hits),
            is_next and hits,
            not on_turn and not plays,
            held[place - 1].top_penalty / 5,
            log(_size(own.size + taken) / own.size),
            rules.knockout_at is not None and own.size + taken >= rules.knockout_at,
            bool(pending) and answers[place],
            swaps and log(swapped / own.size),
            swaps and held[0].size > smallest and log(swapped / own.size),
            rotates and log(held[place - 1].size / own.size),
            on_turn and top.symbol is Symbol.WILD_COLOR_ROULETTE,
            Symbol.FLIP in symbols and _follows_flip(own.backs, underside),
            at.dark,
            rules.stacking and rules.knockout_at is None,
            rules.draw_until_fit and rules.knockout_at is None,
            rules.seven_zero and rules.knockout_at is None,
        ]
    return described


class _Holding(NamedTuple):
    """What a hand is worth wherever it sits."""

    size: int
    faces: Hand
    backs: Hand
    openers: list[Face]
    top_penalty: int
    numbers: list[float]


@lru_cache(maxsize=64)
def _holding(cards: Pile, tempo: Tempo, trading: bool) -> _Holding:
    """Cached, since a move leaves most hands as they were."""
    faces = in_order([card.face for card in cards[:LARGEST_HAND]])
    backs = tuple([card.back for card in cards[:LARGEST_HAND] if card.back])
    size, shape = _size(len(faces)), shape_of(faces, tempo)
    symbols = [face.symbol for face in faces]
    penalties = [face.penalty for face in faces]
    top_penalty = max(penalties, default=0)
    numbers = [
        shape.colors / 2,
        shape.wilds > 0,
        min(shape.wilds, 4) / 2,
        shape.wilds / size,
        log(1 + size - shape.wilds) - 1.5,
        shape.links / 3,
        min(shape.backed, 4) / 2,
        shape.ready,
        log(size / _size(size - shape.sheds)),
        sum([symbol in tempo.again for symbol in symbols]) / size,
        sum(penalties) / (2 * size),
        top_penalty / 5,
        trading and Symbol.SEVEN in symbols,
        Symbol.ZERO in symbols if trading else Symbol.FLIP in symbols,
        sum([back.is_wild for back in backs]) / size,
        tempo.number_last and not any(face.is_number for face in faces),
    ]
    return _Holding(size, faces, backs, openers(faces, tempo), top_penalty, numbers)


def _size(cards: int) -> int:
    return max(1, min(cards, LARGEST_HAND))


def _in_turn_order(at: Position) -> list[int]:
    return sorted(at.playing, key=lambda seat: (seat - at.turn) * at.direction % len(at.hands))


def _who_takes(answers: list[bool]) -> int | None:
    """The place of the first seat that cannot answer a penalty."""
    return answers.index(False) if False in answers else None


def _follows_flip(backs: Hand, underside: Face | None) -> bool:
    return underside is not None and any(follows(back, *underside) for back in backs)
