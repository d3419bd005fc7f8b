"""Find a listed word in a name or a title, however it is disguised."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import combinations, groupby, product

import regex

from uno.engine.refusal import N_, InvalidError
from uno.table.naming.plain_letters import plain_letters
from uno.table.naming.text import TITLE_LENGTH, clean

_FEWEST_LETTERS = 3
_ENTRY = regex.compile(r"\*?[\p{L}\p{N}][\p{L}\p{M}\p{N} '.-]*\*?")
_LINES = files(__package__).joinpath("starting_words.txt").read_text("utf-8").splitlines()
STARTING_WORDS = tuple(it for it in _LINES if it and not it.startswith("#"))

# "1", "!" and a capital "I" can each stand for an "i" or for an "l".
_AS_LETTERS = (
    str.maketrans("023456789@$1!|", "ozeasgtbgasiii"),
    str.maketrans("023456789@$1!|I", "ozeasgtbgasllll"),
)
_LETTERS = regex.compile(r"\p{L}+")
_NEW_CAPITAL = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_AFTER_A_WORD = regex.compile(r"[\d!]+(?![\p{L}\d!])")


class WordList:
    """An entry matches a whole word. A `*` at either end lets other letters join on there."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = tuple(entries)
        self._in_one_word = _any_of(_with_wildcards(it) for it in self.entries)
        self._spread_out = _any_of(_pattern(it) for it in self.entries)
        self._phrases = _any_of(_pattern(it) for it in self.entries if " " in it)

    def is_in(self, text: str) -> bool:
        return any(self._is_among(words) for words in set(_readings(text)))

    def _is_among(self, words: tuple[str, ...]) -> bool:
        if any(map(self._in_one_word.fullmatch, words)):
            return True
        for start, last in combinations(range(len(words)), 2):
            run = words[start : last + 1]
            listed = self._phrases if _could_be_two_words(run) else self._spread_out
            if listed.fullmatch("".join(run)):
                return True
        return False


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


def _readings(text: str) -> Iterator[tuple[str, ...]]:
    """The text's words, in each way that its capitals and digits could be meant."""
    plain = plain_letters(text)
    for spaced, as_letters in product((plain, _NEW_CAPITAL.sub(" ", plain)), ({}, *_AS_LETTERS)):
        for kept in (spaced, _AFTER_A_WORD.sub(" ", spaced)):
            yield tuple(_LETTERS.findall(kept.translate(as_letters).casefold()))


def _could_be_two_words(run: tuple[str, ...]) -> bool:
    """As "por no" and "who're" are. Shorter pieces, or more of them, are one word in disguise."""
    return len(run) == 2 and len(run[0]) >= 3 and len(run[1]) >= 2


def _pattern(entry: str) -> str:
    """Any letter may be repeated."""
    letters = "".join(_LETTERS.findall(plain_letters(entry).translate(_AS_LETTERS[0]).casefold()))
    return "".join(f"{letter}{{{len(list(run))},}}" for letter, run in groupby(letters))


def _with_wildcards(entry: str) -> str:
    pattern = _pattern(entry)
    return pattern and ".*" * entry.startswith("*") + pattern + ".*" * entry.endswith("*")


def _any_of(patterns: Iterable[str]) -> "regex.Pattern[str]":
    return regex.compile("|".join(patterns))
