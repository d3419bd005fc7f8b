"""Set two moves side by side, and share the gap between their scores out among the groups."""

from collections import defaultdict

from uno.bots.advice.groups import LEFT_IN_HAND, LEFT_ON_TOP, Group, group_of
from uno.bots.features import Move, Reading
from uno.bots.hard import Weights, score
from uno.bots.partner import has_victim, others_after, partner_in_play, sizes_after
from uno.bots.shape import shape_of, without
from uno.engine.actions import Play
from uno.engine.cards import Color, Symbol


class Option:
    """A move, its score, and what it leads to."""

    def __init__(self, reading: Reading, weights: Weights, move: Move) -> None:
        view = reading.view
        self.move = move
        self.features = reading.describe(move)
        self.score = score(self.features, weights)
        play = move if isinstance(move, Play) else None
        self.named = play.color if play else None
        self.target = play.target if play else None
        self.face = face = play.face if play else None
        """None for a draw or a pass."""
        self.color: Color = (face and face.color) or self.named or view.color
        self.symbol = (face or view.top).symbol
        self.rest = without(view.hand, face) if face else view.hand
        self.held = sum(it.color is self.color for it in self.rest)
        """How many of the cards that stay have the colour that it leaves in play."""
        self.shape = shape_of(self.rest, reading.tempo)
        self.sizes = sizes_after(view, play) if play else reading.cards
        self.takes_stack = not play and bool(reading.stack)
        self.flips = bool(face) and self.symbol is Symbol.FLIP
        self.trades = "swap" in self.features or "rotate" in self.features
        self.again = bool(face) and self.symbol in reading.tempo.again
        others = others_after(view, face) if face else reading.rivals
        self.victim = others[0] if face and has_victim(face) else None
        self.next = view.turn if self.again else others[self.victim is not None]
        """Who plays on it, unless its victim answers."""

    def __getitem__(self, feature: str) -> float:
        return self.features.get(feature, 0)


class Comparison:
    def __init__(self, reading: Reading, weights: Weights, best: Option, other: Option) -> None:
        self.reading, self.view, self.odds = reading, reading.view, reading.odds
        self.cards = reading.cards
        self.partner = partner_in_play(self.view)
        self.rivals = [seat for seat in reading.rivals if seat != self.partner]
        self.best, self.other = best, other
        self.margin = best.score - other.score
        self.gains = {
            name: weights.get(name, 0) * (best[name] - other[name])
            for name in best.features | other.features
        }
        """What each feature adds to the margin."""

    def gain(self, *parts: str) -> float:
        """What is added by the features that have one of these as a part of their name."""
        return sum(it for name, it in self.gains.items() if set(parts) & set(name.split("*")))

    def shares(self) -> dict[Group, float]:
        """They add up to the margin."""
        merged = self._merged()
        shares: dict[Group, float] = defaultdict(float)
        for name, gain in self.gains.items():
            group = group_of(name)
            shares[merged.get(group, group)] += gain
        return shares

    def _merged(self) -> dict[Group, Group]:
        """Groups that cannot be compared one by one count as the matter that sets them apart.

        A swap has no features for the colours in hand, for example, since that hand is leaving.
        """
        best, other = self.best, self.other
        if best.takes_stack or other.takes_stack:
            hand = LEFT_IN_HAND | {Group.SIZE, Group.FINISH}
            return dict.fromkeys(LEFT_ON_TOP | hand, Group.STACK)
        if best.trades or other.trades:
            return dict.fromkeys(LEFT_ON_TOP | LEFT_IN_HAND | {Group.SIZE}, Group.TRADE)
        if best.flips or other.flips:
            return dict.fromkeys(LEFT_ON_TOP | LEFT_IN_HAND, Group.FLIP)
        if best.again != other.again:
            return dict.fromkeys(LEFT_ON_TOP, Group.AGAIN)
        if best.next != other.next:
            apart = (Group.RIVALS_COLOR, Group.PARTNERS_COLOR, Group.UNSEEN_SYMBOL)
            return dict.fromkeys(apart, Group.NEXT_TURN)
        return {}
