"""Tell a line of the story as one sentence: what was done, and after a colon what came of it."""

from collections.abc import Iterator, Mapping

from markupsafe import Markup, escape

from uno.engine.cards import DARK_COLORS, Symbol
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
_TOOK = N_("%(name)s took %(num)d"), N_("you took %(num)d")
_SKIPPED = N_("%(name)s was skipped"), N_("you were skipped")
_FACES = N_("%(name)s faces +%(num)d"), N_("you face +%(num)d")
_FACES_ROULETTE = N_("%(name)s faces the roulette"), N_("you face the roulette")
_FACES_A_COLOR = N_("%(name)s faces drawing for it"), N_("you face drawing for it")
_SWAPPED = N_("hands swapped with %(name)s"), N_("hands swapped with you")
_REVERSED = N_("play changed direction")
_ROTATED = N_("every hand moved one seat along")
_ALL_SKIPPED = N_("everyone else was skipped")
_FLIPPED = N_("all cards turned to their light side"), N_("all cards turned to their dark side")
_SHED = N_("%(num)d more of that colour went with it")
_WILD = N_("%(card)s (%(color)s)")

_HIGHLIGHTS = {
    Feat.HIT: N_("Biggest hit: %(name)s made %(target)s take %(num)d"),
    Feat.COMEBACK: N_("Comeback: %(name)s won from %(num)d cards"),
    Feat.CATCH: N_("The catch: %(name)s caught %(target)s not calling UNO"),
    Feat.BLUFF_CALLED: N_("Bluff called: %(name)s saw through %(target)s"),
    Feat.ONE_SHORT: N_("So close: %(name)s had one card left"),
    Feat.SWAP: N_("The last swap: %(name)s with %(target)s"),
    Feat.LENGTH: N_("Turns that %(name)s needed: %(num)d"),
}


def tell(labels: Labels, line: Line, names: Names) -> Markup:
    drew = line[0].amount if line[0].kind is Kind.DREW and line[1:] else None
    deed, *results = line[drew is not None :]
    outcomes = list(_outcomes(labels, deed, results, names))
    sentence = _deed(labels, deed, drew, results, names)
    return sentence + Markup(": ") + Markup(", ").join(outcomes) if outcomes else sentence


def tell_highlight(labels: Labels, it: Highlight, name: str, target: str) -> Markup:
    return _say(labels, _HIGHLIGHTS[it.feat], name, target=_bold(target), num=it.amount)


def _deed(
    labels: Labels, deed: Note, drew: int | None, results: list[Note], names: Names
) -> Markup:
    name = names[deed.seat]
    if deed.kind is Kind.PASSED and drew is not None:
        return _say(labels, _DREW_AND_PASSED, name, num=drew)
    if deed.kind is not Kind.PLAYED:
        return narrate(labels, deed, name, names[deed.target])
    card = _card(labels, deed)
    if drew is not None:
        return _say(labels, _DREW_AND_PLAYED, name, num=drew, cards=card)
    victim = next((it.seat for it in results if it.kind is Kind.TOOK), None)
    if victim is None:
        return _say(labels, _PLAYED, name, cards=card)
    if (target := names[victim]) is None:
        return _say(labels, _PLAYED_ON_ME, name, cards=card)
    return _say(labels, _PLAYED_ON, name, cards=card, target=_bold(target))


def _outcomes(labels: Labels, deed: Note, results: list[Note], names: Names) -> Iterator[Markup]:
    taken = [it for it in results if it.kind in (Kind.TOOK, Kind.TURNED_UP)]
    for note in results:
        match note.kind:
            case Kind.SKIPPED:
                yield _say(labels, _SKIPPED, names[note.seat])
            case Kind.SWAPPED:
                yield _say(labels, _SWAPPED, names[note.target])
            case Kind.REVERSED:
                yield _say(labels, _REVERSED)
            case Kind.ROTATED:
                yield _say(labels, _ROTATED)
            case Kind.FLIPPED:
                yield _say(labels, _FLIPPED[note.color in DARK_COLORS])
            case Kind.SHED:
                yield _say(labels, _SHED, num=note.amount)
    if taken:
        yield _say(labels, _TOOK, names[taken[0].seat], num=sum(it.amount for it in taken))
    if deed.kind is Kind.PLAYED:
        symbol = deed.faces[0].symbol
        if symbol is Symbol.SKIP_EVERYONE:
            yield _say(labels, _ALL_SKIPPED)
        elif deed.target is not None:
            other = _FACES_ROULETTE if symbol is Symbol.WILD_COLOR_ROULETTE else _FACES_A_COLOR
            yield _say(
                labels, _FACES if deed.amount else other, names[deed.target], num=deed.amount
            )


def _card(labels: Labels, played: Note) -> str:
    """As its face reads: "red +2", or "Wild +4 (blue)"."""
    face = played.faces[0]
    if played.color is None or not face.is_wild:
        return labels.short_cards[face]
    values = {"card": labels.short_cards[face], "color": labels.colors[played.color]}
    return labels.gettext(_WILD) % values


def _say(
    labels: Labels, sentence: str | tuple[str, str], name: str | None = "", **values: object
) -> Markup:
    chosen = sentence if isinstance(sentence, str) else sentence[name is None]
    return escape(labels.gettext(chosen)) % {"name": _bold(name or ""), **values}


def _bold(name: str) -> Markup:
    return Markup("<b>%s</b>") % name
