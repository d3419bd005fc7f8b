"""A position and a move for each of a round's big moments, as the first seat sees them."""

from typing import NamedTuple

from e2e.support import tour
from e2e.support.hands_on import others_move, sit

_MINE = "red-2 red-skip yellow-7 green-4 blue-9 blue-2 green-6"
_SPARE = "green-1 green-2 blue-3 blue-4"


class Moment(NamedTuple):
    move: str
    """By the last seat, unless it names another."""
    motion: str
    mode: str = "normal"
    before: tuple[str, ...] = ()
    turn: int = 3
    rules: tuple[str, ...] = ()
    hands: tuple[str, ...] = ()


def _played(card, motion, mode="normal", choice=""):
    hands = (_MINE, _SPARE, _SPARE, f"{card} red-1 red-8 {_SPARE}")
    return Moment(f"D {card} {choice}", motion, mode, hands=hands)


def _challenge(held, motion):
    hands = (_MINE, _SPARE, f"wild-draw4 {held} {_SPARE}", _SPARE)
    return Moment("D challenge", motion, "normal", ("C wild-draw4 blue",), 2, ("challenge",), hands)


def _no_mercy(move, motion, before, third, last=_SPARE, turn=2):
    hands = (_MINE, _SPARE, f"{third} {_SPARE}", last)
    return Moment(move, motion, "no_mercy", before, turn, hands=hands)


MOMENTS = {
    "a number": _played("red-3", "land"),
    "skip": _played("red-skip", "bar"),
    "reverse": _played("red-reverse", "whirl"),
    "+2": _played("red-draw2", "stamp"),
    "+4": _played("wild-draw4", "slam", choice="green"),
    "+10": _no_mercy("D draw", "quake", ("C wild-draw10 red",), "wild-draw10"),
    "stack": _no_mercy(
        "D red-draw4", "mount", ("C red-draw2",), "red-draw2", f"red-draw4 {_SPARE}"
    ),
    "swap": _played("red-7", "arrive", "no_mercy", "A"),
    "rotation": _played("red-0", "fly", "no_mercy"),
    "discard all": _played("red-discard-all", "fly", "no_mercy"),
    "roulette": _no_mercy(
        "D spin red", "spin", ("C wild-color-roulette red",), "wild-color-roulette"
    ),
    "flip": _played("red-flip", "turn-over", "flip"),
    "challenge won": _challenge("red-1", "pounce"),
    "challenge lost": _challenge("green-5", "rebound"),
    "uno": Moment("D uno", "shout", hands=(_MINE, _SPARE, _SPARE, "red-1 red-3")),
    "catch": Moment(
        "B catch D", "pounce", before=("D red-1",), hands=(_MINE, _SPARE, _SPARE, "red-1 red-3")
    ),
    "knockout": _no_mercy("D draw", "crush", ("C red-draw4",), "red-draw4", "blue-1 " * 22),
    "win": Moment("D red-1", "last-card", hands=(_MINE, _SPARE, _SPARE, "red-1")),
}


def set_up(server, visitor, moment):
    """Everything but the move itself."""
    details = {"turn": moment.turn, "rules": moment.rules}
    sit(server, visitor, moment.hands, moment.mode, tour.NAMES, **details)
    if moment.before:
        others_move(server, visitor, *moment.before)
