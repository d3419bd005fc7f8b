"""What a card does, in a few words, under the rules that are in play."""

from uno.engine.cards import Face, Symbol
from uno.engine.refusal import N_
from uno.engine.rules import Rules

_NUMBER = N_("Fits its colour or its number")
_DRAW = N_("The next player takes %(num)d")
_STACKING_DRAW = N_("The next player takes %(num)d, or stacks")
_WILD_DRAW = N_("Name a colour. The next player takes %(num)d")
_STACKING_WILD_DRAW = N_("Name a colour. The next player takes %(num)d, or stacks")
_MOVES_HANDS = {
    Symbol.SEVEN: N_("Swap hands with a player of your choice"),
    Symbol.ZERO: N_("Every hand passes to the next player"),
}
_OTHERS = {
    Symbol.SKIP: N_("The next player misses a turn"),
    Symbol.REVERSE: N_("Play changes direction"),
    Symbol.SKIP_EVERYONE: N_("You go again"),
    Symbol.DISCARD_ALL: N_("Also discards all your cards of its colour"),
    Symbol.FLIP: N_("Turns every card over"),
    Symbol.WILD: N_("Fits anything. Name a colour"),
    Symbol.WILD_REVERSE_DRAW4: N_("Changes direction. The next player takes 4, or stacks"),
    Symbol.WILD_COLOR_ROULETTE: N_("The next player names a colour, and draws until it appears"),
    Symbol.WILD_DRAW_COLOR: N_("Name a colour. The next player draws until it appears"),
}


def hint(face: Face, rules: Rules) -> str:
    """Untranslated. `%(num)d` stands for the face's penalty."""
    if face.is_number:
        return _MOVES_HANDS.get(face.symbol, _NUMBER) if rules.seven_zero else _NUMBER
    if face.symbol in _OTHERS:
        return _OTHERS[face.symbol]
    if face.is_wild:
        return _STACKING_WILD_DRAW if rules.stacking else _WILD_DRAW
    return _STACKING_DRAW if rules.stacking else _DRAW
