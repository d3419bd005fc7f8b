"""Count cards: what is still unseen, and how likely another hand is to hold a given kind."""

from collections import Counter
from functools import cache

from uno.engine.cards import Color, Face, Symbol
from uno.engine.decks import Deck
from uno.engine.view import View


@cache
def _side(deck: Deck, dark: bool) -> dict[Face, int]:
    return dict(Counter(deck.dark if dark else deck.light))


class Odds:
    """Estimates from one seat's view. They treat the cards of a hand as independent draws."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._unseen = _side(view.rules.deck, view.dark).copy()
        for face in (*view.hand, *view.memory.played):
            if self._unseen.get(face):
                self._unseen[face] -= 1
        self._total = sum(self._unseen.values()) or 1
        self._colors: dict[Color | None, int] = dict.fromkeys((*view.colors, None), 0)
        self._symbols: dict[Symbol, int] = {}
        for (color, symbol), copies in self._unseen.items():
            self._colors[color] += copies
            self._symbols[symbol] = self._symbols.get(symbol, 0) + copies

    def share(self, color: Color | None) -> float:
        """The part of the unseen cards that has this colour, or that is wild for None."""
        return self._colors[color] / self._total

    def bridges(self, color: Color, symbol: Symbol) -> float:
        """The part of the unseen cards that would change the colour by matching the symbol."""
        if symbol.startswith("wild"):
            return 0
        same = self._unseen.get(Face(color, symbol), 0)
        return (self._symbols.get(symbol, 0) - same) / self._total

    def holds(self, seat: int, color: Color) -> float:
        """The chance that a seat has a card of this colour."""
        room = self._view.memory.room[seat][self._view.colors.index(color)]
        return 1 - (1 - self.share(color)) ** room

    def holds_wild(self, seat: int) -> float:
        # A wild fits anything, so a draw on any colour speaks against it.
        return 1 - (1 - self.share(None)) ** min(self._view.memory.room[seat])

    def changes(self, seat: int, color: Color, symbol: Symbol) -> float:
        """The chance that a seat can match the symbol in another colour."""
        return 1 - (1 - self.bridges(color, symbol)) ** self._view.seats[seat].cards

    def answers(self, seat: int, penalty: int) -> float:
        """The chance that a seat can add to a stack whose last card is worth `penalty`."""
        high = sum(copies for face, copies in self._unseen.items() if face.penalty >= penalty)
        return 1 - (1 - high / self._total) ** self._view.seats[seat].cards
