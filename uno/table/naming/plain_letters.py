"""Spell a text in plain letters, so that no accent or look-alike hides what it says."""

import unicodedata
from functools import lru_cache
from string import ascii_lowercase

import regex

from uno.table.naming.lookalikes import look_alike

_NO_INK_OF_ITS_OWN = regex.compile(r"[\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}]")
# Unicode's names give away small capitals, letters with a stroke and letters in boxes.
_LATIN_NAME = regex.compile(r"LATIN (?:\w+ )?LETTER (?:SMALL CAPITAL )?([A-Z])(?: WITH|$)")


def plain_letters(text: str) -> str:
    """Keeps capitals, digits and punctuation, and any letter that looks like none from A to Z."""
    bare = _NO_INK_OF_ITS_OWN.sub("", unicodedata.normalize("NFKD", text))
    return "".join(it if it.isascii() else _plain(it) for it in bare)


@lru_cache(4096)
def _plain(character: str) -> str:
    if named := _LATIN_NAME.search(unicodedata.name(character, "")):
        letter = str(named[1]).lower()
    elif character.isalpha():
        forms = character.lower(), character.upper()
        alike = (it for form in forms for it in ascii_lowercase if look_alike(form, it))
        letter = next(alike, character.casefold())
    else:
        return character
    return letter.upper() if character.isupper() else letter
