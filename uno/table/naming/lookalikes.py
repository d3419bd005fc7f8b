"""Tell whether a reader could take one name for another, in any script."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.utils import load

from uno.table.naming.text import visible


def _prototypes() -> dict[int, str]:
    """Unicode's confusable characters, each with the one spelling that stands for its group.

    The library lists a group's members under its prototype, and the prototype under each member.
    """
    groups = {
        key.strip("\u200e"): [it["c"].strip("\u200e") for it in alike]
        for key, alike in load("confusables.json").items()
    }
    return {
        ord(key): max(key, alike[0], key=lambda it: (len(groups[it]), len(it), it))
        for key, alike in groups.items()
        if len(key) == len(alike) == 1
    }


_PROTOTYPES = _prototypes()


def look_alike(one: str, other: str) -> bool:
    return any(mine == theirs for mine, theirs in zip(_looks(one), _looks(other), strict=True))


@lru_cache(4096)
def _looks(name: str) -> tuple[str, str]:
    """Two, because "Ian" is "ian" in another case, and looks like "lan" only in this one."""
    letters = visible(unicodedata.normalize("NFKD", name))
    return _shapes(letters.casefold()), _shapes(_shapes(letters).casefold())


def _shapes(letters: str) -> str:
    # A dotless i counts as an i, so a dot that is put back on it must not count.
    return unicodedata.normalize("NFD", letters.translate(_PROTOTYPES)).replace("i\u0307", "i")
