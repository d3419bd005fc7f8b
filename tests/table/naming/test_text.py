"""Names, titles and chat lines as people really type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.night import Night
from uno.engine.refusal import InvalidError
from uno.table import commands as cmd
from uno.table.model import Person
from uno.table.naming.text import characters, clean, clean_chat, clean_name, clean_title

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        "X",
        "José",
        "O'Brien-Smith",
        "Nguyễn Thị Hằng",
        "李小龍",
        "葛\U000e0100城",
        "김민준",
        "محمد",
        "می\u200cروم",
        "שָׁלוֹם",
        "लक्ष्मी",
        "น้ำผึ้ง",
        "ᠭ\u180bᠠ",
        "❤\ufe0f",
        SCOTLAND,
        FAMILY * 20,
        "<b>&amp;",
    ],
)
def test_a_name_in_any_script_is_kept_as_it_is(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Sam \t Lee\u00a0", "Sam Lee"),
        ("one\r\ntwo\u2028three\x85four", "one two three four"),
        ("\u202eSam\u202c", "Sam"),
        ("\u2066S\u200fam\u2069", "Sam"),
        ("\ufeffS\x00a\x1bm\u200b", "Sam"),
        ("a \u200b b", "a b"),
        ("Jose\u0301", "José"),
        ("\u200b\u3164\u2800 \u200d\ufe0f", ""),
        ("x" + "\u0336" * 90, "x" + "\u0336" * 4),
    ],
)
def test_what_cannot_be_seen_is_dropped(typed, kept):
    assert clean_name(typed) == kept


@pytest.mark.parametrize(
    ("cleaner", "most"), [(clean_name, 20), (clean_title, 40), (clean_chat, 200)]
)
@pytest.mark.parametrize("character", ["a", "字", "e\u0301", "👍🏽"])
def test_length_counts_what_a_reader_sees(cleaner, most, character):
    assert len(characters(cleaner(f" {character * most}\n"))) == most
    with pytest.raises(InvalidError, match=f"at most {most} characters"):
        cleaner(character * (most + 1))


@given(st.text(st.characters() | st.sampled_from("\r\n \u200d\u202e\u0301\u200b")))
def test_clean_text_is_one_line_that_can_be_stored_and_needs_no_more_cleaning(typed):
    text = clean(typed)
    assert len(text.encode().decode().splitlines()) <= 1
    assert clean(text) == text == text.strip()


def names_after(*names):
    night = Night("A").do(*(cmd.Join(Person(f"p{n}", it)) for n, it in enumerate(names)))
    return [member.name for member in night.table.members[1:]]


@pytest.mark.parametrize("second", ["Sam", "SAM", "\uff33\uff41\uff4d", "Sam\u200d", "S am"])
def test_a_name_that_looks_like_one_at_the_table_gets_a_number(second):
    assert names_after("Sam", second) == ["Sam", f"{second} 2"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Maria", "M\u0430ria"),
        ("MARIA", "\u041c\u0391RI\u0391"),
        ("\u0421\u0430\u0440\u0430", "Capa"),
        ("Ian", "lan"),
        ("Ian", "ian"),
        ("Bob", "B0b"),
        ("Zo\u00eb", "Zo\u0451"),
        ("\u30ab\u30ca", "\u529b\u30ca"),
        ("\u0639\u0644\u064a", "\u0639\u0644\u06cc"),
    ],
    ids=ascii,
)
def test_a_name_in_any_script_never_passes_for_another(first, second):
    assert names_after(first, second) == [first, f"{second} 2"]


def test_names_that_a_reader_can_tell_apart_are_left_alone():
    names = ["Lia", "Ila", "Jose", "José", "Maria", "Мария", "李明", "李朋", "🐱", "🐶"]
    assert names_after(*names) == names


def test_a_tower_of_accents_is_refused_before_it_is_worked_on(monkeypatch):
    monkeypatch.delattr("uno.table.naming.text.clean")
    for cleaner in (clean_name, clean_title, clean_chat):
        with pytest.raises(InvalidError, match="at most"):
            cleaner("a" + "\u0301\u0316" * 16_000)


def test_numbered_names_stay_distinct_and_within_the_limit():
    assert names_after("Sam", "Sam 2", "Sam") == ["Sam", "Sam 2", "Sam 3"]
    names = names_after(*[FAMILY * 20] * 12)
    assert len(set(names)) == 12
    assert [clean_name(it) for it in names] == names


def test_a_rename_may_not_take_anothers_name_but_may_respell_its_own():
    night = Night("AB", bots=1)
    for taken in ("a", night.table.members[2].name):
        assert "already has that name" in night.refusal(cmd.Rename("B", taken))
    assert night.refusal(cmd.Rename("B", "")) == "Type a name."
    assert night.do(cmd.Rename("B", "b"))["B"].name == "b"
