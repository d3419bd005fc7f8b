"""The names of the game's things, in one language."""

from gettext import NullTranslations

from uno.bots.policy import Level
from uno.engine.cards import FACES, Color, Face, Symbol
from uno.engine.refusal import N_, RefusedError
from uno.engine.rules import Mode
from uno.table.chat import PHRASES

_COLORS = {
    Color.RED: N_("red"),
    Color.YELLOW: N_("yellow"),
    Color.GREEN: N_("green"),
    Color.BLUE: N_("blue"),
    Color.PINK: N_("pink"),
    Color.TEAL: N_("teal"),
    Color.ORANGE: N_("orange"),
    Color.PURPLE: N_("purple"),
}
_SYMBOLS = {
    Symbol.SKIP: N_("Skip"),
    Symbol.REVERSE: N_("Reverse"),
    Symbol.DRAW1: N_("Draw 1"),
    Symbol.DRAW2: N_("Draw 2"),
    Symbol.DRAW4: N_("Draw 4"),
    Symbol.DRAW5: N_("Draw 5"),
    Symbol.SKIP_EVERYONE: N_("Skip Everyone"),
    Symbol.DISCARD_ALL: N_("Discard All"),
    Symbol.FLIP: N_("Flip"),
    Symbol.WILD: N_("Wild"),
    Symbol.WILD_DRAW2: N_("Wild Draw 2"),
    Symbol.WILD_DRAW4: N_("Wild Draw 4"),
    Symbol.WILD_REVERSE_DRAW4: N_("Wild Reverse Draw 4"),
    Symbol.WILD_DRAW6: N_("Wild Draw 6"),
    Symbol.WILD_DRAW10: N_("Wild Draw 10"),
    Symbol.WILD_COLOR_ROULETTE: N_("Wild Color Roulette"),
    Symbol.WILD_DRAW_COLOR: N_("Wild Draw Color"),
}
_MODES = {Mode.NORMAL: N_("Normal"), Mode.NO_MERCY: N_("No Mercy"), Mode.FLIP: N_("Flip")}
_LEVELS = {Level.EASY: N_("Easy"), Level.NORMAL: N_("Normal"), Level.HARD: N_("Hard")}


class Words:
    def __init__(self, translations: NullTranslations) -> None:
        _ = self.gettext = translations.gettext
        self.ngettext = translations.ngettext
        self.colors = {color: _(name) for color, name in _COLORS.items()}
        self.symbols = {it: _(_SYMBOLS[it]) if it in _SYMBOLS else str(it) for it in Symbol}
        self.cards = {face: self._card(face) for face in FACES.values()}
        self.modes = {mode: _(name) for mode, name in _MODES.items()}
        self.levels = {level: _(name) for level, name in _LEVELS.items()}
        self.phrases = [_(phrase) for phrase in PHRASES]

    def reason(self, refusal: RefusedError) -> str:
        return self.gettext(refusal.message) % refusal.values

    def listed(self, faces: tuple[Face, ...]) -> str:
        return ", ".join(self.cards[face] for face in faces)

    def _card(self, face: Face) -> str:
        symbol = self.symbols[face.symbol]
        if face.color is None:
            return symbol
        named = self.gettext("%(color)s %(symbol)s")
        return named % {"color": self.colors[face.color], "symbol": symbol}
