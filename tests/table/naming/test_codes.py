"""Table codes, generated, typed and pasted."""

from random import Random

import pytest

from uno.engine.refusal import InvalidError
from uno.table.naming.codes import chosen_code, new_code, read_code


def test_generated_codes_are_short_sparse_and_free_of_look_alikes():
    rng = Random(0)
    codes = [new_code(rng) for _ in range(2000)]
    used, (length,) = set("".join(codes)), {len(code) for code in codes}
    assert length <= 8
    assert len(used) ** length > 10**9
    assert not used & set("0O1IL")
    assert not any(set(pair) <= used for pair in ("2Z", "5S", "6G", "8B", "UV"))
    assert [read_code(code.lower()) for code in codes] == codes


@pytest.mark.parametrize(
    "typed",
    [
        "bcd3f4g",
        " BCD 3F4G\n",
        "bcd-3f-4g",
        "BCD\u20133F4G",
        "BCD\u00a03F4G\u200b",
        "\u201cBCD3F4G\u201d.",
        "(BCD3F4G)",
        "#BCD3F4G",
        "*BCD3F4G*",
        "`BCD3F4G`",
        "BCD3F4G?",
        "\uff22\uff23\uff24\uff13\uff26\uff14\uff27",
        "BCD\u0663F\u0664G",
        "https://uno.example.org/t/BCD3F4G",
        "HTTP://192.168.1.5:5000/T/bcd3f4g/",
        "uno.example.org/t/BCD3F4G?utm_source=chat#top",
        "<https://uno.example.org/t/BCD3F4G>",
        "Come and play! https://uno.example.org/t/BCD3F4G, we start at 8",
        "https://out.example/?u=https%3A%2F%2Funo.example.org%2Ft%2FBCD3F4G&h=1",
        "来玩https://uno.example.org/t/BCD3F4G快点",
    ],
)
def test_a_code_is_read_however_it_arrives(typed):
    assert read_code(typed) == "BCD3F4G"


@pytest.mark.parametrize(
    "typed", ["", " - ", "https://uno.example.org/", "X" * 17, "部屋", "a\x00b"]
)
def test_some_things_are_no_code(typed):
    assert read_code(typed) is None


def test_a_chosen_code_is_held_to_the_same_spelling():
    assert chosen_code("Room 1") == chosen_code("room-1") == "ROOM1"
    for typed in ("ab", "x" * 17, "комната"):
        with pytest.raises(InvalidError, match="3 to 16 letters"):
            chosen_code(typed)
