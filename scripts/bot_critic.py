"""Estimate a seat's chance of winning from the whole position, hidden cards included.

Only tuning uses this. Knowing every hand lets it tell a good move from a lucky one, so the
weights need far fewer rounds than they would if they learnt from wins alone.
"""

import numpy as np
from numpy.typing import NDArray

from uno.bots.shape import Tempo, follows, shape_of, tempo_of
from uno.engine.cards import Symbol, in_order
from uno.engine.position import Position
from uno.engine.state import Drawn, Penalty, Round

Array = NDArray[np.float64]

TRACE = 0.7
"""How much of the credit for a change in the estimate reaches one decision further back."""
KEPT = 0.93
"""How much of what earlier batches taught survives each new one, as the policy moves on."""
RIDGE = 1.0
_TRADES = (Symbol.SEVEN, Symbol.ZERO)


def observe(state: Round, weak_rivals: float) -> Array:
    """The position as numbers, for the seat on turn."""
    at = state.position
    rivals = [seat for seat in at.playing if seat != at.turn]
    tempo = tempo_of(state.rules, len(rivals) + 1)
    leader = min(rivals, key=lambda seat: len(at.hands[seat]))
    following = at.after(at.turn)
    own, lead = len(at.hands[at.turn]), len(at.hands[leader])
    stack = state.phase.total if isinstance(state.phase, Penalty) else 0
    pace = 1 / (own + 3)
    par = pace / (pace + sum(1 / (len(at.hands[seat]) + 3) for seat in rivals))
    details = [1, weak_rivals, stack / 5, isinstance(state.phase, Drawn), at.dark]
    for seat in (at.turn, following, leader)[: len(rivals) + 1]:
        details += _hand(at, seat, tempo, state.rules.seven_zero)
    if len(rivals) == 1:
        details += [0] * 16
    sizes = [0.0] * 25
    sizes[5 * min(own - 1, 4) + min(lead - 1, 4)] = 1
    stakes = 4 * par * (1 - par)
    moments = (stakes, stakes / own, stakes / lead, stakes / (own * lead))
    overall = [3 * par, 3 * par**2, 3 * par**3, 1 / len(rivals), 1 / len(at.hands[following])]
    return np.concatenate((np.outer(moments, details).ravel(), sizes, overall))


def observe_team(state: Round, weak_rivals: float) -> Array:
    """The position as numbers, for the team of the seat on turn, both of whom are in the round."""
    at = state.position
    partner, rivals = state.partner_of(at.turn), state.rivals_of(at.turn)
    assert partner is not None
    rivals.sort(key=lambda seat: (seat - at.turn) * at.direction % len(at.hands))
    tempo = tempo_of(state.rules, len(at.playing))
    paces = {seat: 1 / (len(at.hands[seat]) + 2) for seat in at.playing}
    whole = sum(paces.values())
    par = (paces[at.turn] + paces[partner]) / whole
    stakes = 4 * par * (1 - par)
    stack = state.phase.total if isinstance(state.phase, Penalty) else 0
    moment = [1, weak_rivals, stack / 5, isinstance(state.phase, Drawn), at.dark, len(rivals) == 1]
    parts = [np.outer((1, stakes, 3 * par, 3 * par**2), moment).ravel(), [3 * par**3]]
    for seat in (at.turn, partner, rivals[0], rivals[-1]):
        cards = len(at.hands[seat])
        # A hand's details matter as far as that hand is the one likely to go out.
        share = 4 * stakes * paces[seat] / whole
        details = [1, weak_rivals, stack / 5, *_hand(at, seat, tempo, state.rules.seven_zero)]
        parts.append(np.outer((stakes, share / cards, share * (cards == 1)), details).ravel())
        parts.append([share, share * (cards == 2), share * (cards == 3)])
    return np.concatenate(parts)


def _hand(at: Position, seat: int, tempo: Tempo, trading: bool) -> list[float]:
    hand = in_order([card.face for card in at.hands[seat]])
    shape, top = shape_of(hand, tempo), at.top
    in_color = sum(face.color is at.color for face in hand)
    return [
        len(hand) / 10,
        (len(hand) / 25) ** 3,
        shape.colors / 2,
        shape.wilds > 0,
        shape.wilds / 2,
        shape.links / 2,
        shape.backed / 2,
        shape.ready,
        min(in_color, 3) / 2,
        any(face.color and follows(face, at.color, top.symbol) for face in hand),
        any(follows(face, at.color, top.symbol) for face in hand),
        sum(face.symbol in tempo.again for face in hand) / 2,
        sum(face.penalty for face in hand) / 8,
        0 < top.penalty <= max(face.penalty for face in hand),
        shape.sheds / 3 + sum(bool(it.back and it.back.is_wild) for it in at.hands[seat]),
        any(face.symbol in _TRADES if trading else face.symbol is Symbol.FLIP for face in hand),
    ]


class Critic:
    """A linear estimate, fitted in closed form by least-squares temporal differences."""

    def __init__(self) -> None:
        self._lhs: Array | float = 0.0
        self._rhs: Array | float = 0.0

    def advantages(self, seen: Array, last: NDArray[np.bool_], won: Array) -> Array:
        """Learn from a batch, then say how much better than expected each decision turned out.

        Each row is a decision. One seat's round is a run of rows that ends where `last` is set,
        and `won` is 1 in that row if the seat won.
        """
        change = seen - np.roll(seen, -1, axis=0) * ~last[:, None]
        traces = seen.copy()
        for row in np.flatnonzero(~last):
            traces[row + 1] += TRACE * traces[row]
        self._lhs = KEPT * self._lhs + traces.T @ change
        self._rhs = KEPT * self._rhs + traces.T @ won
        fitted = np.linalg.solve(self._lhs + RIDGE * np.eye(seen.shape[1]), self._rhs)
        surprises: Array = won - change @ fitted
        for row in np.flatnonzero(~last)[::-1]:
            surprises[row] += TRACE * surprises[row + 1]
        return surprises
