# ruff: noqa: RUF001

import pytest

from uno.engine.refusal import InvalidError
from uno.table.naming.public import Fault, fault_in
from uno.table.naming.word_list import STARTING_WORDS, WordList, listed_form

WORDS = WordList(STARTING_WORDS)

LINKS = """
FREE MONEY visit scam.example; https://x; hxxp://scam; www scam; WWW.SCAM; t.me/x; bit.ly
scam dot com; scam (dot) net; scam[.]com; scam . com; scam .org; scam. com; scam,com
estafa punto com; golpe ponto com; betrug punkt de; scam_dot_com; scamdotcom; free-money.ru
ｓｃａｍ．ｃｏｍ; scam。com; scam·com; scam․com; scam.сοm; scam.cöm; scam.c\u200dom; 𝐬𝐜𝐚𝐦.𝐜𝐨𝐦
10.0.0.1; me@mail.fr; scam.unheard/of; win.casino; 888.com; dr.com
"""
BLOCKED = """
shit; SHIT; Shït; ѕhіt; ｓｈｉｔ; ꜱʜɪᴛ; sh1t; $h!t; s h i t; s.h.i.t; sh it; shiiiit; shit99; sh1t99
BigShit; big_shit; oh shit!; motherfucker; f u c k e r; HitIer; Hit1er88; ⓕⓤⓒⓚ; 🅵🆄🅲🅺; fu\u200dck
Arschlöcher; Hurensohn; sieg heil; Cabrón; hijodeputa; Foda-se; caralho
"""
REAL = """
J.R.; St. John; Dr.Who; v1.2 night; Scunthorpe; José; Zoë 🎉; 👨‍👩‍👧; Mr.Li; J.Lo; Dr.Love
ana.maria; J.R.R. Tolkien; 1.FC Köln; Vol.II; 8 p.m.; Awww; Polka dot club; Dot
Ponto de encontro
Punto de oro; Vamos jogar. Com amigos; Come in. Me too
Wait...ok; Nazlı; Nazir; Niger; Yoshito
Matsushita; Computador; Reputación
a bit chilly; Mari con Ana; por no dormir; who're you; Gal·la; Наташа; 田中・太郎
محمد; Σοφία; Player 1; 2 vs 2; 100%; Q&A; AC/DC; Shuren
"""


def each(texts):
    return [it for line in texts.strip().splitlines() for it in line.split("; ")]


@pytest.mark.parametrize(
    ("texts", "fault"),
    [(LINKS, Fault.LINK), (BLOCKED, Fault.WORD), (REAL, None)],
    ids=["links", "blocked", "real"],
)
def test_links_and_words_are_found_through_disguises_and_real_names_pass(texts, fault):
    assert [it for it in each(texts) if fault_in(it, WORDS) is not fault] == []


def test_every_starting_word_could_have_been_typed_and_blocks_itself():
    for word in STARTING_WORDS:
        assert listed_form(word) == word
        assert WordList([word]).is_in(word.strip("*"))


def test_a_star_lets_letters_join_on_at_its_end_only():
    texts = ["toad", "toadstool", "bigtoad"]
    assert list(filter(WordList(["toad"]).is_in, texts)) == ["toad"]
    assert list(filter(WordList(["toad*"]).is_in, texts)) == ["toad", "toadstool"]
    assert list(filter(WordList(["*toad"]).is_in, texts)) == ["toad", "bigtoad"]
    assert not any(map(WordList([]).is_in, texts))


@pytest.mark.parametrize("word", ["1488", "жаба", "蟾蜍王", "größe"])
def test_a_word_can_be_a_number_or_in_any_script(word):
    words = WordList([listed_form(word)])
    assert words.is_in(f"Team {word.upper()}")
    assert not words.is_in("Team 14")


@pytest.mark.parametrize("typed", ["", "*", "ab", "a*b*c", "(a+)+", "x" * 41, "🎉🎉🎉"])
def test_what_could_not_be_matched_is_not_listed(typed):
    with pytest.raises(InvalidError):
        listed_form(typed)
