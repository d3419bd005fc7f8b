"""A move in words, as something to do: "Play Wild, and name blue"."""

from uno.engine.actions import Action, CallUno, CatchUno, Challenge, Draw, Pass, Play, SpinRoulette
from uno.web.text.labels import Labels
from uno.web.text.names import isolated


def name_move(labels: Labels, action: Action, target: str = "", penalty: int = 0) -> str:
    """`target` is the name of whoever it swaps with or catches, and `penalty` what a draw takes."""
    _ = labels.gettext
    match action:
        case Play(face, color) if color:
            named = {"card": labels.short_cards[face], "color": labels.colors[color]}
            return _("Play %(card)s, and name %(color)s") % named
        case Play(face, _, int()):
            named = {"card": labels.short_cards[face], "name": isolated(target)}
            return _("Play %(card)s, and swap with %(name)s") % named
        case Play(face):
            return _("Play %(card)s") % {"card": labels.short_cards[face]}
        case Draw() if penalty:
            return _("Take %(total)d") % {"total": penalty}
        case Draw():
            return _("Draw")
        case Pass():
            return _("Pass")
        case SpinRoulette(color):
            return _("Name %(color)s") % {"color": labels.colors[color]}
        case Challenge():
            return _("Challenge!")
        case CallUno():
            return _("Call UNO")
        case CatchUno():
            return _("Catch %(name)s") % {"name": isolated(target)}
