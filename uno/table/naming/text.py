"""Make what people type safe to show: one line, nothing invisible, within a stated length."""

import unicodedata

import regex

from uno.engine.refusal import N_, InvalidError

NAME_LENGTH = 20
TITLE_LENGTH = 40
CHAT_LENGTH = 200

# A length counts what a reader sees as one character. The longest real one, a family or a
# kiss emoji with skin tones, takes ten code points; more is a tower of accents.
_POINTS_PER_CHARACTER = 12
_MARKS_IN_A_ROW = 4

# Joiners, variation selectors and tags are invisible, but emoji and several scripts need them.
# They stay in the text and do not count when two names are compared.
_GLUE = r"\u200c\u200d\p{Variation_Selector}\U000e0020-\U000e007f"
_INVISIBLE = r"\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\u2800\ufffc"
_DROPPED = regex.compile(rf"(?![{_GLUE}])[{_INVISIBLE}]")
_UNSEEN = regex.compile(rf"[{_INVISIBLE}\s]")
_TOWER = regex.compile(rf"(\p{{Mn}}{{{_MARKS_IN_A_ROW}}})\p{{Mn}}+")


def clean(typed: str) -> str:
    text = _DROPPED.sub("", " ".join(typed.split()))
    text = _TOWER.sub(r"\1", unicodedata.normalize("NFC", " ".join(text.split())))
    return text if visible(text) else ""


def characters(text: str) -> list[str]:
    return list(regex.findall(r"\X", text))


def visible(text: str) -> str:
    """Without spaces, or anything else that leaves no ink."""
    return _UNSEEN.sub("", text)


def clean_name(typed: str) -> str:
    return _within(typed, NAME_LENGTH, N_("A name can have at most %(most)d characters."))


def clean_title(typed: str) -> str:
    return _within(typed, TITLE_LENGTH, N_("A title can have at most %(most)d characters."))


def clean_chat(typed: str) -> str:
    return clean_message(typed, CHAT_LENGTH)


def clean_message(typed: str, most: int) -> str:
    return _within(typed, most, N_("A message can have at most %(most)d characters."))


def _within(typed: str, most: int, too_long: str) -> str:
    # Normalising a run of accents takes time as its square, so the size is checked first.
    if len(typed.strip()) > most * _POINTS_PER_CHARACTER:
        raise InvalidError(too_long, most=most)
    text = clean(typed)
    if len(characters(text)) > most:
        raise InvalidError(too_long, most=most)
    return text
