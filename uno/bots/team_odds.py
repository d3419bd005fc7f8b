"""Read the other hands for a bot with a partner: an open hand for sure, the rest by their play."""

from typing import NamedTuple

from uno.bots.odds import Odds
from uno.engine.cards import Color, Symbol
from uno.engine.history import Kind
from uno.engine.view import View


class Holding(NamedTuple):
    """Of one kind of card, in one hand."""

    chance: float
    """That there is at least one."""
    expected: float
    """How many there are, on average."""


class TeamOdds(Odds):
    """Unlike `Odds`, it takes a colour that a card cannot have to make the others more likely."""

    def __init__(self, view: View) -> None:
        shown = tuple(face for seat in view.seats for face in seat.shown)
        super().__init__(view._replace(hand=view.hand + shown) if shown else view)
        self._holdings: dict[int, dict[Color | None, Holding]] = {}

    def holdings(self, seat: int) -> dict[Color | None, Holding]:
        """By colour, and under None for wilds."""
        if seat not in self._holdings:
            self._holdings[seat] = self._read(seat)
        return self._holdings[seat]

    def holds(self, seat: int, color: Color) -> float:
        return self.holdings(seat)[color].chance

    def holds_wild(self, seat: int) -> float:
        return self.holdings(seat)[None].chance

    def changes(self, seat: int, color: Color, symbol: Symbol) -> float:
        if shown := self._view.seats[seat].shown:
            return any(it.symbol is symbol and it.color not in (color, None) for it in shown)
        return super().changes(seat, color, symbol)

    def answers(self, seat: int, penalty: int) -> float:
        if shown := self._view.seats[seat].shown:
            return any(face.penalty >= penalty for face in shown)
        return super().answers(seat, penalty)

    def _read(self, seat: int) -> dict[Color | None, Holding]:
        view = self._view
        if shown := view.seats[seat].shown:
            colors = [face.color for face in shown]
            return {it: Holding(it in colors, colors.count(it)) for it in self._colors}
        # A draw rules a colour out for the cards then held, so the newest cards have the most
        # colours open to them. Go through the hand from the newest, a group of like cards at once.
        room: dict[Color | None, int] = dict(zip(view.colors, view.memory.room[seat], strict=True))
        room[None] = min(room.values())
        lacks, expected = dict.fromkeys(room, 1.0), dict.fromkeys(room, 0.0)
        done = 0
        for upto in sorted(set(room.values()) - {0}):
            possible = [color for color, most in room.items() if most >= upto]
            unseen = sum([self._colors[color] for color in possible]) or 1
            for color in possible:
                share = self._colors[color] / unseen
                lacks[color] *= (1 - share) ** (upto - done)
                expected[color] += share * (upto - done)
            done = upto
        return {color: Holding(1 - lacks[color], expected[color]) for color in room}


def hints(view: View) -> dict[tuple[int, Color | None], str]:
    """What each seat lately did with a colour: `named`, `turned_to`, `followed` or `left` it."""
    found: dict[tuple[int, Color | None], str] = {}
    in_play = None
    for note in view.recent:
        if note.kind is Kind.PLAYED and note.seat is not None:
            changed = in_play is not None and note.color is not in_play
            if changed:
                found[note.seat, in_play] = "left"
            plain = "turned_to" if changed else "followed"
            found[note.seat, note.color] = "named" if note.faces[0].is_wild else plain
            in_play = note.color
        elif note.kind is Kind.DREW and note.seat is not None:
            found.pop((note.seat, in_play), None)
        elif note.kind is Kind.FLIPPED:
            in_play = note.color
        elif note.kind in (Kind.SWAPPED, Kind.ROTATED):
            found.clear()
    return found
