"""The faces that people and bots wear, and the reactions that they send. Each has a picture."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random
from zlib import crc32

from uno.engine.refusal import N_

ANIMALS = ("fox", "gecko", "koala", "lynx", "moose", "otter", "owl", "panda", "puffin", "yak")
"""In the order of `names.ANIMALS`, so that a nameless guest is named for their face."""
AVATARS = (
    *ANIMALS,
    *("frog", "rabbit", "octopus", "lion", "pig", "shark"),
    *("cactus", "ghost", "mushroom", "alien", "dragon", "cloud", "pineapple", "flame"),
)
NO_SUCH_AVATAR = N_("That is not one of the faces.")


class Reaction(StrEnum):
    LAUGH = "laugh"
    WOW = "wow"
    CRY = "cry"
    ANGRY = "angry"
    COOL = "cool"
    LOVE = "love"


def unchosen(player: str) -> str:
    """For someone from before there were faces. It is the same wherever they are shown."""
    return AVATARS[crc32(player.encode()) % len(AVATARS)]


def of_bot(name: str) -> str:
    """Each bot's picture has its name. A second Ada, "Ada 2", has the first one's."""
    return name.split()[0].lower()


def pick(rng: Random, taken: Iterable[str], among: tuple[str, ...] = AVATARS) -> str:
    taken = set(taken)
    return rng.choice([it for it in among if it not in taken] or among)


def after(avatar: str, taken: Iterable[str]) -> str:
    """The next one that nobody else here wears."""
    start, taken = AVATARS.index(avatar) + 1, set(taken)
    following = (*AVATARS[start:], *AVATARS[:start])
    return next((it for it in following if it not in taken), following[0])
