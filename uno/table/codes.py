"""Table codes: making them, and reading them however they were typed or pasted."""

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

_IN_A_LINK = regex.compile(r"/t/([a-z0-9_-]+)", regex.IGNORECASE)
_FILLER = regex.compile(r"[\s\p{Pd}\p{Cf}\p{M}_.,!\"'/\p{Pi}\p{Pf}]")
_WRAPPING = regex.compile(r"^[\p{P}`~]+|[\p{P}`~]+$")
_DIGIT = regex.compile(r"\d")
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


def chosen_code(typed: str) -> str:
    code = read_code(typed)
    if code is None or len(code) < SHORTEST_CHOSEN:
        message = N_("A code has %(least)d to %(most)d letters (A to Z) or digits.")
        raise InvalidError(message, least=SHORTEST_CHOSEN, most=LONGEST)
    return code
