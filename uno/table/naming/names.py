"""Names for bots and nameless guests, and keeping the names at a table distinct."""

import re
from collections.abc import Callable, Iterable
from itertools import count
from random import Random

from uno.engine.refusal import N_, InvalidError
from uno.table import avatars
from uno.table.naming.lookalikes import look_alike
from uno.table.naming.text import NAME_LENGTH, characters

_BOTS = ("Ada", "Bolt", "Coco", "Dot", "Echo", "Fizz", "Gizmo", "Juno", "Kiwi", "Milo", "Nova")
# Each list is translated whole, so that its adjectives can agree with its animals.
MOODS = N_("Brave Jolly Lucky Merry Nimble Quick Sly Snappy Sunny Witty")
ANIMALS = N_("Fox Gecko Koala Lynx Moose Otter Owl Panda Puffin Yak")
YOU = ("You", "Tú", "Você", "Du")
"""The story calls its reader this, so nobody else can be called it."""
_GUEST = N_("%(mood)s %(animal)s")
_USERNAME = re.compile(r"[A-Za-z0-9_]{3,20}")


def friendly_name(rng: Random, avatar: str, gettext: Callable[[str], str] = str) -> str:
    """For someone whose avatar is one of the animals."""
    animal = gettext(ANIMALS).split()[avatars.ANIMALS.index(avatar)]
    return gettext(_GUEST) % {"mood": rng.choice(gettext(MOODS).split()), "animal": animal}


def bot_name(taken: Iterable[str], rng: Random) -> str:
    taken = list(taken)
    free = [name for name in _BOTS if not is_taken(name, taken)]
    return distinct(rng.choice(free or _BOTS), taken)


def require_username(name: str) -> None:
    if not _USERNAME.fullmatch(name):
        raise InvalidError(N_("A username has 3 to 20 letters (A to Z), digits or underscores."))


def require_usable(name: str) -> None:
    """Of a new name for someone who has one, which cannot be made up or numbered for them."""
    if not name:
        raise InvalidError(N_("Type a name."))
    if is_taken(name, YOU):
        raise InvalidError(N_("The table calls each player that. Choose another name."))


def is_taken(name: str, taken: Iterable[str]) -> bool:
    return any(look_alike(name, it) for it in taken)


def distinct(name: str, taken: Iterable[str]) -> str:
    """A second Sam becomes "Sam 2", which is quicker than sending them back to the form."""
    taken = [*taken, *YOU]
    if not is_taken(name, taken):
        return name
    stem = "".join(characters(name)[: NAME_LENGTH - 3]).rstrip()
    numbered = (f"{stem} {number}" for number in count(2))
    return next(it for it in numbered if not is_taken(it, taken))
