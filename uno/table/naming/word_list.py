"""Find a listed word in a name or a title, however it is disguised."""

from importlib.resources import files

import regex

from uno.engine.refusal import N_, InvalidError
from uno.table.naming.text import TITLE_LENGTH, clean

_FEWEST_LETTERS = 3
_ENTRY = regex.compile(r"\*?[\p{L}\p{N}][\p{L}\p{M}\p{N} '.-]*\*?")
_LINES = files(__package__).joinpath("starting_words.txt").read_text("utf-8").splitlines()
STARTING_WORDS = tuple(it for it in _LINES if it and not it.startswith("#"))


def spelling(typed: str) -> str:
    return clean(typed[: 2 * TITLE_LENGTH]).lower()


def listed_form(typed: str) -> str:
    word = spelling(typed)
    letters = sum(it.isalnum() for it in word)
    if not (_ENTRY.fullmatch(word) and letters >= _FEWEST_LETTERS and len(word) <= TITLE_LENGTH):
        message = N_(
            "A word has %(least)d to %(most)d letters or digits, and may start or end in *."
        )
        raise InvalidError(message, least=_FEWEST_LETTERS, most=TITLE_LENGTH)
    return word
