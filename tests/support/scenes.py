"""Every kind of event as a short scene, with the words that it should leave on three screens.

A, B and C sit in that order, and W watches. Moves are as in `positions.py`.
"""

from typing import NamedTuple

from tests.support.night import Night
from tests.support.positions import many
from uno.engine.history import Kind
from uno.engine.rules import Mode
from uno.table import commands as cmd

NORMAL, NO_MERCY, FLIP = Mode.NORMAL, Mode.NO_MERCY, Mode.FLIP
ALL = tuple(Mode)

_NO_MERCY_ONLY = {Kind.SHED, Kind.SPUN, Kind.TURNED_UP, Kind.KNOCKED_OUT}
POSSIBLE = {
    NORMAL: set(Kind) - _NO_MERCY_ONLY - {Kind.FLIPPED},
    NO_MERCY: set(Kind) - {Kind.FLIPPED, Kind.CHALLENGE_WON, Kind.CHALLENGE_LOST},
    FLIP: set(Kind) - _NO_MERCY_ONLY - {Kind.SWAPPED, Kind.ROTATED},
}
"""Under some mix of house rules. A new kind is possible everywhere until it is listed here."""

_TURN_SECONDS = 15
_SPARE = "green-8 green-9 yellow-8"
_TWO_SIDED_SPARE = "green-8/orange-8 green-9/orange-9 yellow-8/teal-8"
_DARK_SPARE = "orange-8/green-8 orange-9/green-9 teal-8/yellow-8"


class Scene(NamedTuple):
    modes: tuple[Mode, ...]
    hands: str
    """Separated by commas. Each gets three more cards that fit nothing, unless it ends in "!"."""
    moves: str
    a: str | None
    """The last lines of A's story, separated by " | ". None if A has left."""
    b: str
    c: str
    """W reads this too."""
    details: dict | None = None

    def played(self, mode):
        details = dict(self.details or {})
        if mode is NO_MERCY:  # It has these built in.
            built_in = ("stacking", "seven_zero", "draw_until_fit")
            details["rules"] = [it for it in details.get("rules", ()) if it not in built_in]
        spare = _DARK_SPARE if "top" in details else _TWO_SIDED_SPARE if mode is FLIP else _SPARE
        hands = [it[:-1] if it.endswith("!") else f"{it} {spare}" for it in self._hands()]
        night = Night(mode=mode, turn_seconds=_TURN_SECONDS).deal(*hands, **details).join("W")
        for move in filter(None, self.moves.split(", ")):
            if move == "wait":
                night.wait(_TURN_SECONDS)
            elif move.endswith("leave"):
                night.do(cmd.Leave(move[0]))
            else:
                night.play(move)
        return night

    def _hands(self):
        return [*self.hands.split(", "), "", ""][:3]


def by_a(modes, hands, moves, sentence, **details):
    """A's deed, which touches nobody else. `sentence` starts after the name."""
    return Scene(modes, hands, moves, f"You {sentence}", *[f"A {sentence}"] * 2, details)


def _takes(modes, play, card, count, **details):
    return Scene(
        modes,
        play.split()[0],
        f"A {play}",
        f"You played {card} on B: B took {count}",
        f"A played {card} on you: you took {count}",
        f"A played {card} on B: B took {count}",
        details,
    )


def _threatens(modes, play, card, count, **details):
    """B is asked first, and then takes the cards."""
    cause = card.partition(" (")[0]
    return Scene(
        modes,
        play.split()[0],
        f"A {play}, B draw",
        f"You played {card}: B faces +{count} | B took {count} for your {cause}",
        f"You took {count} for A's {cause}",
        f"A played {card}: B faces +{count} | B took {count} for A's {cause}",
        details,
    )


def _challenges(mode, card, extra):
    challenge = {"rules": ["challenge"]}
    yield Scene(
        (mode,),
        f"{card} red-1",
        f"A {card} blue, B challenge",
        f"B challenged you, and was right: you took {extra}",
        f"You challenged A, and were right: A took {extra}",
        f"B challenged A, and was right: A took {extra}",
        challenge,
    )
    yield Scene(
        (mode,),
        card,
        f"A {card} blue, B challenge",
        f"B challenged you, and was wrong: B took {extra + 2}",
        f"You challenged A, and were wrong: you took {extra + 2}",
        f"B challenged A, and was wrong: B took {extra + 2}",
        challenge,
    )


_OPENS = "The round opens on red 5"
_SHUFFLED = "The discards were shuffled into a new draw pile"
_DARK = {"top": "pink-5"}
_STACKING = {"rules": ["stacking"]}
_SEVEN_ZERO = {"rules": ["seven_zero"]}

_TURNS = [
    Scene(ALL, "", "", _OPENS, _OPENS, _OPENS),
    by_a(ALL, "red-1", "A red-1", "played red 1"),
    by_a((NORMAL, FLIP), "", "A draw", "drew 1 card"),
    by_a(ALL, "", "A draw, A red-1", "drew 1 and played red 1", deck="red-1 blue-1"),
    by_a(ALL, "", "A draw, A red-1", "drew 4 and played red 1", rules=["draw_until_fit"]),
    by_a((NORMAL, FLIP), "", "A draw, A pass", "drew 1 and passed", deck="red-1 blue-1"),
    by_a(ALL, "", "A pass", "passed", deck=""),
    by_a(ALL, "red-5", "A red-5", "jumped in with red 5", rules=["jump_in"], turn=1),
    by_a(ALL, "red-1 blue-2!", "A red-1, A uno", "called UNO"),
    Scene(
        ALL,
        "red-1 blue-2!",
        "A red-1, B catch A",
        "B caught you not calling UNO: you took 2",
        "You caught A not calling UNO: A took 2",
        "B caught A not calling UNO: A took 2",
    ),
    Scene(
        ALL,
        "red-1",
        "wait",
        "Time ran out, so your turn was played for you | You played red 1",
        *["A ran out of time | A played red 1"] * 2,
    ),
    Scene(
        ALL,
        "",
        "A draw",
        f"{_SHUFFLED} | You drew 1 card",
        *[f"{_SHUFFLED} | A drew 1 card"] * 2,
        {"deck": "", "under": "blue-1"},
    ),
    Scene(ALL, "", "A leave", None, "A left the round", "A left the round"),
    Scene(ALL, "red-1!", "A red-1", "You win!", "A wins", "A wins"),
]

_ACTION_CARDS = [
    Scene(
        ALL,
        "red-skip",
        "A red-skip",
        "You played red Skip: B was skipped",
        "A played red Skip: you were skipped",
        "A played red Skip: B was skipped",
    ),
    by_a(ALL, "red-reverse", "A red-reverse", "played red Reverse: play changed direction"),
    by_a((NORMAL, FLIP), "wild", "A wild blue", "played Wild (blue)"),
    _takes((NORMAL,), "red-draw2", "red +2", 2),
    _takes((NORMAL,), "wild-draw4 blue", "Wild +4 (blue)", 4),
    _threatens((NORMAL,), "wild-draw4 blue", "Wild +4 (blue)", 4, rules=["challenge"]),
    _threatens((NORMAL, NO_MERCY), "red-draw2", "red +2", 2, **_STACKING),
    Scene(
        (NORMAL, NO_MERCY),
        "red-draw2, blue-draw2",
        "A red-draw2, B blue-draw2",
        "B played blue +2: C faces +4",
        "You played blue +2: C faces +4",
        "B played blue +2: you face +4",
        _STACKING,
    ),
    Scene(
        (NORMAL, NO_MERCY),
        "blue-draw2, , red-draw2",
        "C red-draw2, A blue-draw2, B draw",
        "B took a stack of 4 after your blue +2",
        "You took a stack of 4 after A's blue +2",
        "B took a stack of 4 after A's blue +2",
        _STACKING | {"turn": 2},
    ),
    Scene(
        (NORMAL,),
        "red-draw2",
        "A red-draw2",
        f"{_SHUFFLED} | You played red +2 on B: B took 2",
        f"{_SHUFFLED} | A played red +2 on you: you took 2",
        f"{_SHUFFLED} | A played red +2 on B: B took 2",
        {"deck": "", "under": "blue-1 blue-2"},
    ),
    Scene(
        (NORMAL,),
        "",
        "A draw, A red-draw2",
        "You drew 1 and played red +2: B took 2",
        "A drew 1 and played red +2: you took 2",
        "A drew 1 and played red +2: B took 2",
        {"deck": "red-draw2 blue-1 blue-2"},
    ),
    Scene(
        (NORMAL, NO_MERCY),
        "red-7",
        "A red-7 B",
        "You played red 7: hands swapped with B",
        "A played red 7: hands swapped with you",
        "A played red 7: hands swapped with B",
        _SEVEN_ZERO,
    ),
    by_a(
        (NORMAL, NO_MERCY),
        "red-0",
        "A red-0",
        "played red 0: every hand moved one seat along",
        **_SEVEN_ZERO,
    ),
    *_challenges(NORMAL, "wild-draw4", 4),
]

_NO_MERCY_CARDS = [
    _threatens((NO_MERCY,), "red-draw4", "red +4", 4),
    _threatens((NO_MERCY,), "wild-draw6 blue", "Wild +6 (blue)", 6),
    _threatens((NO_MERCY,), "wild-draw10 blue", "Wild +10 (blue)", 10),
    Scene(
        (NO_MERCY,),
        "wild-reverse-draw4",
        "A wild-reverse-draw4 blue",
        "You played Wild +4 (blue): play changed direction, C faces +4",
        "A played Wild +4 (blue): play changed direction, C faces +4",
        "A played Wild +4 (blue): play changed direction, you face +4",
    ),
    by_a(
        (NO_MERCY,),
        "red-skip-everyone",
        "A red-skip-everyone",
        "played red Skip Everyone: everyone else was skipped",
    ),
    by_a(
        (NO_MERCY,),
        "red-discard-all red-1 red-2",
        "A red-discard-all",
        "played red Discard All: 2 cards of its colour went too",
    ),
    Scene(
        (NO_MERCY,),
        "wild-color-roulette",
        "A wild-color-roulette red",
        "You played Wild Color Roulette on B",
        "A played Wild Color Roulette on you",
        "A played Wild Color Roulette on B",
    ),
    Scene(
        (NO_MERCY,),
        "",
        "A draw, A wild-color-roulette red",
        "You drew 1 and played Wild Color Roulette: B faces the roulette",
        "A drew 1 and played Wild Color Roulette: you face the roulette",
        "A drew 1 and played Wild Color Roulette: B faces the roulette",
        {"deck": "wild-color-roulette blue-1"},
    ),
    Scene(
        (NO_MERCY,),
        "wild-color-roulette",
        "A wild-color-roulette red, B spin blue",
        "Roulette: B drew 3 to find blue",
        "Roulette: you drew 3 to find blue",
        "Roulette: B drew 3 to find blue",
    ),
    Scene(
        (NO_MERCY,),
        f"red-draw2, {many('blue-9', 23)}!",
        "A red-draw2, B draw",
        "B took 2 for your red +2 | B reached 25 cards and was knocked out",
        "You took 2 for A's red +2 | You reached 25 cards and were knocked out",
        "B took 2 for A's red +2 | B reached 25 cards and was knocked out",
    ),
]

_FLIP_CARDS = [
    _takes((FLIP,), "red-draw1", "red +1", 1),
    _takes((FLIP,), "wild-draw2 blue", "Wild +2 (blue)", 2),
    _takes((FLIP,), "pink-draw5", "pink +5", 5, **_DARK),
    _threatens((FLIP,), "pink-draw5", "pink +5", 5, **_DARK, **_STACKING),
    by_a(
        (FLIP,),
        "pink-skip-everyone",
        "A pink-skip-everyone",
        "played pink Skip Everyone: everyone else was skipped",
        **_DARK,
    ),
    Scene(
        (FLIP,),
        "wild-draw-color",
        "A wild-draw-color purple",
        "You played Wild Draw Color (purple) on B: B drew 3 to find purple",
        "A played Wild Draw Color (purple) on you: you drew 3 to find purple",
        "A played Wild Draw Color (purple) on B: B drew 3 to find purple",
        _DARK,
    ),
    Scene(
        (FLIP,),
        "wild-draw-color",
        "A wild-draw-color purple",
        "You played Wild Draw Color (purple): B faces drawing until purple",
        "A played Wild Draw Color (purple): you face drawing until purple",
        "A played Wild Draw Color (purple): B faces drawing until purple",
        _DARK | {"rules": ["challenge"]},
    ),
    Scene(
        (FLIP,),
        "wild-draw-color",
        "A wild-draw-color purple, B challenge",
        "B challenged you, and was wrong: B took 5",
        "You challenged A, and were wrong: you took 5",
        "B challenged A, and was wrong: B took 5",
        _DARK | {"rules": ["challenge"]},
    ),
    by_a((FLIP,), "red-flip", "A red-flip", "played red Flip: all cards turned over"),
    by_a((FLIP,), "pink-flip", "A pink-flip", "played pink Flip: all cards turned over", **_DARK),
    by_a(
        (FLIP,),
        "red-flip",
        "A red-flip",
        "played red Flip: all cards turned over, teal +5 is now on top but does nothing",
        under="blue-1/teal-draw5",
    ),
    by_a(
        (FLIP,),
        "red-flip",
        "A red-flip teal",
        "played red Flip: all cards turned over, Wild (teal) is now on top",
        under="blue-1/wild",
    ),
    *_challenges(FLIP, "wild-draw2", 2),
]

SCENES = [*_TURNS, *_ACTION_CARDS, *_NO_MERCY_CARDS, *_FLIP_CARDS]
