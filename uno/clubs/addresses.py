"""A club's address: choosing it, and reading it however it was typed or pasted."""

import unicodedata
from urllib.parse import unquote

import regex

from uno.engine.refusal import N_, InvalidError

SHORTEST = 3
LONGEST = 40
_LONGEST_PASTE = 1000

_IN_A_LINK = regex.compile(r"(?:^\s*/?|[.:]\S*/)c/([^/?#]+)")
_UNSAID = regex.compile(r"[\p{M}\p{Cf}'\u2019]")
_BETWEEN_WORDS = regex.compile(r"[\s\p{P}\p{S}]+")
_ADDRESS = regex.compile(r"[a-z0-9-]+")


def chosen_address(typed: str) -> str:
    """Its written form, so "Thursday Night!" becomes "thursday-night"."""
    address = _written(typed)
    if not (_ADDRESS.fullmatch(address) and SHORTEST <= len(key(address)) <= LONGEST):
        message = N_(
            "Give the club an address of %(least)d to %(most)d letters (A to Z) or digits."
        )
        raise InvalidError(message, least=SHORTEST, most=LONGEST)
    return address


def key(typed: str) -> str:
    """The same whatever the case, accents, spaces and hyphens. Empty if no club could have it."""
    address = _written(typed)
    return address.replace("-", "") if _ADDRESS.fullmatch(address) else ""


def _written(typed: str) -> str:
    text = unicodedata.normalize("NFKD", unquote(typed[:_LONGEST_PASTE])).casefold()
    if link := _IN_A_LINK.search(text):
        text = link[1]
    return _BETWEEN_WORDS.sub("-", _UNSAID.sub("", text)).strip("-")
