"""Tell a line of the story as one sentence: what was done, and after a colon what came of it."""

from collections.abc import Iterator, Mapping

from markupsafe import Markup, escape

from uno.engine.cards import Symbol
from uno.engine.history import Kind, Note
from uno.engine.refusal import N_
from uno.table.model import Feat, Highlight, Line
from uno.web.text.labels import Labels
from uno.web.text.narration import narrate

Names = Mapping[int | None, str | None]
"""By seat. The reader's is None."""

# Each pair is about someone else, and then about the reader.
_PLAYED = N_("%(name)s played %(cards)s"), N_("You played %(cards)s")
_PLAYED_ON = N_("%(name)s played %(cards)s on %(target)s"), N_("You played %(cards)s on %(target)s")
_PLAYED_ON_ME = N_("%(name)s played %(cards)s on you")
_DREW_AND_PLAYED = (
    N_("%(name)s drew %(num)d and played %(cards)s"),
    N_("You drew %(num)d and played %(cards)s"),
)
_DREW_AND_PASSED = N_("%(name)s drew %(num)d and passed"), N_("You drew %(num)d and passed")
_JUMPED_IN = N_("%(name)s jumped in with %(cards)s"), N_("You jumped in with %(cards)s")
_TOOK_FOR = (
    N_("%(name)s took %(num)d for %(target)s's %(cards)s"),
    N_("You took %(num)d for %(target)s's %(cards)s"),
)
_TOOK_FOR_MINE = N_("%(name)s took %(num)d for your %(cards)s")
_TOOK_STACK = (
    N_("%(name)s took a stack of %(num)d after %(target)s's %(cards)s"),
    N_("You took a stack of %(num)d after %(target)s's %(cards)s"),
)
_TOOK_MY_STACK = N_("%(name)s took a stack of %(num)d after your %(cards)s")
_KNOCKED_OUT = (
    N_("%(name)s reached %(num)d cards and was knocked out"),
    N_("You reached %(num)d cards and were knocked out"),
)
_ROULETTE = N_("Roulette")
_SOUGHT = N_("%(name)s drew %(num)d to find %(color)s"), N_("you drew %(num)d to find %(color)s")
_TOOK = N_("%(name)s took %(num)d"), N_("you took %(num)d")
_SKIPPED = N_("%(name)s was skipped"), N_("you were skipped")
_FACES = N_("%(name)s faces +%(num)d"), N_("you face +%(num)d")
_FACES_ROULETTE = N_("%(name)s faces the roulette"), N_("you face the roulette")
_FACES_A_COLOR = (
    N_("%(name)s faces drawing until %(color)s"),
    N_("you face drawing until %(color)s"),
)
_SWAPPED = N_("hands swapped with %(name)s"), N_("hands swapped with you")
_REVERSED = N_("play changed direction")
_ROTATED = N_("every hand moved one seat along")
_ALL_SKIPPED = N_("everyone else was skipped")
_FLIPPED = N_("all cards turned over")
_CAME_UP = N_("%(cards)s is now on top")
_CAME_UP_IDLE = N_("%(cards)s is now on top but does nothing")
_SHED = N_("%(count)s of its colour went too")
_WILD = N_("%(card)s (%(color)s)")

_HIGHLIGHTS = {
    Feat.HIT: N_("Biggest hit: %(name)s made %(target)s take %(num)d"),
    Feat.COMEBACK: N_("Comeback: %(name)s won from %(num)d cards"),
    Feat.KNOCKOUT: N_("Knockout: %(name)s put %(target)s out"),
    Feat.CATCH: N_("The catch: %(name)s caught %(target)s not calling UNO"),
    Feat.BLUFF_CALLED: N_("Bluff called: %(name)s saw through %(target)s"),
    Feat.ONE_SHORT: N_("So close: %(name)s had one card left"),
    Feat.SWAP: N_("The last swap: %(name)s with %(target)s"),
    Feat.LENGTH: N_("The finish: %(name)s won on turn %(num)d"),
}


def tell(labels: Labels, line: Line, names: Names) -> Markup:
    lead = line[0] if line[0].kind in (Kind.DREW, Kind.JUMPED_IN) and line[1:] else None
    deed, *results = line[lead is not None :]
    outcomes = [it for note in results for it in _effects(labels, note, names)]
    outcomes += _costs(labels, lead, deed, results, names)
    if deed.kind is Kind.PLAYED:
        sentence = _play(labels, lead, deed, results, names)
    else:
        sentence = _deed(labels, lead, deed, names)
    return sentence + Markup(": ") + Markup(", ").join(outcomes) if outcomes else sentence


def tell_highlight(labels: Labels, it: Highlight, name: str, target: str) -> Markup:
    return _say(labels, _HIGHLIGHTS[it.feat], name, target=_bold(target), num=it.amount)


def _play(
    labels: Labels, lead: Note | None, played: Note, results: list[Note], names: Names
) -> Markup:
    name, card = names[played.seat], _card(labels, played)
    if lead:
        sentence = _DREW_AND_PLAYED if lead.kind is Kind.DREW else _JUMPED_IN
        return _say(labels, sentence, name, num=lead.amount, cards=card)
    victim = next((it.seat for it in results if it.kind is Kind.TOOK), None)
    if played.faces[0].symbol is Symbol.WILD_COLOR_ROULETTE:
        victim = played.target
    if victim is None:
        return _say(labels, _PLAYED, name, cards=card)
    if (target := names[victim]) is None:
        return _say(labels, _PLAYED_ON_ME, name, cards=card)
    return _say(labels, _PLAYED_ON, name, cards=card, target=_bold(target))


def _deed(labels: Labels, lead: Note | None, deed: Note, names: Names) -> Markup:
    """Any but playing a card."""
    name, target = names[deed.seat], names[deed.target]
    match deed.kind:
        case Kind.PASSED if lead:
            return _say(labels, _DREW_AND_PASSED, name, num=lead.amount)
        case Kind.TOOK if deed.faces:
            return _penalty(labels, deed, name, target)
        case Kind.SPUN:
            return _say(labels, _ROULETTE)
        case Kind.KNOCKED_OUT:
            return _say(labels, _KNOCKED_OUT, name, num=deed.amount)
    return narrate(labels, deed, name, target)


def _penalty(labels: Labels, took: Note, name: str | None, player: str | None) -> Markup:
    """`player` played the card that it was for, which may have been the last of several."""
    stacked = 0 < took.faces[0].penalty < took.amount
    values = {"num": took.amount, "cards": _card(labels, took)}
    if player is None:
        return _say(labels, _TOOK_MY_STACK if stacked else _TOOK_FOR_MINE, name, **values)
    return _say(labels, _TOOK_STACK if stacked else _TOOK_FOR, name, target=_bold(player), **values)


def _effects(labels: Labels, note: Note, names: Names) -> Iterator[Markup]:
    match note.kind:
        case Kind.SKIPPED:
            yield _say(labels, _SKIPPED, names[note.seat])
        case Kind.SWAPPED:
            yield _say(labels, _SWAPPED, names[note.target])
        case Kind.REVERSED:
            yield _say(labels, _REVERSED)
        case Kind.ROTATED:
            yield _say(labels, _ROTATED)
        case Kind.SHED:
            count = labels.ngettext("%(num)d card", "%(num)d cards", note.amount)
            yield _say(labels, _SHED, count=count % {"num": note.amount})
        case Kind.FLIPPED:
            yield _say(labels, _FLIPPED)
            if note.faces and not note.faces[0].is_number:
                plain = note.faces[0].symbol is Symbol.WILD
                yield _say(labels, _CAME_UP if plain else _CAME_UP_IDLE, cards=_card(labels, note))


def _costs(
    labels: Labels, lead: Note | None, deed: Note, results: list[Note], names: Names
) -> Iterator[Markup]:
    """The cards and turns that the deed cost someone, or is about to."""
    symbol = deed.faces[0].symbol if deed.kind is Kind.PLAYED else None
    color = labels.colors[deed.color] if deed.color else ""
    if taken := [it for it in results if it.kind in (Kind.TOOK, Kind.TURNED_UP)]:
        sought = deed.kind is Kind.SPUN or symbol is Symbol.WILD_DRAW_COLOR
        name, count = names[taken[0].seat], sum(it.amount for it in taken)
        yield _say(labels, _SOUGHT if sought else _TOOK, name, num=count, color=color)
    elif symbol is Symbol.SKIP_EVERYONE:
        yield _say(labels, _ALL_SKIPPED)
    elif symbol and deed.target is not None:
        if symbol is not Symbol.WILD_COLOR_ROULETTE:
            sentence = _FACES if deed.amount else _FACES_A_COLOR
            yield _say(labels, sentence, names[deed.target], num=deed.amount, color=color)
        elif lead:  # Otherwise the sentence has already said who it was played on.
            yield _say(labels, _FACES_ROULETTE, names[deed.target])


def _card(labels: Labels, note: Note) -> str:
    """As its face reads: "red +2", or "Wild +4 (blue)"."""
    face = note.faces[0]
    # A roulette's own colour would be taken for the one that its victim names.
    if note.color is None or not face.is_wild or face.symbol is Symbol.WILD_COLOR_ROULETTE:
        return labels.short_cards[face]
    values = {"card": labels.short_cards[face], "color": labels.colors[note.color]}
    return labels.gettext(_WILD) % values


def _say(
    labels: Labels, sentence: str | tuple[str, str], name: str | None = "", **values: object
) -> Markup:
    chosen = sentence if isinstance(sentence, str) else sentence[name is None]
    return escape(labels.gettext(chosen)) % {"name": _bold(name or ""), **values}


def _bold(name: str) -> Markup:
    return Markup("<b>%s</b>") % name
