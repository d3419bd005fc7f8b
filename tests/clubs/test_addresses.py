"""Addresses, however they are typed."""

import pytest

from uno.clubs.addresses import chosen_address, key
from uno.engine.refusal import InvalidError


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Thursday ", "thursday"),
        ("Thursday  Night!", "thursday-night"),
        ("Zoë\u2019s Spaß 🎉", "zoes-spass"),
        ("A/C/D Club", "a-c-d-club"),
        ("/c/thursday", "thursday"),
        ("https://example.org/uno/c/Thursday%20Night/?period=all", "thursday-night"),
    ],
)
def test_the_written_form(typed, address):
    assert chosen_address(typed) == address


@pytest.mark.parametrize("typed", ["", "ab", "a-b", "x" * 41, "四人", "🎉🎉🎉", "café\0"])
def test_what_cannot_be_an_address(typed):
    with pytest.raises(InvalidError, match="3 to 40 letters"):
        chosen_address(typed)


def test_case_spaces_and_hyphens_never_make_another_address():
    spellings = ["thursday-night", "ThursdayNight", " THURSDAY night.", "thursday_night"]
    assert {key(it) for it in spellings} == {"thursdaynight"}
