"""Tell a note of the log as a sentence, to its own player or to anyone else."""

from markupsafe import Markup, escape

from uno.engine.history import Kind, Note
from uno.engine.refusal import N_
from uno.web.text.labels import Labels

_ABOUT_OTHERS = {
    Kind.DEALT: N_("The round opens on %(cards)s"),
    Kind.PLAYED: N_("%(name)s played %(cards)s"),
    Kind.SHED: N_("%(name)s shed %(cards)s"),
    Kind.DREW: N_("%(name)s drew %(cards)s"),
    Kind.TOOK: N_("%(name)s had to take %(count)s"),
    Kind.TURNED_UP: N_("%(name)s turned up %(cards)s"),
    Kind.RESHUFFLED: N_("The discards were shuffled into a new draw pile"),
    Kind.PASSED: N_("%(name)s passed"),
    Kind.SKIPPED: N_("%(name)s was skipped"),
    Kind.REVERSED: N_("Play changed direction"),
    Kind.SWAPPED: N_("%(name)s swapped hands with %(target)s"),
    Kind.ROTATED: N_("Every hand moved one seat along"),
    Kind.FLIPPED: N_("The table flipped to %(color)s"),
    Kind.SPUN: N_("%(name)s named %(color)s for the roulette"),
    Kind.TIMED_OUT: N_("%(name)s ran out of time"),
    Kind.JUMPED_IN: N_("%(name)s jumped in"),
    Kind.CHALLENGE_WON: N_("%(name)s challenged %(target)s, and was right"),
    Kind.CHALLENGE_LOST: N_("%(name)s challenged %(target)s, and was wrong"),
    Kind.CALLED: N_("%(name)s called UNO"),
    Kind.CAUGHT: N_("%(name)s caught %(target)s not calling UNO"),
    Kind.KNOCKED_OUT: N_("%(name)s was knocked out"),
    Kind.LEFT: N_("%(name)s left the round"),
    Kind.WON: N_("%(name)s won the round"),
}
_ABOUT_ME = {
    Kind.PLAYED: N_("You played %(cards)s"),
    Kind.SHED: N_("You shed %(cards)s"),
    Kind.DREW: N_("You drew %(cards)s"),
    Kind.TOOK: N_("You had to take %(count)s"),
    Kind.TURNED_UP: N_("You turned up %(cards)s"),
    Kind.PASSED: N_("You passed"),
    Kind.SKIPPED: N_("You were skipped"),
    Kind.SWAPPED: N_("You swapped hands with %(target)s"),
    Kind.SPUN: N_("You named %(color)s for the roulette"),
    Kind.TIMED_OUT: N_("Time ran out, so your turn was played for you"),
    Kind.JUMPED_IN: N_("You jumped in"),
    Kind.CHALLENGE_WON: N_("You challenged %(target)s, and were right"),
    Kind.CHALLENGE_LOST: N_("You challenged %(target)s, and were wrong"),
    Kind.CALLED: N_("You called UNO"),
    Kind.CAUGHT: N_("You caught %(target)s not calling UNO"),
    Kind.KNOCKED_OUT: N_("You were knocked out"),
    Kind.WON: N_("You won the round"),
}
_DONE_TO_ME = {
    Kind.CHALLENGE_WON: N_("%(name)s challenged you, and was right"),
    Kind.CHALLENGE_LOST: N_("%(name)s challenged you, and was wrong"),
    Kind.SWAPPED: N_("%(name)s swapped hands with you"),
    Kind.CAUGHT: N_("%(name)s caught you not calling UNO"),
}
_WITH_A_COLOR = N_("%(card)s, naming %(color)s")


def narrate(labels: Labels, note: Note, name: str | None, target: str | None) -> Markup:
    """`name` and `target` are None where that player is the reader."""
    sentences = _ABOUT_ME if name is None else _DONE_TO_ME if target is None else _ABOUT_OTHERS
    sentence = sentences.get(note.kind) or _ABOUT_OTHERS[note.kind]
    color = labels.colors[note.color] if note.color else ""
    count = labels.ngettext("%(num)d card", "%(num)d cards", note.amount) % {"num": note.amount}
    # Where the faces are hidden from this reader, there is only their number to tell.
    cards = labels.listed(note.faces) or count
    if note.kind is Kind.PLAYED and note.faces[0].is_wild:
        cards = labels.gettext(_WITH_A_COLOR) % {"card": cards, "color": color}
    return escape(labels.gettext(sentence)) % {
        "name": Markup("<b>%s</b>") % name,
        "target": Markup("<b>%s</b>") % target if target else "",
        "cards": cards,
        "count": count,
        "color": color,
    }
