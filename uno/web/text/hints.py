"""What a card does, in a few words, under the rules that are in play."""

from uno.engine.cards import Face, Symbol
from uno.engine.refusal import N_
from uno.engine.rules import Rules

_NUMBER = N_("Goes on the same colour or number")
_DRAW = N_("The next player takes %(num)d and misses a turn")
_STACKING_DRAW = N_("The next player takes %(num)d, or stacks")
_WILD_DRAW = {  # By whether it can be stacked on, and whether it can be challenged.
    (False, False): N_("Name a colour. The next player takes %(num)d and misses a turn"),
    (True, False): N_("Name a colour. The next player takes %(num)d, or stacks"),
    (False, True): N_("Name a colour. The next player takes %(num)d, or challenges"),
    (True, True): N_("Name a colour. The next player takes %(num)d, stacks or challenges"),
}
_DRAW_COLOR = N_("Name a colour. The next player draws until it appears")
_OPEN_DRAW_COLOR = N_("Name a colour. The next player draws until it appears, or challenges")
_MOVES_HANDS = {
    Symbol.SEVEN: N_("Swap hands with a player of your choice"),
    Symbol.ZERO: N_("Every hand passes to the next player"),
}
_OTHERS = {
    Symbol.SKIP: N_("The next player misses a turn"),
    Symbol.REVERSE: N_("Play changes direction. With two players, it skips"),
    Symbol.SKIP_EVERYONE: N_("Everyone else misses a turn"),
    Symbol.DISCARD_ALL: N_("Also discards all your cards of its colour"),
    Symbol.FLIP: N_("Turns every card over"),
    Symbol.WILD: N_("Fits anything. Name a colour"),
    Symbol.WILD_REVERSE_DRAW4: N_(
        "Name a colour. Play changes direction, and the next player takes %(num)d, or stacks"
    ),
    Symbol.WILD_COLOR_ROULETTE: N_(
        "Name a colour. The next player picks their own, and draws until it appears"
    ),
}


def hint(face: Face, rules: Rules) -> str:
    """Untranslated. `%(num)d` stands for the face's penalty."""
    if face.is_number:
        return _MOVES_HANDS.get(face.symbol, _NUMBER) if rules.seven_zero else _NUMBER
    if face.symbol in _OTHERS:
        return _OTHERS[face.symbol]
    if face.symbol is Symbol.WILD_DRAW_COLOR:
        return _OPEN_DRAW_COLOR if rules.challenge else _DRAW_COLOR
    if face.is_wild:
        return _WILD_DRAW[rules.stacking, rules.challenge]
    return _STACKING_DRAW if rules.stacking else _DRAW
