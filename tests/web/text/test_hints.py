"""A card says what it does under the rules in play."""

import pytest

from tests.support.night import SPARE, Night
from tests.support.screens import screen
from uno.engine.rules import Mode, rules_for
from uno.web.render.jinja import renderer_for
from uno.web.text.hints import hint

TAKES = "The next player takes"
WILD_TAKES = f"Name a colour. {TAKES}"


@pytest.mark.parametrize(
    ("mode", "rules", "card", "does"),
    [
        ("normal", "", "red-7", "Goes on the same colour or number"),
        ("normal", "seven_zero", "red-7", "Swap hands with a player of your choice"),
        ("normal", "seven_zero", "red-1", "Goes on the same colour or number"),
        ("no_mercy", "", "red-0", "Every hand passes to the next player"),
        ("normal", "", "red-draw2", f"{TAKES} 2 and misses a turn"),
        ("normal", "challenge", "red-draw2", f"{TAKES} 2 and misses a turn"),
        ("normal", "stacking", "red-draw2", f"{TAKES} 2, or stacks"),
        ("normal", "", "wild-draw4", f"{WILD_TAKES} 4 and misses a turn"),
        ("normal", "challenge", "wild-draw4", f"{WILD_TAKES} 4, or challenges"),
        ("normal", "stacking challenge", "wild-draw4", f"{WILD_TAKES} 4, stacks or challenges"),
        ("no_mercy", "", "wild-draw10", f"{WILD_TAKES} 10, or stacks"),
        ("flip", "", "red-flip", "Turns every card over"),
        ("flip", "", "wild-draw-color", "Name a colour. The next player draws until it appears"),
    ],
)
def test_a_card_in_the_hand_and_on_the_pile_says_what_it_does(mode, rules, card, does):
    night = Night("AB", mode=mode).deal(card, SPARE, top=card, color="red", rules=rules.split())
    page = screen(night, "A")
    assert [it["title"] for it in page.select("#hand [data-card][title], #discard i")] == [does] * 2


@pytest.mark.parametrize("language", ["en", "es", "pt", "de"])
@pytest.mark.parametrize("mode", Mode)
def test_each_action_card_has_words_of_its_own_with_its_number(mode, language):
    rules, labels = rules_for(mode), renderer_for(language).labels
    faces = {it.symbol: it for it in (*rules.deck.light, *rules.deck.dark) if not it.is_number}
    said = {face: labels.does(face, hint(face, rules)) for face in faces.values()}
    assert len(set(said.values())) == len(faces)
    assert all(str(face.penalty) in does for face, does in said.items() if face.penalty)
