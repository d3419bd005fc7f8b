"""Codes of tables and tournaments: making them, and reading them however they were typed."""

import unicodedata
from random import Random
from urllib.parse import unquote

import regex

from uno.engine.refusal import N_, InvalidError

# No vowels, so no words; and only one of each pair that looks alike (2 Z, 5 S, 6 G, 8 B).
# Seven of these 24 make 4.6 billion codes.
ALPHABET = "BCDFGHJKMNPQRSTVWXYZ3479"
LENGTH = 7
SHORTEST_CHOSEN = 3
LONGEST = 16
_LONGEST_PASTE = 1000

_IN_A_LINK = regex.compile(r"/[te]/([a-z0-9_-]+)", regex.IGNORECASE)
_FILLER = regex.compile(r"[\s\p{Pd}\p{Cf}\p{M}_.,!\"'/\p{Pi}\p{Pf}]")
_WRAPPING = regex.compile(r"^[\p{P}`~]+|[\p{P}`~]+$")
_DIGIT = regex.compile(r"\d")
_LABEL = regex.compile(
    r"^.*(?:[:\uff1a]|\b(?:code|c[oó]digo|tischcode)\b)", regex.IGNORECASE | regex.DOTALL
)
_WORD = regex.compile(rf"\b[A-Za-z0-9]{{{LENGTH}}}\b")
_MISREAD = str.maketrans("2568", "ZSGB")
_GENERATED = regex.compile(rf"[{ALPHABET}]{{{LENGTH}}}")
_CODE = regex.compile(rf"[A-Z0-9]{{1,{LONGEST}}}")


def new_code(rng: Random) -> str:
    return "".join(rng.choices(ALPHABET, k=LENGTH))


def read_code(typed: str) -> str | None:
    """The code in its one spelling, or None if no table could have it."""
    typed = typed[:_LONGEST_PASTE]
    if link := _IN_A_LINK.search(unquote(typed)):
        typed = link[1]
    code = _FILLER.sub("", unicodedata.normalize("NFKD", typed)).upper()
    # Arabic, Persian and Indic keyboards have digits of their own.
    code = _DIGIT.sub(lambda it: str(unicodedata.decimal(it[0], "?")), _WRAPPING.sub("", code))
    return code if _CODE.fullmatch(code) else None


def readings(typed: str) -> list[str]:
    """The codes that this could mean, the most literal first. Few, since each one is a guess."""
    typed = typed[:_LONGEST_PASTE]
    found = [read_code(typed), read_code(_LABEL.sub("", typed))]
    # A generated code can be told from the words around it, and has none of the look-alike digits.
    mended = (it.upper().translate(_MISREAD) for it in [*found, *_WORD.findall(typed)] if it)
    found.append(next(filter(_GENERATED.fullmatch, mended), None))
    return list(dict.fromkeys(filter(None, found)))


def chosen_code(typed: str) -> str:
    code = read_code(typed)
    if code is None or len(code) < SHORTEST_CHOSEN:
        message = N_("A code has %(least)d to %(most)d letters (A to Z) or digits.")
        raise InvalidError(message, least=SHORTEST_CHOSEN, most=LONGEST)
    return code
