"""The names of the game's things, in one language."""

from gettext import NullTranslations

from uno.bots.policy import Level
from uno.engine.cards import FACES, Color, Face, Symbol
from uno.engine.refusal import N_, RefusedError
from uno.engine.rules import HouseRule, Mode
from uno.table.avatars import AVATARS, Reaction
from uno.table.model import Pace, Solo
from uno.table.naming.names import ANIMALS
from uno.table.options import Preset
from uno.table.telling.chat import PHRASES
from uno.table.view import Setup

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
_LEVELS = {Level.EASY: N_("Easy"), Level.NORMAL: N_("Medium"), Level.HARD: N_("Hard")}
_HOUSE_RULES = {
    HouseRule.STACKING: (
        N_("Stacking"),
        N_("Answer a draw card with one at least as high, and pass the total on."),
    ),
    HouseRule.CHALLENGE: (
        N_("Challenge"),
        N_(
            "Think a wild draw card was played while holding the colour? Challenge it. "
            "If you are right, its player draws. If not, you draw two extra."
        ),
    ),
    HouseRule.DRAW_UNTIL_FIT: (
        N_("Draw until it fits"),
        N_("Keep drawing until a card fits, then play it."),
    ),
    HouseRule.DRAW_ENDS_TURN: (
        N_("Drawing ends the turn"),
        N_("A card that you draw waits for your next turn."),
    ),
    HouseRule.SEVEN_ZERO: (
        N_("Sevens and zeros"),
        N_("A 7 swaps your hand with someone. A 0 passes every hand along."),
    ),
    HouseRule.JUMP_IN: (
        N_("Jump in"),
        N_("Hold the very same card as the top one? Play it out of turn."),
    ),
    HouseRule.LAST_CARD_BITES: (
        N_("The last card bites"),
        N_("A winning draw card is still drawn, before the scoring."),
    ),
    HouseRule.NO_ACTION_FINISH: (N_("Finish on a number"), N_("Your last card must be a number.")),
    HouseRule.PARTNERS: (
        N_("Partners"),
        N_(
            "For 4, 6, 8 or 10. You play with whoever sits opposite. When either of you goes out, "
            "you both win and score the other teams' hands."
        ),
    ),
    HouseRule.OPEN_PARTNERS: (
        N_("Open partners"),
        N_("Partners, and you can see each other's cards."),
    ),
}
_PACES = {Pace.RELAXED: N_("Relaxed"), Pace.NORMAL: N_("Steady"), Pace.FAST: N_("Fast")}
_SOLOS = {Solo.LESSON: N_("Lesson"), Solo.DAILY: N_("Daily deal")}
_PLAY_NOW = N_("Play now")
_REACTIONS = {
    Reaction.LAUGH: N_("Ha ha"),
    Reaction.WOW: N_("Wow"),
    Reaction.CRY: N_("Oh no"),
    Reaction.ANGRY: N_("Grr"),
    Reaction.COOL: N_("Cool"),
    Reaction.LOVE: N_("Love it"),
}
# Translated whole, in the order of `AVATARS`. The first ten are `names.ANIMALS`.
_MORE_AVATARS = N_(
    "Frog Rabbit Octopus Lion Pig Shark Cactus Ghost Mushroom Alien Dragon Cloud Pineapple Flame"
)
_WILD_DRAW = N_("Wild +%(num)d")
_PRESETS = {
    Preset.STANDARD: N_("No house rules"),
    Preset.PRINTED: N_("As printed in the box"),
    Preset.FAMILY: N_("Family"),
    Preset.PARTY: N_("Party"),
    Preset.CUT_THROAT: N_("Cut-throat"),
}


class Labels:
    def __init__(self, translations: NullTranslations) -> None:
        _ = self.gettext = translations.gettext
        self.ngettext = translations.ngettext
        self.colors = {color: _(name) for color, name in _COLORS.items()}
        self.symbols = {it: _(_SYMBOLS[it]) if it in _SYMBOLS else str(it) for it in Symbol}
        self.cards = {face: self._card(face) for face in FACES.values()}
        self.short_cards = {face: self._short_card(face) for face in FACES.values()}
        self.paces = {pace: _(name) for pace, name in _PACES.items()}
        self.reactions = {reaction: _(name) for reaction, name in _REACTIONS.items()}
        self.avatars = dict(zip(AVATARS, f"{_(ANIMALS)} {_(_MORE_AVATARS)}".split(), strict=True))
        self.modes = {mode: _(name) for mode, name in _MODES.items()}
        self.levels = {level: _(name) for level, name in _LEVELS.items()}
        self.house_rules = {rule: _(name) for rule, (name, _text) in _HOUSE_RULES.items()}
        self.rule_texts = {rule: _(text) for rule, (_name, text) in _HOUSE_RULES.items()}
        self.presets = {preset: _(name) for preset, name in _PRESETS.items()}
        self.phrases = [_(phrase) for phrase in PHRASES]

    def reason(self, refusal: RefusedError) -> str:
        values = dict(refusal.values)
        for key, value in values.items():
            if isinstance(value, HouseRule):
                values[key] = self.house_rules[value]
            elif isinstance(value, Mode):
                values[key] = self.modes[value]
        return self.gettext(refusal.message) % values

    def title_of(self, table: Setup) -> str:
        """Empty for an ordinary table that its host has not named."""
        if table.solo:
            return self.gettext(_SOLOS[table.solo])
        return self.gettext(_PLAY_NOW) if table.play_now else table.title

    def does(self, face: Face, hint: str) -> str:
        return self.gettext(hint) % {"num": face.penalty}

    def listed(self, faces: tuple[Face, ...]) -> str:
        return ", ".join(self.cards[face] for face in faces)

    def _short_card(self, face: Face) -> str:
        """A draw card by the sign that is printed on it."""
        if not face.penalty:
            return self.cards[face]
        if face.color is None:
            return self.gettext(_WILD_DRAW) % {"num": face.penalty}
        named = self.gettext("%(color)s %(symbol)s")
        return named % {"color": self.colors[face.color], "symbol": f"+{face.penalty}"}

    def _card(self, face: Face) -> str:
        symbol = self.symbols[face.symbol]
        if face.color is None:
            return symbol
        named = self.gettext("%(color)s %(symbol)s")
        return named % {"color": self.colors[face.color], "symbol": symbol}
