"""Show a name so that it neither passes for another nor disturbs the words around it."""

import regex

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}\p{Bidi_Class=AN}]")
_TAIL = regex.compile(r"(.{4,}?)( \X\X?|[0-9]{1,2})")


def isolated(name: str) -> str:
    """For plain text, such as a title. In markup, `<b>` and `<bdi>` do the same."""
    return (
        f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
        if _RIGHT_TO_LEFT.search(name)
        else name
    )


def stem_and_tail(name: str) -> tuple[str, str]:
    """The tail is a last number or initial. It tells namesakes apart, so it is never cut off."""
    found = _TAIL.fullmatch(name)
    return (found[1], found[2]) if found else (name, "")
