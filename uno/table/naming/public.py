"""What keeps a name or a title from being shown to strangers."""

from enum import Enum, auto
from functools import lru_cache

from uno.table.naming.links import holds_link
from uno.table.naming.word_list import WordList


class Fault(Enum):
    LINK = auto()
    WORD = auto()


@lru_cache(1024)
def fault_in(text: str, words: WordList) -> Fault | None:
    """Cached, since the list of open tables asks about the same texts every second."""
    if holds_link(text):
        return Fault.LINK
    return Fault.WORD if words.is_in(text) else None
